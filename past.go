package testdelta

import "time"

// Past is what was known before a run. The zero value is no history at all.
// [PastOf] makes one from runs at hand, and package history from a store.
type Past struct {
	// Baseline is the nearest earlier run, or nil if there is none. A history
	// leaves out its labels.
	Baseline *Run
	// Full is the nearest earlier run that held every test, or nil.
	Full *Run
	// Why says how Baseline was chosen or, if there is none, how to supply one.
	Why string

	// Pair is set when Baseline was given alone, not drawn from a history.
	Pair bool

	// Runs are the recent runs of the base branch, newest first.
	Runs []*Earlier
	// Records are the tests' histories; see [Past.Of]. A history fills in only what
	// judging needs: a long record for a test that is or just was red, and for any
	// other the samples back to its latest significant one.
	Records []Record
	// Index has each test's position in Records, under its [ID.Identity].
	Index map[ID]int
	// Siblings holds the red tests' results in earlier runs of the same commit or
	// branch, newest first. They are never a baseline.
	Siblings map[ID][]Sample
}

// Of returns a test's record, or nil if it has no history.
func (p Past) Of(id ID) *Record {
	if i, ok := p.Index[id.Identity()]; ok && len(p.Records[i].Samples) > 0 {
		return &p.Records[i]
	}
	return nil
}

// Earlier is a run in a [Past].
type Earlier struct {
	Info
	Counts Counts
	// Back is 1 for the baseline run, 2 for the run before it, and so on.
	Back int
	// Incidents are its red results, whichever tests they belong to.
	Incidents []Incident
	// Suites are those that a partial run had results of, or nil if that is not
	// known. A history looks them up only to judge an ownerless failure.
	Suites map[string]bool
}

// Incident is a red result in an [Earlier] run, and what became of it.
type Incident struct {
	Message string
	// Next is the test's status in the run after, or Unknown if it was not run there.
	Next Status
}

// Record is one test's history.
type Record struct {
	// Samples are its results on the base branch, newest first.
	Samples []Sample
	// More is set if a history may have older samples than these.
	More bool
	// Durations[i] is how long it took to pass in [Past.Runs][i], or zero if
	// that run did not time it.
	Durations []time.Duration
}

// Latest returns the newest sample that is not skipped or unknown, or nil.
func (r *Record) Latest() *Sample {
	for i := range r.Samples {
		if r.Samples[i].Status.Significant() {
			return &r.Samples[i]
		}
	}
	return nil
}

// Sample is what one test did in one earlier run. Where its name repeats in
// the run, one sample covers all of those results.
type Sample struct {
	Run *Earlier
	// Status is the most severe of the results' statuses.
	Status Status
	// Passed and Unknown are set if any of the results had that status.
	Passed, Unknown bool
	// Cached is set if the runner replayed the result, which is then no new evidence.
	Cached bool
	// Flaky is [Result.Flaky].
	Flaky bool
	// Duration is the longest of the results' durations.
	Duration time.Duration
	// Failures are the red results and the red attempts before any result.
	Failures []Failure
}

// Failure is one red result or attempt in a [Sample].
type Failure struct {
	Status Status
	// Retried is set if the test was run again, so that this was not its result.
	Retried bool
	// Ownerless is [Result.Ownerless].
	Ownerless bool
	Message   string
}

// Message returns the message of the sample's last failure, if it has one.
func (s *Sample) Message() string {
	if len(s.Failures) == 0 {
		return ""
	}
	return s.Failures[len(s.Failures)-1].Message
}

// Add folds a result into the sample.
func (s *Sample) Add(r *Result) {
	s.Status = max(s.Status, r.Status)
	s.Passed = s.Passed || r.Status == Passed
	s.Unknown = s.Unknown || r.Status == Unknown
	s.Cached, s.Flaky = s.Cached || r.Cached, s.Flaky || r.Flaky
	s.Duration = max(s.Duration, r.Duration)
	for _, a := range r.Retries {
		if a.Status.Red() {
			s.Failures = append(s.Failures, Failure{Status: a.Status, Retried: true, Message: a.Message})
		}
	}
	if r.Status.Red() {
		s.Failures = append(s.Failures, Failure{Status: r.Status, Ownerless: r.Ownerless, Message: r.Message})
	}
}
