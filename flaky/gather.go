package flaky

import (
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// evidence is what a case's history shows. Each of its rules returns a reason, or nothing.
// The present streak is left out, so that the evidence stays the same while it grows.
type evidence struct {
	Case
	print      *fingerprint.Print // nil if the test has no flakes
	streak     int                // red results in a row before this one, the change's own included
	baseStreak int                // those on the base branch
	runs       int                // executions before those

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
	// A branch's own runs are no evidence, since it was being edited, but its red runs lengthen the streak.
	own, ownPasses := currentStreak(c.OwnRuns)
	if e.streak = own; len(ownPasses) == 0 {
		e.streak += e.baseStreak
	}
	streaks, runs := endedStreaks(before)
	onBase, elsewhere := retryPasses(before), slices.DeleteFunc(retryPasses(c.OtherBranches), madeByItsBranch)
	if e.runs = runs; len(streaks)+len(onBase)+len(elsewhere) == 0 {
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

// addStreak counts a streak as short or long by how long this failure lasted in it. A test that is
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
	case s.onBranch():
	case len(alike) > 0:
		e.short, e.flakes = append(e.short, own), append(e.flakes, alike...)
	case s.short():
		e.otherShort = append(e.otherShort, s)
	}
}
