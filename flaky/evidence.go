package flaky

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/words"
)

const (
	// relandRuns is how long after its revert a change may be expected to land again.
	relandRuns = 40
	// A flake is rare if it strikes less than once in this many runs.
	rareFlake = 50
	// A streak is a breakage once fewer than this share of the test's flakes would
	// last as long, and at the latest after longestFlake runs.
	rareStreak   = 0.002
	longestFlake = 10
	// leastAgain is the least chance granted to a flake of striking twice running.
	leastAgain = 0.1
)

// Evidence is the default [Detector]. It excuses a failure that has come and gone
// before without the change, with the same kind, place, text and values: it passed
// on a retry or on the same commit, it was gone within two runs, or it struck many
// tests at once. The excuse ends when the failure lasts longer than the test's flakes do.
type Evidence struct{}

// Excuse implements [Detector].
func (Evidence) Excuse(c Case) (why string, ok bool) {
	e := gather(c)
	for _, rule := range []func() string{e.passedUnchanged, e.recurring, e.seenOnce} {
		if why = rule(); why != "" {
			break
		}
	}
	refusal := ""
	if why != "" {
		if unseen := e.print.Unseen(e.flakes); unseen != "" {
			why, refusal = "", "it resembles an earlier flake, but has "+unseen
		}
	}
	if why = cmp.Or(why, e.outage()); why == "" {
		return refusal, false
	}
	if limit := e.maxFlakeRuns(); e.streak >= limit {
		return fmt.Sprintf("red %d times in a row, and its flakes are gone within %d", e.streak+1, limit), false
	}
	return why, true
}

// evidence is what a case's history shows. Each of its rules returns a reason, or nothing.
// The present streak is left out, so that the evidence stays the same while it grows.
type evidence struct {
	Case
	print      *fingerprint.Print
	streak     int // red results in a row before this one, the change's own included
	baseStreak int // those on the base branch
	runs       int // executions before those

	short, long []streak             // with a failure that resembles this one
	otherShort  []streak             // without one
	retried     []retryPass          // one for each run in which such a failure went away
	otherPasses int                  // other failures that went away on the base branch
	flakes      []*fingerprint.Print // those in short and retried
}

func gather(c Case) *evidence {
	e := &evidence{Case: c}
	var before []testdelta.Sample
	e.baseStreak, before = currentStreak(c.Samples)
	// A branch's own passes and failures are edits, but its red runs lengthen the streak.
	own, ownPasses := currentStreak(c.OwnRuns)
	if e.streak = own; len(ownPasses) == 0 {
		e.streak += e.baseStreak
	}
	streaks, runs := endedStreaks(before)
	onBase, elsewhere := retryPasses(before), slices.DeleteFunc(retryPasses(c.OtherBranches), madeByItsBranch)
	if e.runs = runs; len(streaks)+len(onBase)+len(elsewhere)+len(c.Spread) == 0 {
		return e
	}
	e.print = fingerprint.OfResult(c.Result)
	for _, s := range streaks {
		e.addStreak(s)
	}
	for i, p := range slices.Concat(onBase, elsewhere) {
		switch old := fingerprint.Of(p.failure); {
		case e.print.Resembles(old):
			if e.flakes = append(e.flakes, old); len(e.retried) == 0 || e.retried[len(e.retried)-1].run != p.run {
				e.retried = append(e.retried, p)
			}
		case i < len(onBase):
			e.otherPasses++
		}
	}
	return e
}

// madeByItsBranch reports whether reruns showed that the base did not have a branch's flake.
func madeByItsBranch(p retryPass) bool {
	j := p.failure.Judgement
	return j != nil && j.Reported && j.AtBase.Passed > 0 && j.AtBase.Failed == 0
}

// addStreak sorts a streak by how long this failure lasted in it. A test that is
// red in many ways may show each for a run or two only.
func (e *evidence) addStreak(s streak) {
	var (
		alike []*fingerprint.Print
		own   = streak{age: s.age}
		last  *testdelta.Failure // most runs of a long streak repeat the one before
		old   *fingerprint.Print // nil if last does not resemble this failure
	)
	for _, red := range s.samples {
		n := len(alike)
		for j := range min(len(red.Failures), maxFailures) {
			if f := &red.Failures[j]; last == nil || !fingerprint.Identical(f, last) {
				if last, old = f, fingerprint.Of(f); !e.print.Resembles(old) {
					old = nil
				}
			}
			if old != nil {
				alike = append(alike, old)
			}
		}
		if len(alike) > n {
			own.samples = append(own.samples, red)
		}
	}
	switch {
	case !own.short():
		e.long = append(e.long, own)
	case s.edited():
	case len(alike) > 0:
		e.short, e.flakes = append(e.short, own), append(e.flakes, alike...)
	case s.short():
		e.otherShort = append(e.otherShort, s)
	}
}

