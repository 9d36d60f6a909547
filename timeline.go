package testdelta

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
