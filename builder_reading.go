package testdelta

import (
	"slices"
	"time"

	"github.com/testdelta/testdelta/internal/listing"
)

// This file has the methods for a store that reads only part of each run.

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
			if t.failing && r.Scope != "" && r.Scope != b.past.tests.ids[test].Scope && listing.Fits(b.listed[test], r.Scope) {
				b.own[test] = AddSample(b.own[test], b.run, r)
			}
			if h.Samples = AddSample(h.Samples, b.run, r); len(h.Samples) > n {
				b.touched = append(b.touched, test)
				t.unscoped = len(b.past.tests.namesakes) > 0 && r.Scope == "" && b.past.tests.ids[test].Scope != ""
			}
		}
	}
}
