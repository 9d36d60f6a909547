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
	return t.unsteady()
}

// How often a failure must repeat before it counts as steady.
const (
	steadyHere      = 6 // the first failure included
	steadyAfterBase = 8 // the same, if the base fails this way at times
	steadyAtBase    = 4
	passesAtBase    = 3
)

// steady judges a test that has not passed here among its neighbours.
func (t *tally) steady() Decision {
	here, atBase, passes := steadyHere, steadyAtBase, passesAtBase
	switch {
	case t.findings || t.lackedByBase():
		here, atBase, passes = 2, 1, 1
	case t.needsAll(): // each try is the whole suite, and chance can hardly explain the pattern
		here, atBase, passes = 3, 1, 1
	case t.Hurry:
		here, atBase, passes = 3, 2, 1
	}
	same := t.sameAtBase()
	switch {
	case t.NoBase != "":
		here = 3
	case t.base.tries() == 0 && t.absent == 0:
		return t.tryBase(t.widest)
	case t.lackedByBase() && t.MayHaveMoved && t.baseWidest != testdelta.WithAll:
		return t.tryBase(testdelta.WithAll)
	case t.lackedByBase():
	case same == t.base.tries() && same < atBase-1:
		return t.tryBase(t.widest)
	case same == t.base.tries() && t.WholeBase && t.baseWidest != testdelta.WithAll:
		return t.tryBase(testdelta.WithAll)
	case same == t.base.tries() && same < atBase:
		return t.tryBase(t.widest)
	case same == t.base.tries():
		return t.inherited()
	case t.base.tries() < passes:
		return t.tryBase(t.quickest())
	case same > 0 && here == steadyHere:
		here = steadyAfterBase
	}
	// An outage can end between two tries, so the last word is a failure here.
	if 1+t.at[t.widest].failed+t.failedAlone() < here || t.Tries[len(t.Tries)-1].AtBase {
		if t.widest == testdelta.WithGroup && t.at[testdelta.Alone].tries() == 0 {
			return t.tryHere(testdelta.Alone)
		}
		return t.tryHere(t.quickest())
	}
	switch {
	case t.NoBase != "":
		return t.verdict(gate.Unproven, t.NoBase)
	case t.lackedByBase():
		return t.verdict(gate.Introduced, "")
	case t.Failure.Ownerless && t.Failure.Message == "" && t.base.failed > 0:
		return t.verdict(gate.Unproven, "it has no text to compare with the base's")
	case same > 0:
		return t.verdict(gate.Introduced, "it fails only at times at the base")
	case t.base.failed > 0:
		return t.verdict(gate.Introduced, "the base fails in another way: "+t.differs)
	case t.needsAll():
		return t.verdict(gate.Introduced, "it passes with its own group, so another test breaks it")
	case t.at[testdelta.Alone].passed > 0:
		return t.verdict(gate.Introduced, "it passes alone, so another test breaks it")
	}
	return t.verdict(gate.Introduced, "")
}

// How often a test that passes is run, to give its failure the chance to come back.
const (
	withGroup             = 5 // of those in a large suite; the others run it alone
	leastTries, mostTries = 10, 30
	wholeTries            = 5 // if the runner can only repeat everything
	// testsPerTry is how large a suite must be to make one more small try worth it.
	testsPerTry = 35
)

// unsteady judges a test that has passed here among its neighbours.
func (t *tally) unsteady() Decision {
	switch {
	case t.KnownFlake:
		return t.verdict(gate.Flaky, "")
	case t.New || t.lackedByBase():
		return t.verdict(gate.Introduced, "a new test that is flaky")
	case t.flakedAtBase():
		return t.verdict(gate.Flaky, "")
	case t.here.failed > 0:
		return t.cameBack()
	}
	tries, inGroup := min(t.Tests/testsPerTry, mostTries), withGroup
	switch {
	case t.findings:
		tries = 2
	case t.narrowest == testdelta.WithAll:
		tries = wholeTries
	case t.Isolated || t.Tests <= smallSuite || t.narrowest == testdelta.WithGroup:
		tries, inGroup = leastTries, leastTries
	}
	switch {
	case t.here.tries() < min(tries, inGroup) && !t.Hurry:
		return t.tryHere(testdelta.WithGroup)
	case t.here.tries() < tries && !t.Hurry:
		return t.tryHere(testdelta.Alone)
	case t.widest != testdelta.WithAll:
		return t.tryHere(testdelta.WithAll)
	}
	return t.verdict(gate.Flaky, "it never failed again, not even with all tests")
}

// The odds that the change made a flake, at which the tries stop.
const (
	sureNew, sureOld = 40, 1.0 / 150
	// With no time for more, these odds block: a regression that passes costs five times a wrong block.
	likelyNew = 1.0 / 5
	maxTries  = 120
)

// cameBack judges a failure that comes and goes here, and that the base has not shown.
func (t *tally) cameBack() Decision {
	extent := t.failsAt()
	odds, here, atBase := oddsOfNewFlake(t.Tries, extent)
	last := atBase > 0 && (t.Hurry || extent == testdelta.WithAll && t.Tests > smallSuite && here+atBase >= 2*wholeTries) || len(t.Tries) >= maxTries
	switch {
	case t.NoBase != "":
		return t.verdict(gate.Unproven, t.NoBase)
	case odds > sureNew && atBase >= passesAtBase && !t.Tries[len(t.Tries)-1].AtBase || last && odds > likelyNew:
		return t.verdict(gate.Introduced, "a new flake")
	case odds < sureOld && here >= leastTries || last:
		return t.verdict(gate.Flaky, "it fails too rarely for the change to be the likely cause")
	case extent == testdelta.WithGroup && t.narrowest == testdelta.Alone && t.at[testdelta.Alone].tries() < 2*leastTries && !t.Hurry:
		return t.tryHere(testdelta.Alone) // if it fails alone too, every later try is quicker
	case atBase == 0 && (t.Hurry || extent == testdelta.WithAll), odds > likelyNew/2 && odds <= sureNew && atBase < 2*here, atBase < passesAtBase && odds > sureNew:
		return t.tryBase(extent)
	}
	return t.tryHere(extent)
}

func (t *tally) tryHere(e testdelta.Extent) Decision {
	return Decision{Next: Step{false, min(e, t.narrowest)}}
}

func (t *tally) tryBase(e testdelta.Extent) Decision {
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
