package gate

import (
	"fmt"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/internal/touched"
)

// markLostTests marks as unproven the tests that passed in the baseline, and are
// skipped or missing in a run that failed. That is what a crash often looks like,
// and a red test elsewhere does not explain it. An edit to the test's file does.
func markLostTests(run *testdelta.Run, tests, removed []*Test) {
	if run.ExitCode == 0 || run.Partial {
		return
	}
	changed, why := touched.New(run.Changed), "the change does not touch its file"
	if run.Changed == nil {
		why = "git cannot tell whether the change touches its file"
	}
	mark := func(t *Test, state string) {
		if !changed.Touches(t.ID) {
			t.decide(Unproven, fmt.Sprintf("passed in the baseline run and is now %s, the runner exited with status %d, and %s: it may have crashed",
				state, run.ExitCode, why))
		}
	}
	added := map[testdelta.ID]int{}
	for _, t := range tests {
		if NewlySkipped(t) {
			mark(t, "skipped")
		} else if t.Transition == diff.New {
			added[withoutParameters(t.ID)]++
		}
	}
	for _, t := range removed {
		// A test that now runs with other parameters was not lost.
		if id := withoutParameters(t.ID); added[id] > 0 {
			added[id]--
		} else if t.Status == testdelta.Passed {
			mark(t, "missing")
		}
	}
}

func withoutParameters(id testdelta.ID) testdelta.ID {
	if at := strings.IndexAny(id.Name, "[(/"); at > 0 {
		id.Name = id.Name[:at]
	}
	return testdelta.ID{Suite: id.Suite, Name: id.Name}
}
