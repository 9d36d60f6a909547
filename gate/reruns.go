package gate

import "github.com/testdelta/testdelta"

// Evidence is what running a failed test again showed. Package rerun makes it.
type Evidence struct {
	Verdict Verdict
	Reason  string
	// Changed is [Test.Changed].
	Changed bool
	// Base is the commit of the tries at the base.
	Base string
	// Tries are the reruns, oldest first.
	Tries []testdelta.Try
}

// settle puts the verdict of reruns in the place of the history's. No rerun
// excuses a crash that keeps tests from running which passed in the baseline run.
func (t *Test) settle(e *Evidence) {
	if t.Reruns = e; t.stopsOthers && e.Verdict != Introduced {
		return
	}
	if t.Verdict != Inherited || e.Verdict != Inherited {
		t.Since, t.Older = nil, false
	}
	t.decide(e.Verdict, e.Reason)
	t.Changed = e.Changed
}

// count adds up the tries on each side, with the failure that they followed.
func (e *Evidence) count() (here, atBase testdelta.Tries) {
	here.Failed = 1
	for _, try := range e.Tries {
		side := &here
		if try.AtBase {
			side = &atBase
		}
		if try.Status.Red() {
			side.Failed++
		} else if try.Status == testdelta.Passed && (try.AtBase || e.Verdict == Flaky) {
			side.Passed++ // a pass here proves a flake only if the policy took it for one
		}
	}
	return here, atBase
}
