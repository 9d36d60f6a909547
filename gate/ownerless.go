package gate

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// decideOwnerless judges a failure that no test owns, such as a build's. Runners list
// it only when it happens, so the baseline run itself must have had it.
func (j *judge) decideOwnerless(t *Test) {
	switch {
	case strings.TrimSpace(t.Message) == "" && (t.Was != testdelta.Passed || t.Name == failtext.ExitStatus):
		t.decide(Unproven, "the failure has no text to compare with the baseline's: see the runner's log")
	case t.Baseline == nil || !t.Baseline.Status.Red() || j.mayHaveBeenFixed(t):
		t.decide(Introduced, "the baseline run did not have this failure")
	case t.Prior == nil:
		t.decide(Introduced, whyNew(t))
	default:
		switch c := j.compare(t); {
		case c.Cut:
			t.decide(Unproven, "the failure's text is too long to compare with the baseline's in full")
		case c.Differs != "":
			t.decide(Introduced, "was red before in another way: "+c.Differs)
		default:
			t.traceStart()
			t.inherit(false)
		}
	}
}

// mayHaveBeenFixed reports whether an ownerless failure may have been fixed since it was
// last seen. It cannot have been if every run since was partial and left out its suite.
// That is known only for a Go package and for a result that has passed: other ownerless
// results may have another suite than their tests.
func (j *judge) mayHaveBeenFixed(t *Test) bool {
	gap := t.Baseline.Run.Back - 1
	if gap <= 0 {
		return false
	}
	passed := func(s testdelta.Sample) bool { return s.Passed }
	sharesSuite := t.Name == failtext.Package || slices.ContainsFunc(t.History.Samples, passed)
	return !sharesSuite || &t.History.Samples[0] != t.Baseline || j.past.Full() != nil && j.past.Full().Back <= gap
}
