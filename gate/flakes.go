package gate

import (
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/signature"
)

// introduce gives a failure that the baseline does not answer for its verdict:
// flaky if the detector excuses it, and otherwise introduced.
func (j *judge) introduce(t *Test, reason string) {
	why, ok := j.detector.Excuse(j.scene.Case(t.Result))
	switch {
	case ok && !t.Ownerless: // the tests that a crash kept from running are missing evidence
		t.rule(Flaky, why)
	case !ok && why != "":
		t.rule(Introduced, why)
	default:
		t.rule(Introduced, reason)
	}
}

// baselineFlaked reports whether the baseline's failure has been excused in
// every run so far. Nobody was then blocked for it, so it cannot be inherited:
// a breakage that looked like a flake must be reported once. Verdicts are not
// stored, so the detector is asked again, about each run as it stood then.
func (j *judge) baselineFlaked(t *Test) bool {
	c := j.scene.Case(t.Result)
	for i, s := range c.Samples {
		if !s.Status.Significant() {
			continue
		}
		at := slices.IndexFunc(s.Failures, func(f testdelta.Failure) bool {
			return !f.Retried && signature.Same(f.Message, t.Prior.Message)
		})
		if at < 0 {
			return &c.Samples[i] != t.Baseline
		}
		if _, ok := j.detector.Excuse(c.Earlier(i, s.Failures[at])); !ok || s.Failures[at].Ownerless {
			return false
		}
	}
	return true
}
