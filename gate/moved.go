package gate

import (
	"cmp"

	"github.com/testdelta/testdelta/internal/fingerprint"
)

// inheritMoved inherits the failure of a test that left another suite or file, if it is the same.
func (j *judge) inheritMoved(t *Test) bool {
	gone := j.gone.candidates(t)
	if len(gone) == 0 {
		return false
	}
	now := fingerprint.OfResult(t.Result).Moved()
	for _, old := range gone[:min(len(gone), maxTried)] {
		was := old.Failure()
		c := now.Continues(fingerprint.Of(&was), nil)
		if c.Differs != "" || was.Judgement != nil && !was.Judgement.Reported {
			continue
		}
		j.gone.taken[old] = true
		t.decide(Inherited, "red in the baseline run too, in "+cmp.Or(differing(old.Suite, t.Suite), old.Scope))
		t.began = beginning(&was, old.Baseline.Run)
		t.Since, t.Changed = t.began, c.Changed
		return true
	}
	return false
}

func differing(text, other string) string {
	if text == other {
		return ""
	}
	return text
}
