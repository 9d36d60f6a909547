package gate

import (
	"cmp"
	"fmt"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/words"
)

// Verdict says whose a failure is. A result that is not red has none, unless the
// test may have been lost to a crash, which is Unproven.
type Verdict string

// The verdicts. The default gate blocks on Introduced and Unproven.
const (
	Introduced  Verdict = "introduced"  // the baseline did not have this failure
	Unproven    Verdict = "unproven"    // there is nothing to compare it with
	Inherited   Verdict = "inherited"   // the baseline had the same failure
	Flaky       Verdict = "flaky"       // this failure comes and goes without the change
	Quarantined Verdict = "quarantined" // a quarantine entry covers it
)

// maxTried is how many failures of one name are compared with another. More would take quadratic time.
const maxTried = 16

// judge gives verdicts in one environment.
type judge struct {
	run      *testdelta.Run
	past     testdelta.Past
	stopped  map[string]int
	detector flaky.Detector
	cases    *flaky.Cases
	gone     departed
}

// decide gives a red result its verdict.
func (j *judge) decide(t *Test) {
	t.stopsOthers = t.StandsForSuite() && j.stopped[t.Suite] > 0
	switch {
	case j.past.Baseline() == nil:
		t.decide(Unproven, cmp.Or(j.past.Origin().Why, "there is no baseline run: record one, or use testdelta run"))
	case t.stopsOthers:
		t.decide(Introduced, words.Count(j.stopped[t.Suite], "test")+" that passed in the baseline run did not get to run")
	case t.Ownerless && (t.Prior == nil || t.Prior.Ownerless):
		j.decideOwnerless(t)
	case t.Prior != nil: // also a red test that now crashes
		j.decideRedBefore(t)
	case t.History != nil || !j.inheritMoved(t):
		j.judgeNew(t, whyNew(t))
	}
	if untested := j.past.Origin().Untested; t.Verdict == Introduced && len(untested) > 0 {
		t.Reason += "; " + otherSuspects(untested, j.run.Base)
	}
}

// decideRedBefore judges a test whose baseline is red too.
func (j *judge) decideRedBefore(t *Test) {
	c := j.compare(t)
	if c.Differs != "" {
		j.judgeNew(t, "was red before in another way: "+c.Differs)
		return
	}
	t.traceStart()
	if !j.alreadyBlocked(t) {
		j.judgeNew(t, "the baseline's failure was a flake, and this is not one")
		// A branch is not blamed for a failure that the last two base runs had.
		if t.Verdict == Flaky || j.run.OnBase() || !failedTwiceOnBase(t) {
			return
		}
		t.excused = true
	}
	t.inherit(c.Changed)
}

// compare compares a failure with the baseline's.
func (j *judge) compare(t *Test) fingerprint.Comparison {
	now := t.Failure()
	if fingerprint.Identical(&now, t.Prior) {
		return fingerprint.Comparison{}
	}
	p := fingerprint.Of(&now)
	if j.past.Renamed(t.ID) {
		p = p.Moved()
	}
	return p.Continues(fingerprint.Of(t.Prior), func(yield func(*fingerprint.Print) bool) {
		const enough = 24
		n := 0
		for _, samples := range redStreak(t) {
			if f := soleFailure(&samples[0]); f != nil && f != t.Prior && !yield(fingerprint.Of(f)) {
				return
			}
			if n++; n == enough {
				return
			}
		}
	})
}

func (t *Test) decide(v Verdict, reason string) {
	t.Verdict, t.Reason, t.excused = v, reason, v == Flaky
}

func otherSuspects(commits []string, base string) string {
	short := make([]string, len(commits))
	for i, commit := range commits {
		short[i] = words.Commit(commit)
	}
	return fmt.Sprintf("%s of %s had no run, and may be the cause: %s",
		words.Count(len(commits), "commit"), cmp.Or(base, "the base branch"), words.Some(short, 5))
}

// whyNew explains a failure that has no counterpart in the baseline.
func whyNew(t *Test) string {
	switch {
	case t.History == nil:
		return "the test is new"
	case t.Baseline == nil:
		return "the test has never run before"
	case t.Baseline.Status.Red():
		return "this name repeats, and the baseline did not have this failure of it"
	}
	passes := 0
	for _, s := range t.History.Samples {
		if s.Status.Red() {
			break
		}
		if s.Status == testdelta.Passed {
			passes++
		}
	}
	switch back := t.Baseline.Run.Back; {
	case back > 1:
		return fmt.Sprintf("passed when it last ran, %d runs back", back)
	case passes > 1:
		return fmt.Sprintf("passed in the last %d runs", passes)
	}
	return "passed in the baseline run"
}
