package history_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
)

func TestFailedTests(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "1"}, "pay failed", "tax passed", "solid passed")
	record(t, h, testdelta.Info{ID: "1", Env: "mac"}, "pay passed", "tax passed", "solid passed")
	record(t, h, testdelta.Info{ID: "2"}, "pay passed", "tax failed", "solid passed")
	record(t, h, testdelta.Info{ID: "2", Attempt: 2}, "pay passed", "tax passed", "solid passed", "zone broken")
	lines, err := h.FailedTests(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, line := range lines {
		for _, s := range line.Samples {
			text := fmt.Sprint(line.Name, line.Env, " ", s.Run.ID, " ", s.Status)
			for _, f := range s.Failures {
				text += fmt.Sprint(" retried=", f.Retried)
			}
			got = append(got, text)
		}
	}
	want := []string{"pay 2 passed", "pay 1 failed retried=false", "tax 2 passed retried=true", "tax 1 passed", "zone 2 broken retried=false"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestFailedTestsLooksAtEachEnvironmentsLatestRuns(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "old", Env: "mac"}, "pay failed")
	record(t, h, testdelta.Info{ID: "old"}, "pay failed")
	for i := range 1000 {
		record(t, h, testdelta.Info{ID: fmt.Sprint(i)}, "pay passed")
	}
	if lines, err := h.FailedTests(t.Context()); err != nil || len(lines) != 1 || lines[0].Env != "mac" {
		t.Errorf("got %v and %v, want only the timeline of mac", lines, err)
	}
}
