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
	expected     int                // see Expect
	timed        int                // tests that keep their durations
	durations    *durationTable
	last         int32 // the test that Match found last
	newer        *Run  // the run that Add took last
	anyRun       bool  // the run to be judged is not known

	// The run being added.
	run      *PastRun
	relation Relation
	column   []time.Duration // for its durations, if they are kept
	touched  []int32         // tests that got a sample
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

// Relation is how an earlier run stands to the run being judged.
type Relation uint8

// The relations.
const (
	OnBase      Relation = iota // a run of the base branch
	Replaced                    // an earlier attempt of the run of the base branch that was added last
	OwnRun                      // a run of the same commit or branch
	OtherBranch                 // a run of a branch that shares no commit with the change
)

// Reading says what to read of a run, besides the results of the tests that [PastBuilder.Wants].
type Reading struct {
	// Durations asks for each result's duration. Otherwise it may be [NotTimed].
	Durations bool
	// Missing asks for [PastRun.Results], with the results that Match finds no test for,
	// and for the run's Config and Duration.
	Missing bool
	// Failures asks for [PastRun.Failures].
	Failures bool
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
		tests: make([]testState, 0, size), last: -1,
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
		t.failing = true
	case len(r.Retries) > 0:
		b.retried++
		t.failing = true
	}
	t.status, t.unknown = max(t.status, r.Status), t.unknown || r.Status == Unknown
	if r.Status == Passed && !r.Cached && r.Duration > 0 {
		t.ran, t.slow = true, t.slow || r.Duration >= timed.Floor
	}
}

// Expect says about how many earlier runs there are. It only saves allocations.
func (b *PastBuilder) Expect(runs int) { b.expected = runs }

// Match appends the numbers of the tests that an earlier result with this id counts for.
// Numbers below zero stand for the result's suite.
func (b *PastBuilder) Match(tests []int32, id *ID) []int32 {
	n := len(tests)
	if tests = b.past.tests.find(tests, id, b.last+1); len(tests) > n {
		b.last = tests[n]
	}
	if len(b.suites.all) > 0 {
		if n, ok := b.suites.byName[b.past.tests.known(id).Suite]; ok {
			tests = append(tests, ^n)
		}
	}
	return tests
}

// Wants reports whether more of a test's results are wanted. Once it says no, it always does.
func (b *PastBuilder) Wants(test int32) bool {
	if test < 0 {
		return b.suites.all[^test].wanted()
	}
	t := &b.tests[test]
	return t.samplesWanted > 0 || t.failing || t.timed && len(b.past.runs) <= recentRuns
}

// WantsBase is [PastBuilder.Wants] for the runs of the base branch that [PastBuilder.WantsRun] does not ask for.
func (b *PastBuilder) WantsBase(test int32) bool {
	return test < 0 && b.Wants(test) || test >= 0 && b.tests[test].samplesWanted > 0
}

// WantsTests reports whether any test's results are still wanted from runs of the base branch.
func (b *PastBuilder) WantsTests() bool {
	return b.open > 0 || b.timed > 0 && len(b.past.runs) <= recentRuns
}

// WantsRun reports whether a run is wanted whatever tests it holds, given its [PastRun.Back] and [Info.Whole].
func (b *PastBuilder) WantsRun(back int, whole bool) bool {
	return back <= max(recentRuns, b.past.needs.Runs) || whole && b.past.full == nil ||
		back <= metricRuns && len(b.metrics) > 0 || b.wantsFailures(back)
}

func (b *PastBuilder) wantsFailures(back int) bool {
	return b.red >= outageTests && back <= min(outageRuns, max(maxSamples/b.red, recentRuns)) && !b.past.pair
}

// Begin starts an earlier run, and says what to read of it. The builder keeps run.
func (b *PastBuilder) Begin(run *PastRun, relation Relation) Reading {
	b.finishRun()
	b.run, b.relation, b.column = run, relation, nil
	reading := Reading{Durations: b.past.needs.Durations || run.Back <= recentRuns}
	if relation != OnBase {
		return reading
	}
	if b.past.runs = append(b.past.runs, run); b.timed > 0 && len(b.past.runs) <= recentRuns {
		b.column = make([]time.Duration, b.timed)
		b.durations.byRun = append(b.durations.byRun, b.column)
	}
	if b.past.full == nil && run.Whole() {
		b.past.full = run
	}
	for key := range run.Metrics {
		delete(b.metrics, key)
	}
	reading.Missing, reading.Failures = len(b.past.runs) == 1 || b.past.full == run, b.wantsFailures(run.Back)
	return reading
}

// AddResult adds a result of the run that was begun, under a number from Match. It does not keep r.
func (b *PastBuilder) AddResult(test int32, r *Result) {
	switch {
	case test < 0:
		if b.relation <= Replaced {
			b.suites.add(^test, r)
		}
	case b.relation == OwnRun && b.tests[test].status.Red():
		b.past.own[test] = AddSample(b.past.own[test], b.run, r)
	case b.relation == OtherBranch && b.tests[test].status.Red():
		b.past.others[test] = AddSample(b.past.others[test], b.run, r)
	case b.relation <= Replaced:
		t := &b.tests[test]
		if t.timed && b.column != nil && r.Status == Passed && !r.Cached {
			b.column[t.row] = max(b.column[t.row], r.Duration)
		}
		if t.samplesWanted > 0 {
			h := &b.past.histories[test]
			n := len(h.Samples)
			if t.failing && n == 1 {
				h.Samples = slices.Grow(h.Samples, min(b.expected, int(t.samplesWanted)))
			}
			if h.Samples = AddSample(h.Samples, b.run, r); len(h.Samples) > n {
				b.touched = append(b.touched, test)
				t.unscoped = len(b.past.tests.namesakes) > 0 && r.Scope == "" && b.past.tests.ids[test].Scope != ""
			}
		}
	}
}

// Past returns the past. The builder must not be used after that.
func (b *PastBuilder) Past() Past {
	b.finishRun()
	return b.past
}
