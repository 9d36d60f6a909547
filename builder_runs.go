package testdelta

import "math"

// PastOf is [PastOf] under these names.
func (n Names) PastOf(runs ...*Run) Past {
	if len(runs) == 0 {
		return Past{}
	}
	b := newBuilder(n, Needs{Samples: math.MaxInt, Runs: math.MaxInt, Durations: true, Streaks: true}, runs...)
	// The run to be judged is not known, so any test may turn out slow, and any number red.
	b.anyRun, b.past.pair, b.red = true, len(runs) == 1, outageTests
	for i := range b.tests {
		b.tests[i].status, b.tests[i].ran, b.tests[i].slow = Passed, true, true
	}
	for _, run := range runs {
		b.Add(run)
	}
	return b.Past().From(Origin{Why: "given as the baseline"})
}

// Add adds the next earlier run of the base branch.
func (b *PastBuilder) Add(earlier *Run) {
	run := &PastRun{Info: earlier.Info, Counts: earlier.Counts(), Back: len(b.past.runs) + 1}
	reading := b.Begin(run, OnBase)
	var tests []int32
	for i := range earlier.Results {
		r := &earlier.Results[i]
		tests = b.Match(tests[:0], &r.ID)
		for _, test := range tests {
			b.AddResult(test, r)
		}
		if reading.Missing && (len(tests) == 0 || tests[0] < 0) {
			run.Results = append(run.Results, *r)
		}
	}
	if reading.Missing {
		run.Duration, run.Config, run.Sources = earlier.Duration(), earlier.Config, earlier.Sources
		if b.anyRun {
			run.Results = earlier.Results
		}
	}
	if reading.Failures {
		run.Failures = failuresOf(earlier, b.newer)
	}
	b.newer = earlier
}

// failuresOf lists a run's failures, each with its test's status in the run after, if there is one.
func failuresOf(run, next *Run) (failures []PastFailure) {
	after := map[ID]Status{}
	for i := range run.Results {
		if r := &run.Results[i]; r.Status.Red() {
			after[r.Identity()] = Unknown
		}
	}
	for i := 0; next != nil && len(after) > 0 && i < len(next.Results); i++ {
		r := &next.Results[i]
		if status, ok := after[r.Identity()]; ok && !r.Cached {
			after[r.Identity()] = max(status, r.Status)
		}
	}
	for i := range run.Results {
		if r := &run.Results[i]; r.Status.Red() {
			failures = append(failures, PastFailure{r.Failure(), after[r.Identity()]})
		}
	}
	return failures
}
