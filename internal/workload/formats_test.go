package workload_test

import (
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/workload"
)

func TestEveryFormatReadsBack(t *testing.T) {
	run := workload.NewSuite(1200).Next()
	if c := run.Counts(); c.Failed == 0 || c.Broken == 0 || c.Skipped == 0 {
		t.Fatalf("the run lacks a status: %+v", c)
	}
	if got, want := len(workload.Formats()), len(formats.Builtin()); got != want {
		t.Errorf("%d generators for %d readers", got, want)
	}
	// Not every format tells failed from broken.
	counts := func(r *testdelta.Run) []int {
		c := r.Counts()
		return []int{c.Total, c.Passed, c.Red(), c.Skipped}
	}
	for _, format := range workload.Formats() {
		t.Run(format.Name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "report")
			if err := format.Write(path, run); err != nil {
				t.Fatal(err)
			}
			got, err := formats.Load(t.Context(), path)
			if err != nil {
				t.Fatal(err)
			}
			if d := cmp.Diff(counts(run), counts(got)); d != "" {
				t.Errorf("total, passed, red, skipped (-want +got):\n%s", d)
			}
		})
	}
}
