package testdelta

import "time"

// TestHistory is one test's results in earlier runs of the base branch.
type TestHistory struct {
	// Samples are its results, newest first. [Needs] says how many there are.
	Samples []Sample
	// More is set if the history may have older samples than these.
	More bool

	row       int32
	durations *durationTable // nil for a test that is too quick to compare
}

// durationTable has a column for each of the latest runs. Columns are filled one by
// one, which is several times quicker at a million tests than a slice for each test.
type durationTable struct{ byRun [][]time.Duration }

// AppendDurations appends how long the test took to pass in each of the first 24 of [Past.Runs],
// or zero where it did not. It appends nothing for a test that is too quick to compare.
func (h *TestHistory) AppendDurations(durations []time.Duration) []time.Duration {
	if h.durations != nil {
		for _, column := range h.durations.byRun {
			durations = append(durations, column[h.row])
		}
	}
	return durations
}

// Latest returns the newest sample that is not skipped or unknown, or nil.
func (h *TestHistory) Latest() *Sample {
	for i := range h.Samples {
		if h.Samples[i].Status.Significant() {
			return &h.Samples[i]
		}
	}
	return nil
}

// Sample is what one test did in one earlier run. Where its name repeats in
// the run, one sample covers all of those results.
type Sample struct {
	Run *PastRun
	// Status is the most severe of the results' statuses.
	Status Status
	// Passed, Skipped and Unknown are set if any of the results had that status.
	Passed, Skipped, Unknown bool
	// Cached is set if the runner replayed the result, which is then no new evidence.
	Cached bool
	// Flaky is [Result.Flaky].
	Flaky bool
	// RedBefore is set in a [Timeline] if the test was red in an earlier attempt of the run.
	RedBefore bool
	// Failures are the red results and the red attempts before any result.
	Failures []Failure

	duration time.Duration // negative if it was not read
}

// Duration returns the longest of the results' durations. It is known in the
// latest 24 runs, and in older ones if [Needs] asked for it.
func (s *Sample) Duration() (d time.Duration, known bool) { return max(s.duration, 0), s.duration >= 0 }

// Message returns the message of the sample's last failure, if it has one.
func (s *Sample) Message() string {
	if len(s.Failures) == 0 {
		return ""
	}
	return s.Failures[len(s.Failures)-1].Message
}

// NotTimed is the [Result.Duration] of a stored result whose duration was not read.
const NotTimed time.Duration = -1

// Add folds a result into the sample.
func (s *Sample) Add(r *Result) {
	s.addStatus(r)
	for i := range r.Retries {
		if a := &r.Retries[i]; a.Status.Red() {
			s.Failures = append(s.Failures, a.Failure())
		}
	}
	if r.Status.Red() {
		s.Failures = append(s.Failures, r.Failure())
	}
}

func (s *Sample) addStatus(r *Result) {
	s.Status = max(s.Status, r.Status)
	s.Passed = s.Passed || r.Status == Passed
	s.Skipped = s.Skipped || r.Status == Skipped
	s.Unknown = s.Unknown || r.Status == Unknown
	s.Cached, s.Flaky = s.Cached || r.Cached, s.Flaky || r.Flaky
	if s.duration = max(s.duration, r.Duration); r.Duration == NotTimed {
		s.duration = NotTimed
	}
}

// AddSample adds a result to a test's last sample if that is of the given run, and otherwise to a new one.
func AddSample(samples []Sample, run *PastRun, r *Result) []Sample {
	if n := len(samples); n == 0 || samples[n-1].Run != run {
		samples = append(samples, Sample{Run: run})
	}
	n := len(samples)
	s := &samples[n-1]
	if n > 1 && s.Failures == nil && r.Retries == nil && r.Status.Red() && r.Fingerprint != nil {
		if newer := samples[n-2].Failures; len(newer) == 1 && newer[0] == r.Failure() { // a standing failure is held once
			s.addStatus(r)
			s.Failures = newer[:1:1]
			return samples
		}
	}
	s.Add(r)
	return samples
}

// PassedOn reports whether one of a test's samples is a real pass on the same code as a run.
func PassedOn(run *Info, samples []Sample) bool {
	for i := range samples {
		if s := &samples[i]; s.Status == Passed && !s.Cached && s.Run.SameCode(run) {
			return true
		}
	}
	return false
}
