// Package rerun settles failures by running their tests again, on the change and
// at the base commit.
//
// [Decide] is the policy: a pure function from the tries so far to a verdict, or
// to the next try. A [Session] carries the tries out. docs/run.md has the rules.
package rerun

import (
	"cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// Case is a failure, and all that is known of it.
type Case struct {
	// Failure is the one in the user's own run.
	Failure testdelta.Failure
	// Tries are the reruns so far, oldest first.
	Tries []testdelta.Try

	// KnownFlake is set if the history excuses this failure.
	KnownFlake bool
	// New is set if the history's baseline lacks the test.
	New bool
	// MayHaveMoved is set if the base may have the test in another suite or file, and Moved if it has.
	MayHaveMoved, Moved bool
	// Wrote names a file that the first run wrote, and that may be why the test passes now.
	Wrote string
	// Narrowest is the least that the runner can run with this test. Nil means that it can run it alone.
	Narrowest *testdelta.Extent
	// WholeBase is set if a failure at the base counts only among all the tests.
	WholeBase bool
	// Isolated is set if each group has a process of its own, so that running it costs little more than one test does.
	Isolated bool
	// Tests is the size of the suite. The larger it is, the more small tries are worth making first.
	Tests int

	// Base names the base commit in reasons.
	Base string
	// NoBase says why the base cannot answer, if it cannot.
	NoBase string
	// Hurry is set when most of the budget is spent, and OutOfTime when all of it is.
	Hurry, OutOfTime bool
}

// Step is a try to be made.
type Step struct {
	AtBase bool
	Extent testdelta.Extent
}

// Decision is a verdict or, if that is empty, the next step.
type Decision struct {
	Verdict gate.Verdict
	// Reason gives the counts behind the verdict.
	Reason string
	// Changed marks an inherited failure whose values differ from the base's.
	Changed bool
	Next    Step
}

// Decide says whose a failure is, or what to try next. It always ends in a verdict.
func Decide(c Case) Decision {
	t := count(&c)
	d := t.decide()
	if d.Verdict == "" && c.OutOfTime {
		if t.here.passed == 0 && t.here.failed > 0 && t.base.passed > 0 && t.base.failed == 0 {
			return t.verdict(gate.Introduced, "the budget ran out before more tries")
		}
		return t.verdict(gate.Unproven, "the budget ran out")
	}
	return d
}

func (t *tally) decide() Decision {
	switch {
	case t.neverRun:
		return t.verdict(gate.Unproven, "the rerun did not run this test")
	case t.findings && t.base.tries() == 0 && t.absent == 0 && t.NoBase == "": // a compiler says the same each time
		return t.tryBase(testdelta.WithGroup)
	case t.findings && t.base.passed == 0 && t.sameAtBase() > 0:
		return t.inherited()
	case t.here.tries() == 0:
		return t.tryHere(testdelta.WithGroup)
	case t.keepsFailing():
		return t.steady()
	}
	d := t.unsteady()
	switch {
	case d.Verdict != gate.Flaky || t.Wrote == "" || t.failedAfterPass || t.flakedAtBase():
		return d
	case t.base.tries() == 0 && t.absent == 0 && t.NoBase == "": // its work tree is as fresh as the first run's was
		return t.tryBase(testdelta.WithGroup)
	}
	return t.verdict(gate.Unproven, "it passed only after the first run wrote "+t.Wrote)
}

func (t *tally) tryHere(e testdelta.Extent) Decision {
	return Decision{Next: Step{false, min(e, t.narrowest)}}
}

// mostAbsent is how many tries at the base may fail to run a test that it has.
const mostAbsent = 5

func (t *tally) tryBase(e testdelta.Extent) Decision {
	switch {
	case t.absent >= mostAbsent:
		return t.verdict(gate.Unproven, "the base does not always run this test")
	case t.absent > 0: // it may be in another group there
		e = min(e, max(t.absentAt, testdelta.WithGroup)-1)
	}
	return Decision{Next: Step{true, min(e, t.narrowest)}}
}

func (t *tally) inherited() Decision {
	d := t.verdict(gate.Inherited, "")
	d.Changed = t.changed
	return d
}

func (t *tally) verdict(v gate.Verdict, why string) Decision {
	reason := t.counts(cmp.Or(t.Base, "the base"))
	if why != "" {
		reason += "; " + why
	}
	return Decision{Verdict: v, Reason: reason}
}
