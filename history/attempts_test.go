package history_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/testgen"
)

var pay = testdelta.ID{Suite: "shop", Name: "pay"}

func wantSamples(t *testing.T, what string, samples []testdelta.Sample, want ...string) {
	t.Helper()
	var got []string
	for _, s := range samples {
		got = append(got, fmt.Sprintf("%s.%d %s", s.Run.ID, s.Run.Attempt, s.Status))
	}
	if d := cmp.Diff(want, got); d != "" {
		t.Errorf("%s: %s", what, d)
	}
}

func TestEachAttemptIsASample(t *testing.T) {
	h := history.New(&history.Memory{})
	for attempt, status := range []string{"failed", "broken", "passed"} {
		for index, other := range []string{"skipped", status} {
			info := testdelta.Info{ID: "r", Attempt: attempt + 1, Shard: testdelta.Shard{Index: index + 1, Total: 2}}
			record(t, h, info, "pay "+other)
		}
	}
	wantSamples(t, "the base's", before(t, h, testgen.Run("pay failed")).Of(pay).Samples, "r.3 passed", "r.2 broken", "r.1 failed")
}

func TestOwnAttemptsComeNewestFirstWhicheverShardRanAgain(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "base"}, "pay passed")
	for _, part := range [][2]int{{1, 1}, {2, 1}, {1, 2}, {1, 3}} {
		info := shard(part[0], part[1])
		info.Branch, info.Branched, info.Base = "topic", true, "main"
		record(t, h, info, "pay failed")
	}
	run := testgen.Run("pay failed")
	run.Branch, run.Branched, run.Base = "topic", true, "main"
	wantSamples(t, "its own", before(t, h, run).OwnRuns(pay), "r.3 failed", "r.2 failed", "r.1 failed")
}

func TestOwnRunsAndOtherBranchesStayApart(t *testing.T) {
	h := history.New(&history.Memory{})
	on := func(branch, id string, attempt int, commits ...uint32) testdelta.Info {
		return testdelta.Info{ID: id, Attempt: attempt, Base: "main", Branch: branch, Branched: true, Fork: "c1", OwnCommits: commits}
	}
	record(t, h, testdelta.Info{ID: "base", Commit: "c1", Base: "main"}, "pay passed")
	record(t, h, on("other", "theirs", 1, 7), "pay failed")
	record(t, h, on("other", "theirs", 2, 7), "pay passed")
	record(t, h, on("below", "related", 1, 1), "pay failed")
	record(t, h, on("topic", "earlier", 3, 1, 2), "pay passed")
	record(t, h, on("topic", "r", 1, 1, 2), "pay broken")
	record(t, h, on("topic", "r", 2, 1, 2), "pay failed")
	loaded, err := h.Load(t.Context(), "r")
	must(t, err)
	again := testgen.Run("pay failed")
	again.Info = on("topic", "r", 2, 1, 2)
	for name, run := range map[string]*testdelta.Run{"loaded": loaded[0], "read again": again} {
		past := before(t, h, run)
		wantSamples(t, name+", the base's", past.Of(pay).Samples, "base.1 passed")
		wantSamples(t, name+", its own", past.OwnRuns(pay), "r.1 broken", "earlier.3 passed")
		wantSamples(t, name+", others'", past.OtherBranches(pay), "theirs.2 passed", "theirs.1 failed")
	}
}

func TestConflictingRunsGiveNoSamples(t *testing.T) {
	h := history.New(&history.Memory{})
	for i := range 60 {
		for _, status := range []string{"passed", "failed"}[:1+i%2] {
			run := testgen.Run("pay " + status)
			run.ID, run.Recorded = fmt.Sprint(i), time.Unix(int64(1e9+i), int64(status[0])*1000)
			run.Commit = fmt.Sprint("c", i)
			_, err := h.Restore(t.Context(), run)
			must(t, err)
		}
	}
	run := testgen.Run("pay passed")
	runs := before(t, h, run).Runs()
	if len(runs) < 24 || runs[0].ID != "58" || runs[23].ID != "12" || runs[23].Back != 24 {
		t.Errorf("got %d runs, from %s", len(runs), runs[0].ID)
	}
	run = testgen.Run("pay failed")
	run.Commit = "c59"
	wantSamples(t, "its own", before(t, h, run).OwnRuns(pay))
}

func TestTheBaselineAndTheLastFullRunAreReadWhole(t *testing.T) {
	h := history.New(&history.Memory{})
	for i := range 80 {
		run := testgen.Run("pay passed", "gone passed")
		run.ID, run.Partial, run.Config, run.Results[1].Duration = fmt.Sprint(i), i > 1, fmt.Sprint("# ", i), time.Second
		keep(t, h, run)
	}
	past := before(t, h, testgen.Run("pay passed"))
	for id, run := range map[string]*testdelta.PastRun{"79": past.Baseline(), "1": past.Full()} {
		if run == nil || run.ID != id || run.Config != "# "+id || run.Duration != time.Second || len(run.Results) != 1 {
			t.Errorf("run %s is %+v", id, run)
		}
	}
}

func TestARetriedTestIsReadInEveryRun(t *testing.T) {
	h := history.New(&history.Memory{})
	keep(t, h, withExtras(0))
	keep(t, h, withExtras(1, "pay failed"))
	for i := range 80 {
		keep(t, h, withExtras(i+2))
	}
	run := withExtras(99, "pay passed")
	run.Results[40].Retries = []testdelta.Attempt{{Status: testdelta.Failed}}
	if before(t, h, run).Of(pay) == nil {
		t.Error("its old failure was not read")
	}
}

func TestABranchNeedsABaseOrAFork(t *testing.T) {
	h, run := history.New(&history.Memory{}), testgen.Run("pay passed")
	run.Branched = true
	_, err := h.Before(t.Context(), run)
	wantError(t, err, "--base-branch")
}

func TestAnOutageIsSeenInAHistory(t *testing.T) {
	h := history.New(&history.Memory{})
	var runs []*testdelta.Run
	for i, letter := range "..F..F..F" {
		run := withExtras(i, "a passed", "b passed") // two are extras, whose slots differ from run to run
		for j := 38; j < 42 && letter == 'F'; j++ {
			run.Results[j].Status, run.Results[j].Message = testdelta.Broken, "the database refused the connection"
		}
		if runs = append([]*testdelta.Run{run}, runs...); i < 8 {
			keep(t, h, run)
		}
	}
	next := func(past testdelta.Past) (all [][]testdelta.Status) {
		for _, run := range past.Runs() {
			var statuses []testdelta.Status
			for _, f := range run.Failures {
				statuses = append(statuses, f.Next)
			}
			all = append(all, statuses)
		}
		return all
	}
	if d := cmp.Diff(next(testdelta.PastOf(runs[1:]...)), next(before(t, h, runs[0]))); d != "" {
		t.Error(d)
	}
	if failures := before(t, h, testgen.Run("a failed")).Runs()[2].Failures; failures != nil {
		t.Errorf("one red test is no outage, but other tests' failures were read: %v", failures)
	}
}
