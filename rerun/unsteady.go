package rerun

import (
	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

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
	case !t.New && t.mayBeElsewhere():
		return t.tryBase(testdelta.WithAll)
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
	// In a hurry, these will do.
	hurriedNew, hurriedOld = 1, 1.0 / 10
	// After the last try, these odds block: a regression that passes costs five times a wrong block.
	likelyNew = 1.0 / 5
	maxTries  = 120
)

// cameBack judges a failure that comes and goes here, and that the base has not shown.
func (t *tally) cameBack() Decision {
	extent := t.failsAt()
	odds, here, atBase := oddsOfNewFlake(t.Tries, extent)
	hurried := t.Hurry && (odds > hurriedNew || odds < hurriedOld)
	tooCostly := extent == testdelta.WithAll && t.Tests > smallSuite && here+atBase >= 2*wholeTries
	last := atBase > 0 && (hurried || tooCostly) || len(t.Tries) >= maxTries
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
