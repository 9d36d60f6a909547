package testdelta

import (
	"math"
	"time"

	"github.com/testdelta/testdelta/internal/timed"
)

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

// chooseTimed makes room for the durations of the tests that are long enough to
// compare, now or in the baseline run, and notes those of the baseline run.
func (b *PastBuilder) chooseTimed() {
	inBaseline := func(test int) time.Duration {
		if s := b.past.histories[test].Samples; len(s) > 0 && s[0].Status == Passed && !s[0].Cached {
			return s[0].duration
		}
		return 0
	}
	for i := range b.tests {
		if t := &b.tests[i]; t.slow || t.ran && inBaseline(i) >= timed.Floor {
			t.timed = true
			b.timed++
		}
	}
	room := make([]time.Duration, b.timed*recentRuns)
	for i := range b.tests {
		if b.tests[i].timed {
			b.past.histories[i].Durations, room = append(room[:0:recentRuns], inBaseline(i)), room[recentRuns:]
		}
	}
}

// dropSharedFailures looks at a sample that a test shares with its namesakes, as their run had
// no scopes. If more of them are red now than were then, it may be the one that passed.
func (b *PastBuilder) dropSharedFailures(test int32) {
	samples, x := b.past.histories[test].Samples, b.past.tests
	s := &samples[len(samples)-1]
	if !s.Passed || !s.Status.Red() {
		return
	}
	first, _, _ := x.first(x.ids[test])
	more := 0
	for _, namesake := range append([]int32{first}, x.namesakes[first]...) {
		if b.tests[namesake].status.Red() {
			more++
		}
	}
	for i := range s.Failures {
		if !s.Failures[i].Retried {
			more--
		}
	}
	if more > 0 {
		s.Status, s.Failures = Passed, nil
	}
}
