package testdelta

import "iter"

// Summary describes one environment of a stored run.
type Summary struct {
	Info
	Counts Counts
	// Problem says why the run cannot be judged, such as a missing shard.
	Problem string
}

// Timeline is one test's results in one environment.
type Timeline struct {
	ID
	Env string
	// Samples are its results on every branch, newest first. What failed in an
	// earlier attempt of a run is a retried failure of that run's sample.
	Samples []Sample
	// File and Line locate its latest failure on the base branch, or else another one.
	File string
	Line int
}

// Survey is what a history knows of the base branch in one environment. Package health makes a report of it.
// Its timelines refer to the same runs as Runs does, and [PastRun.Back] orders the runs of all branches.
type Survey struct {
	Env, Branch string
	// Runs are the latest runs of the branch, newest first, with their Duration. There is at least one.
	Runs []*PastRun
	// More is set if the history has older ones.
	More bool
	// Failed has the tests that failed or were retried, in Runs or in the latest runs of changes.
	// Each timeline's Samples are overwritten by the next one's, so copy those that you keep.
	Failed iter.Seq[*Timeline]
	// Timed has every test, with its durations, in the latest few of Runs and in a few earlier ones.
	Timed []*Timeline
	// Followed has the tests that were asked for, in the latest whole runs.
	Followed []*Timeline
}

// Break returns the two runs of the base branch between which the test last
// broke: the last that passed, and the first that was red. Good is nil if it has
// been red from the start, and both are if it never was.
func (t *Timeline) Break() (good, bad *PastRun) {
	for _, s := range t.Samples {
		switch {
		case !s.Run.OnBase():
		case s.Status.Red():
			bad = s.Run
		case s.Status == Passed && bad != nil:
			return s.Run, bad
		}
	}
	return nil, bad
}
