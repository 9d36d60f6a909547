package history_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
)

// A survey keeps plain passes in a form of its own, so compare it with timelines that do not.
func TestSurveyHasTheTimelinesOfFailedTests(t *testing.T) {
	result := rapid.Custom(func(t *rapid.T) testdelta.Result {
		r := testdelta.Result{
			ID:     testdelta.ID{Suite: "shop", Name: rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "name")},
			Status: rapid.SampledFrom([]testdelta.Status{testdelta.Passed, testdelta.Passed, testdelta.Failed, testdelta.Skipped}).Draw(t, "status"),
		}
		switch rapid.IntRange(0, 6).Draw(t, "extra") {
		case 5:
			r.Cached = true
		case 6:
			r.Retries = []testdelta.Attempt{{Status: testdelta.Failed}}
		}
		return r
	})
	rapid.Check(t, func(t *rapid.T) {
		h := history.New(new(history.Memory))
		into := h.Restorer()
		for i := range rapid.SampledFrom([]int{1, 3, 8, 8, 66}).Draw(t, "runs") {
			info := testdelta.Info{ID: fmt.Sprint(i), Branched: i > 0 && rapid.Bool().Draw(t, "branched")}
			for attempt := range rapid.IntRange(1, 2).Draw(t, "attempts") {
				info.Attempt, info.Recorded = attempt+1, time.Unix(int64(1e9+10*i+attempt), 0)
				if _, err := into.Restore(t.Context(), &testdelta.Run{Info: info, Results: rapid.SliceOfN(result, 1, 4).Draw(t, "results")}); err != nil {
					t.Fatal(err)
				}
			}
		}
		surveys, err := h.Survey(t.Context(), history.Scope{})
		if err != nil {
			t.Fatal(err)
		}
		want, err := h.FailedTests(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		describe := func(line *testdelta.Timeline) (samples []string) {
			for _, s := range line.Samples {
				samples = append(samples, fmt.Sprint(s.Run.ID, " ", s.Status, s.Passed, s.Skipped, s.Cached, s.RedBefore, len(s.Failures)))
			}
			return samples
		}
		for line := range surveys[0].Failed {
			at := slices.IndexFunc(want, func(other *testdelta.Timeline) bool { return other.ID == line.ID })
			if at < 0 {
				t.Fatalf("%s never failed", line)
			}
			if d := cmp.Diff(describe(want[at]), describe(line)); d != "" {
				t.Fatalf("%s:\n%s", line, d)
			}
			want = slices.Delete(want, at, at+1)
		}
		if len(want) > 0 {
			t.Fatalf("the survey lacks %s", want[0])
		}
	})
}
