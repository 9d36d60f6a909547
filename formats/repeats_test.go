package formats

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta/internal/testgen"
)

func TestFoldRepeats(t *testing.T) {
	run := testgen.Run("a failed", "b passed", "a broken", "c failed", "a passed", "c skipped", "b failed")
	var got []string
	for _, r := range repeatsToRetries(run.Results, nil) {
		got = append(got, fmt.Sprint(r.Name, " ", r.Status, " ", len(r.Retries)))
	}
	if d := cmp.Diff([]string{"a passed 2", "b failed 1", "c failed 0"}, got); d != "" {
		t.Error(d)
	}
}

func TestFoldingLosesNoRedAttempt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := testgen.AnyRun().Draw(t, "run")
		reds := func() (n int) {
			for _, r := range run.Results {
				for _, a := range r.Retries {
					if a.Status.Red() {
						n++
					}
				}
			}
			return n + run.Counts().Red()
		}
		want := reds()
		if run.Results = repeatsToRetries(run.Results, nil); reds() != want {
			t.Fatalf("%d red attempts, want %d", reds(), want)
		}
	})
}

func TestOnlyAFailureThenAPassIsNoted(t *testing.T) {
	for results, want := range map[string]int{"a failed,a passed": 1, "a passed,a failed": 0, "a failed,b passed": 0} {
		run := testgen.Run(strings.Split(results, ",")...)
		if noteRepeats(run); len(run.Notes) != want {
			t.Errorf("%s: notes %q", results, run.Notes)
		}
	}
}
