// Package diff says how each test changed since an earlier run: its transition
// and its timing. It is a pure function of the model, and judges nothing.
package diff

import (
	"slices"
	"time"

	"github.com/testdelta/testdelta"
)

// Transition is a change of status. The empty string is none.
type Transition string

// The first four transitions are Allure 3's, with Allure's meaning.
const (
	New           Transition = "new"           // the test has no history
	Fixed         Transition = "fixed"         // it passes, and its baseline did not
	Regressed     Transition = "regressed"     // it fails, and its baseline did not
	Malfunctioned Transition = "malfunctioned" // it is broken, and its baseline was not
	Removed       Transition = "removed"       // it was in the last full run, and is not in this one
)

// Change is a result beside its history.
type Change struct {
	*testdelta.Result
	Transition Transition
	Timing     Timing

	// Record is the test's history, or nil if it is new.
	Record *testdelta.Record
	// Baseline is its latest sample that is not skipped or unknown, however far
	// back, or nil if there is none.
	Baseline *testdelta.Sample
	// Was is this result's status in Baseline. It differs from Baseline.Status
	// only where a name repeats.
	Was testdelta.Status
	// Prior is the failure in Baseline that this result continues or fixes, if any.
	Prior *testdelta.Failure
	// Usual is the duration that Timing is measured against, or zero if none is known.
	Usual time.Duration
}

// Delta is the difference between a run and its past.
type Delta struct {
	// Changes has one entry for each result of the run, in the run's order.
	Changes []Change
	// Removed holds results of the last full run, whose tests this run lacks.
	Removed []Change
	// Unreached counts, by suite, the tests that passed in the baseline run and
	// are missing because their suite crashed. They are not in Removed.
	Unreached map[string]int
}

// Compare sets each result of a run beside its history.
func Compare(run *testdelta.Run, past testdelta.Past) Delta {
	d := Delta{Changes: make([]Change, len(run.Results))}
	positions := locate(run.Results, past)
	first := make([]*Change, len(past.Records)) // the first result of each test
	namesakes := map[*testdelta.Record][]*Change{}
	for i, at := range positions {
		c := &d.Changes[i]
		if c.Result = &run.Results[i]; at < 0 || len(past.Records[at].Samples) == 0 {
			c.Transition = New
			continue
		}
		c.Record = &past.Records[at]
		c.Baseline = c.Record.Latest()
		switch {
		case first[at] == nil:
			first[at] = c
			pair([]*Change{c})
		case namesakes[c.Record] == nil:
			namesakes[c.Record] = []*Change{c, first[at]}
		default:
			namesakes[c.Record] = append(namesakes[c.Record], c)
		}
	}
	for _, results := range namesakes {
		pair(slices.Clone(results))
	}
	d.time(past, namesakes)
	d.findMissing(run, past, first)
	return d
}

// locate returns each result's position in the past's records, or -1. In a loop
// of their own the look-ups overlap, which halves their cost in a large run.
func locate(results []testdelta.Result, past testdelta.Past) []int {
	positions := make([]int, len(results))
	for i := range results {
		at, ok := past.Index[results[i].Identity()]
		if positions[i] = at; !ok {
			positions[i] = -1
		}
	}
	return positions
}

// transition is Allure's rule for a test that has history.
func transition(was, now testdelta.Status) Transition {
	switch now {
	case was:
		return ""
	case testdelta.Passed:
		return Fixed
	case testdelta.Failed:
		return Regressed
	case testdelta.Broken:
		return Malfunctioned
	}
	return ""
}
