package rerun

import (
	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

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
	case t.mayBeElsewhere():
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
