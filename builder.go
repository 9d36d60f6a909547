package testdelta

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/testdelta/testdelta/internal/timed"
)

const (
	// recentRuns are always read, for trends and for each test's usual duration.
	recentRuns = timed.Runs
	// metricRuns is how far back a metric's earlier value is looked for.
	metricRuns = 1000
	// maxSamples limits the samples of all red tests together.
	maxSamples = 4 << 20
	// An outage is looked for in outageRuns runs, if outageTests are red.
	outageRuns, outageTests = 216, 3
)

// PastBuilder makes the [Past] of one run. Give it the earlier runs, newest
// first, with [PastBuilder.Add].
//
// A store that can read part of a run calls Begin instead, and then AddResult for
// each result whose test the builder Wants. Match gives the tests' numbers.
type PastBuilder struct {
	past         Past
	tests        []testState        // by test number
	open         int                // tests that still want samples
	red, retried int                // results of the run being judged
	metrics      map[string]float64 // the run's metrics that no earlier run has had yet
	suites       suiteWatch
	repeats      map[int32]*repeats // by test number, for those with one failure
	listed       map[int32][]string // by test number; see [Fingerprint.ListedUnder]
	expected     int                // see Expect
	timed        int                // tests that keep their durations
	durations    *durationTable
	last         int32 // the test that Match found last
	newer        *Run  // the run that Add took last
	anyRun       bool  // the run to be judged is not known

	// The run being added.
	run      *PastRun
	relation Relation
	column   []time.Duration    // for its durations, if they are kept
	touched  []int32            // tests that got a sample
	own      map[int32][]Sample // of the tests that the run tells from namesakes, which the run being judged lacks
}

// testState is what the builder knows of a test of the run being judged.
type testState struct {
	// samplesWanted is how many more passes or failures to read.
	samplesWanted int32
	row           int32  // in the table of durations, if it is timed
	status        Status // the most severe one now
	failing       bool   // it is red now, or passed on a retry
	timed         bool   // its durations are kept
	slow          bool   // it passed now, and took long enough to compare
	ran           bool   // it passed now, and was not replayed
	unknown       bool   // one of its results is unknown now
	unscoped      bool   // the run being added has it without its scope
	passed        bool   // an earlier pass has been read
}

// NewPastBuilder returns a builder for the past of a run.
func NewPastBuilder(run *Run, names Names, needs Needs) *PastBuilder {
	b := newBuilder(names, needs, run)
	b.metrics = maps.Clone(run.Metrics)
	for i := range b.tests {
		if t := &b.tests[i]; t.failing {
			t.samplesWanted = int32(max(maxSamples/(b.red+b.retried), recentRuns))
		}
	}
	if b.red > 0 && maxSamples/(b.red+b.retried) > outageRuns {
		b.repeats = map[int32]*repeats{}
		for i := range run.Results {
			if r := &run.Results[i]; r.Status.Red() {
				test := b.past.tests.only(&r.ID, int32(i))
				if _, namesake := b.repeats[test]; namesake {
					b.repeats[test] = nil
				} else {
					b.repeats[test] = &repeats{Failure: r.Failure()}
				}
			}
		}
	}
	return b
}

// newBuilder returns a builder that wants samples of every test in some runs.
func newBuilder(names Names, needs Needs, runs ...*Run) *PastBuilder {
	size := len(runs[0].Results)
	b := &PastBuilder{
		past:  Past{needs: needs, tests: newTestIndex(names, size), own: map[int32][]Sample{}, others: map[int32][]Sample{}},
		tests: make([]testState, 0, size), last: -1, listed: map[int32][]string{}, own: map[int32][]Sample{},
	}
	var room [1]int32
	for n, run := range runs {
		newer := int32(len(b.tests))
		for i := range run.Results {
			// An older run may lack the scope of a test that a newer one has.
			if r := &run.Results[i]; n == 0 || !slices.ContainsFunc(b.past.tests.find(room[:0], &r.ID, -1), func(test int32) bool { return test < newer }) {
				b.addTest(r)
			}
		}
	}
	b.open, b.past.histories = len(b.tests), make([]TestHistory, len(b.tests))
	firsts := make([]Sample, len(b.tests)) // one allocation, as most tests get one sample
	for i := range firsts {
		b.past.histories[i].Samples = firsts[i : i : i+1]
	}
	return b
}

func (b *PastBuilder) addTest(r *Result) {
	test := b.past.tests.add(&r.ID)
	if int(test) == len(b.tests) {
		b.tests = append(b.tests, testState{samplesWanted: int32(min(max(b.past.needs.Samples, 1), math.MaxInt32))})
	}
	t := &b.tests[test]
	switch {
	case r.Status.Red():
		if b.red++; r.StandsForSuite() && !t.status.Red() {
			b.suites.watch(b.past.tests.ids[test].Suite, test, r.Ownerless)
		}
		if t.failing = true; r.Fingerprint != nil && r.Fingerprint.ListedUnder != nil {
			b.listed[test] = r.Fingerprint.ListedUnder
		}
	case len(r.Retries) > 0:
		b.retried++
		t.failing = true
	}
	t.status, t.unknown = max(t.status, r.Status), t.unknown || r.Status == Unknown
	if r.Status == Passed && !r.Cached && r.Duration > 0 {
		t.ran, t.slow = true, t.slow || r.Duration >= timed.Floor
	}
}

// Past returns the past. The builder must not be used after that.
func (b *PastBuilder) Past() Past {
	b.finishRun()
	return b.past
}
