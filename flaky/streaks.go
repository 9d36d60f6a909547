package flaky

import (
	"cmp"
	"slices"

	"github.com/testdelta/testdelta"
)

// shortStreak is the longest red streak that counts as evidence of a flake.
const shortStreak = 2

// maxFailures is how many failures of one name in one run count as evidence. More would take quadratic time.
const maxFailures = 16

// streak is red results in a row that a pass ended.
type streak struct {
	age     int // executions since it ended
	samples []testdelta.Sample
}

func (s streak) short() bool { return len(s.samples) <= shortStreak }

// onBranch reports whether it was work in progress on a branch that has since been merged.
func (s streak) onBranch() bool {
	return slices.ContainsFunc(s.samples, func(red testdelta.Sample) bool { return red.Run.Branched })
}

// passed reports whether a test passed in the end: at once, on a retry, or when testdelta ran it again.
func passed(s *testdelta.Sample) bool {
	if !s.Status.Red() {
		return s.Status == testdelta.Passed
	}
	stayed := func(f testdelta.Failure) bool {
		return !f.Retried && (f.Judgement == nil || f.Judgement.Here.Passed == 0)
	}
	return len(s.Failures) > 0 && !slices.ContainsFunc(s.Failures, stayed)
}

// currentStreak counts the red results since the last pass, and returns the samples from that pass on.
func currentStreak(samples []testdelta.Sample) (length int, rest []testdelta.Sample) {
	for ; len(samples) > 0 && !passed(&samples[0]); samples = samples[1:] {
		if samples[0].Status.Red() {
			length++
		}
	}
	return length, samples
}

// endedStreaks returns the streaks that a pass ended, newest first, and the number
// of executions up to the last pass.
func endedStreaks(samples []testdelta.Sample) (streaks []streak, runs int) {
	_, samples = currentStreak(samples)
	var (
		open      streak
		reallyRan bool // the pass that ended the open streak
	)
	end := func() {
		// A cached pass means that the code was reverted, so this streak was no flake.
		if len(open.samples) > 0 && reallyRan {
			streaks = append(streaks, open)
		}
	}
	for i := range samples {
		s := &samples[i]
		switch {
		case passed(s):
			end()
			open, reallyRan = streak{age: runs + 1}, !s.Cached
		case s.Status.Red() && open.samples == nil: // most streaks are one run long, and need no copy
			open.samples = samples[i : i+1 : i+1]
		case s.Status.Red():
			open.samples = append(open.samples, *s)
		default:
			continue
		}
		if !s.Cached {
			runs++
		}
	}
	end() // the history began with it
	return streaks, runs
}

// retryPass is a failure that went away with no change to the code: on a retry,
// or in another run of one clean commit.
type retryPass struct {
	failure *testdelta.Failure
	sameRun bool
	run     *testdelta.PastRun
}

func retryPasses(samples []testdelta.Sample) (found []retryPass) {
	passes := passesOnRedCode(samples)
	for i := range samples {
		s := &samples[i]
		if len(s.Failures) == 0 || s.Run.Dirty || s.Cached {
			continue
		}
		if sameRun := passed(s); sameRun || testdelta.PassedOn(&s.Run.Info, passes[code(s)]) {
			for j := range min(len(s.Failures), maxFailures) {
				found = append(found, retryPass{&s.Failures[j], sameRun, s.Run})
			}
		}
	}
	return found
}

// code names what a sample's run tested.
func code(s *testdelta.Sample) string { return cmp.Or(s.Run.Commit, s.Run.ID) }

// passesOnRedCode returns a real pass for the code of each red sample that has one, and for a few other codes.
// Other branches' runs may lie between those of one commit.
func passesOnRedCode(samples []testdelta.Sample) (passes map[string][]testdelta.Sample) {
	var endings [1 << 12]bool // of the red samples' codes; this keeps most other passes out of the map
	red := false
	ending := func(code string) (n uint) {
		for i := max(len(code)-3, 0); i < len(code); i++ {
			n = 31*n + uint(code[i])
		}
		return n % uint(len(endings))
	}
	for i := range samples {
		if s := &samples[i]; s.Status.Red() {
			red, endings[ending(code(s))] = true, true
		}
	}
	for i := 0; i < len(samples) && red; i++ {
		if s := &samples[i]; s.Status == testdelta.Passed && endings[ending(code(s))] && testdelta.PassedOn(&s.Run.Info, samples[i:i+1]) {
			if passes == nil {
				passes = map[string][]testdelta.Sample{}
			}
			passes[code(s)] = samples[i : i+1]
		}
	}
	return passes
}
