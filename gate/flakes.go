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

// unanswered reports whether nobody has yet been blocked for a failure whose
// baseline is red, because all that was like it in the streak passed for a flake.
// It then cannot be inherited: a breakage that looks like a flake must be reported
// once. Verdicts are not stored, so the detector is asked about each run as it stood then.
func (j *judge) unanswered(t *Test) bool {
	c := j.scene.Case(t.Result)
	// A different failure follows the baseline's, unless that one's commit also passed.
	follows := signature.Same(t.Message, t.Prior.Message) || !passedToo(t.Baseline, c.Samples)
	for i, s := range c.Samples {
		if s.Status == testdelta.Passed {
			break
		}
		if !s.Status.Red() {
			continue
		}
		like := func(message string) int {
			return slices.IndexFunc(s.Failures, func(f testdelta.Failure) bool { return !f.Retried && signature.Same(f.Message, message) })
		}
		at := like(t.Message)
		if follows = follows && like(t.Prior.Message) >= 0; at < 0 && follows {
			at = like(t.Prior.Message)
		}
		if at < 0 && len(s.Failures) == 0 { // a sample built by hand
			return false
		}
		if at >= 0 {
			if _, ok := j.detector.Excuse(c.Earlier(i, s.Failures[at])); !ok || s.Failures[at].Ownerless {
				return false
			}
		}
	}
	return true
}

// passedToo reports whether a test also passed on the commit of a red sample.
func passedToo(red *testdelta.Sample, samples []testdelta.Sample) bool {
	return slices.ContainsFunc(samples, func(s testdelta.Sample) bool {
		return s.Status == testdelta.Passed && !s.Cached && s.Run.SameCode(&red.Run.Info)
	})
}

// basesOwn reports whether a failure has struck the base branch twice running.
// If it turns out to be a breakage, it is not that of a branch that meets it too.
func basesOwn(t *Test) bool {
	same := func(f testdelta.Failure) bool { return signature.Same(f.Message, t.Message) }
	runs := 0
	for _, s := range t.Record.Samples {
		if !s.Status.Significant() {
			continue
		}
		if !s.Status.Red() || !slices.ContainsFunc(s.Failures, same) {
			return false
		}
		if runs++; runs == 2 {
			return true
		}
	}
	return false
}
