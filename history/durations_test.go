package history_test

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/timed"
	"github.com/testdelta/testdelta/internal/workload"
)

func TestBeforeLoadsTheDurationsThatPastOfHas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runs := rapid.SliceOfN(bulkyRun(), 3, 6).Draw(t, "runs")
		for _, run := range runs {
			step := rapid.IntRange(1, 200).Draw(t, "step")
			for i := range run.Results {
				r := &run.Results[i]
				r.Duration, r.Cached = time.Duration((i+1)*step%150)*time.Millisecond, (i+step)%11 == 0
			}
		}
		h := history.New(&history.Memory{})
		for _, run := range slices.Backward(runs[1:]) {
			keep(t, h, run)
		}
		full, loaded := testdelta.PastOf(runs[1:]...), before(t, h, runs[0])
		for _, r := range runs[0].Results {
			want := full.Of(r.ID)
			if want == nil || r.Status != testdelta.Passed || r.Cached || r.Duration == 0 || !timed.Worth(r.Duration, want.AppendDurations(nil)[0]) {
				continue
			}
			if d := cmp.Diff(want.AppendDurations(nil), loaded.Of(r.ID).AppendDurations(nil)); d != "" {
				t.Fatal(r.ID, d)
			}
		}
	})
}

func TestOnlyRecentDurationsOfLongTestsAreLoaded(t *testing.T) {
	long, short := testdelta.ID{Name: "long"}, testdelta.ID{Name: "short"}
	run := func(d time.Duration) *testdelta.Run {
		return &testdelta.Run{Results: []testdelta.Result{
			{ID: long, Status: testdelta.Passed, Duration: d},
			{ID: short, Status: testdelta.Passed, Duration: time.Millisecond},
		}}
	}
	h := history.New(&history.Memory{})
	var durations []time.Duration
	for d := time.Second; len(durations) < timed.Runs+3; d += time.Second {
		keep(t, h, run(d))
		durations = slices.Insert(durations, 0, d)
	}
	past := before(t, h, run(time.Hour))
	if d := cmp.Diff(durations[:timed.Runs], past.Of(long).AppendDurations(nil)); d != "" {
		t.Error(d)
	}
	if got := past.Of(short).AppendDurations(nil); got != nil {
		t.Errorf("the short test has durations %v", got)
	}
}

// BenchmarkBefore draws the past of 10,000 tests from files that are already decoded.
func BenchmarkBefore(b *testing.B) {
	h, suite := history.New(&history.Memory{}), workload.NewSuite(10_000)
	for range timed.Runs {
		keep(b, h, suite.Next())
	}
	run := suite.Next()
	for b.Loop() {
		before(b, h, run)
	}
}