// atLeast reports whether something was seen n times, or once more if the flakes are silent.
func (e *evidence) atLeast(n, seen int) bool { return seen > n || seen == n && !e.silent() }

// silent reports whether the flakes have no text and no place, so that they could be any failure.
func (e *evidence) silent() bool {
	return !slices.ContainsFunc(e.flakes, func(f *fingerprint.Print) bool { return !f.Silent() })
}

// passedUnchanged: this failure has gone away with no change to the code.
func (e *evidence) passedUnchanged() string {
	sameRun := 0
	for _, p := range e.retried {
		if p.sameRun {
			sameRun++
		}
	}
	switch {
	case len(e.Result.Retries) > 0 && len(e.retried)*rareFlake < e.runs:
		return "" // it failed its own retries, which speaks louder than a rare flake
	case e.atLeast(1, sameRun):
		return fmt.Sprintf("failed this way and passed on a retry in %d of %s", sameRun, words.Count(max(e.runs, sameRun), "run"))
	case e.atLeast(1, len(e.retried)):
		return fmt.Sprintf("failed this way %s on a commit where it also passed, as in run %s",
			words.Count(len(e.retried), "time"), e.retried[0].run.ID)
	case e.atLeast(1, len(e.short)) && testdelta.PassedOn(e.Run, e.OwnRuns):
		return "passed on this same commit, and " + e.cameAndWent()
	}
	return ""
}

// recurring: it has come and gone on the base branch, and more than once.
func (e *evidence) recurring() string {
	if !e.atLeast(2, len(e.short)) {
		return ""
	}
	return e.cameAndWent()
}

// seenOnce: it came and went once, and never lasted. That is also what a break and its
// revert look like, so more is needed. Either it speaks of ports, ids or times, as flakes
// do. Or it struck for one run only, and the test has other flakes. Or it struck for one
// run, with a known kind and place, too long ago for this to be the change landing again.
// Retries that all failed speak against it.
func (e *evidence) seenOnce() string {
	if len(e.short) != 1 || len(e.long) > 0 || e.silent() || len(e.Result.Retries) > 0 {
		return ""
	}
	once, others := len(e.short[0].samples) == 1, len(e.otherShort)+e.otherPasses
	switch {
	case once && others > 0:
		return e.cameAndWent() + ", and flaked in other ways " + words.Count(others, "time")
	case e.print.HasVolatile(), once && e.short[0].age > relandRuns && e.print.Kind != "" && len(e.print.Places) > 0:
		return e.cameAndWent()
	}
	return ""
}

func (e *evidence) cameAndWent() string {
	failures, longest := 0, 0
	for _, s := range slices.Concat(e.short, e.long) {
		failures, longest = failures+len(s.samples), max(longest, len(s.samples))
	}
	why := fmt.Sprintf("failed this way in %d of %d runs", failures, e.runs)
	switch {
	case e.streak > 0:
		return fmt.Sprintf("%s, and is now red %d times in a row", why, e.streak+1)
	case failures == 1:
		return why
	case longest == 1:
		return why + ", never twice in a row"
	}
	return fmt.Sprintf("%s, at most %d in a row", why, longest)
}

// maxFlakeRuns is the longest streak that passes for a flake. It takes each run of a
// flake to be followed by another as often as the test's streaks had a second.
func (e *evidence) maxFlakeRuns() int {
	streaks, repeated := slices.Concat(e.short, e.long, e.otherShort), 0
	for _, s := range streaks {
		if len(s.samples) > 1 {
			repeated++
		}
	}
	again := max((float64(repeated)+0.5)/float64(len(streaks)+5), leastAgain)
	return min(int(math.Ceil(math.Log(rareStreak)/math.Log(again))), longestFlake)
}
