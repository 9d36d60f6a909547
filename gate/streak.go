package gate

import (
	"fmt"
	"iter"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// judgeNew marks a new failure flaky if the detector excuses it, else introduced.
func (j *judge) judgeNew(t *Test, reason string) {
	why, ok := j.detector.Excuse(j.cases.Of(t.Result))
	switch {
	case ok && !t.Ownerless: // the tests that a crash kept from running are missing evidence
		t.decide(Flaky, why)
	case ok || why == "":
		t.decide(Introduced, reason)
	case t.Prior != nil && t.began == nil: // it differs from the baseline's failure too
		t.decide(Introduced, reason+"; "+why)
	default:
		t.decide(Introduced, why)
	}
}

// redStreak yields the position of each red sample since the test last passed, and the samples from there on.
func redStreak(t *Test) iter.Seq2[int, []testdelta.Sample] {
	return func(yield func(int, []testdelta.Sample) bool) {
		samples := t.History.Samples
		for i := 0; i < len(samples) && samples[i].Status != testdelta.Passed; i++ {
			if samples[i].Status.Red() && !yield(i, samples[i:]) {
				return
			}
		}
	}
}

// soleFailure returns a sample's red result, or nil if its name has several.
func soleFailure(s *testdelta.Sample) (sole *testdelta.Failure) {
	for i := range s.Failures {
		if f := &s.Failures[i]; !f.Retried {
			if sole != nil {
				return nil
			}
			sole = f
		}
	}
	return sole
}

// failureIn returns the failure in one of the test's samples that may be this one, or nil.
func (t *Test) failureIn(s *testdelta.Sample) *testdelta.Failure {
	if s == t.Baseline {
		return t.Prior
	}
	return soleFailure(s)
}

// resembles reports whether a failure has this one's kind, place and wording.
func (t *Test) resembles(f *testdelta.Failure) bool {
	now := t.Failure()
	return f == t.Prior || f != nil && (fingerprint.Identical(&now, f) || fingerprint.Of(&now).Resembles(fingerprint.Of(f)))
}

// alreadyBlocked reports whether a run was blocked for the failure that the test
// continues. If not, it cannot be inherited: a breakage that looks like a flake must be
// reported once. For a run with no stored verdict, the detector says what it would have been.
func (j *judge) alreadyBlocked(t *Test) bool {
	for _, samples := range redStreak(t) {
		f := t.failureIn(&samples[0])
		if !t.resembles(f) {
			continue
		}
		if f.Judgement != nil {
			return f.Judgement.Reported
		}
		if _, excused := j.detector.Excuse(j.cases.Earlier(t.ID, samples, f)); !excused || f.Ownerless {
			return true
		}
	}
	return false
}

// failedTwiceOnBase reports whether the last two runs of the base branch had this failure.
// Nobody was blocked for those, so it may have no value that the base has not shown.
func failedTwiceOnBase(t *Test) bool {
	runs := 0
	for _, samples := range redStreak(t) {
		f := t.failureIn(&samples[0])
		if !t.resembles(f) || f.Judgement != nil && f.Judgement.Here.Passed > 0 {
			return false
		}
		if runs++; runs == 2 {
			return !t.hasNewValue()
		}
	}
	return false
}

// hasNewValue reports whether a failure has a value that is new among the test's failures like it. One must exist.
func (t *Test) hasNewValue() bool {
	now := fingerprint.OfResult(t.Result)
	var alike []*fingerprint.Print
	for i := range t.History.Samples {
		if f := t.failureIn(&t.History.Samples[i]); t.resembles(f) {
			alike = append(alike, fingerprint.Of(f))
		}
	}
	return now.Unseen(alike) != ""
}

// traceStart finds the run in which the failure that the test continues began.
func (t *Test) traceStart() {
	last := 0
	for i, samples := range redStreak(t) {
		if f := t.failureIn(&samples[0]); f != nil && f.Judgement != nil {
			t.began = beginning(f, samples[0].Run)
			return
		}
		t.began, last = samples[0].Run, i
	}
	t.Older = t.History.More && last == len(t.History.Samples)-1
}

// beginning returns the run in which a failure began by its judgement, or else the run that it is in.
func beginning(f *testdelta.Failure, in *testdelta.PastRun) *testdelta.PastRun {
	if f.Judgement != nil && f.Judgement.Since != nil {
		return &testdelta.PastRun{Info: *f.Judgement.Since}
	}
	return in
}

// inherit gives the verdict to a failure whose start has been traced.
func (t *Test) inherit(changed bool) {
	runs, found := 0, false
	for _, samples := range redStreak(t) {
		run := samples[0].Run
		if found && run.Back != t.began.Back {
			break
		}
		if runs++; run == t.began || t.began.Back == 0 && run.ID == t.began.ID {
			t.began, found = run, true
		}
	}
	reason := "red in the baseline run too"
	if found && runs > 1 {
		reason = fmt.Sprintf("red in the last %d runs", runs)
	}
	if t.began.ID != "" {
		reason += ", since run " + t.began.ID
	}
	if t.Older {
		reason += " or before"
	}
	t.Verdict, t.Reason, t.Since, t.Changed = Inherited, reason, t.began, changed
}
