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

// Change is a result with its history.
type Change struct {
	*testdelta.Result
	Transition Transition
	Timing     Timing

	// History is the test's history, or nil if it is new.
	History *testdelta.TestHistory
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
	// Stopped counts, by suite, the tests that passed in the baseline run and are
	// missing because their suite crashed.
	Stopped map[string]int
	// Unreached holds those tests, and the ones that a crash has kept from running
	// since it began. They are not in Removed.
	Unreached []Change
}

// Compare compares each result of a run with its history.
func Compare(run *testdelta.Run, past testdelta.Past) Delta {
	d, histories := Delta{Changes: make([]Change, len(run.Results))}, past.Histories()
	first := make([]int32, len(histories)) // the position of each test's first result, plus one
	namesakes := map[*testdelta.TestHistory][]*Change{}
	for i, at := range past.Locate(run.Results) {
		c := &d.Changes[i]
		c.Result = &run.Results[i]
		if at >= 0 && first[at] == 0 {
			first[at] = int32(i + 1)
		}
		if at < 0 || len(histories[at].Samples) == 0 {
			c.Transition = New
			continue
		}
		c.History = &histories[at]
		c.Baseline = c.History.Latest()
		switch namesake := &d.Changes[first[at]-1]; {
		case namesake == c:
			pair([]*Change{c})
		case namesakes[c.History] == nil:
			namesakes[c.History] = []*Change{c, namesake}
		default:
			namesakes[c.History] = append(namesakes[c.History], c)
		}
	}
	for _, results := range namesakes {
		pair(slices.Clone(results))
	}
	d.time(past, namesakes)
	d.findMissing(run, past, first)
	return d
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
