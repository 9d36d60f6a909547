package history_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/testgen"
)

// numbered returns a run of n passing tests, numbered from first.
func numbered(first, n int) *testdelta.Run {
	results := make([]string, n)
	for i := range results {
		results[i] = fmt.Sprintf("t%d passed", first+i)
	}
	return testgen.Run(results...)
}

func TestPruneKeepsEveryLiveTestsBaseline(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := history.New(&history.Memory{})
		var latest *testdelta.Run
		for _, run := range rapid.SliceOfN(bulkyRun(), 1, 8).Draw(t, "runs") {
			if run.Branched = rapid.IntRange(0, 3).Draw(t, "branched") == 3; !run.Branched {
				latest = run
			}
			keep(t, h, run)
		}
		if latest == nil {
			return
		}
		baselines := func() map[testdelta.ID]string {
			found := map[testdelta.ID]string{}
			next := &testdelta.Run{Results: slices.Clone(latest.Results)}
			for i := range next.Results {
				next.Results[i].Status = testdelta.Passed
			}
			past := before(t, h, next)
			for _, r := range next.Results {
				if test := past.Of(r.ID); test != nil && test.Latest() != nil {
					found[r.ID] = test.Latest().Run.ID
				}
			}
			return found
		}
		want := baselines()
		if _, err := h.Prune(t.Context(), history.Keep{Runs: rapid.IntRange(1, 3).Draw(t, "keep")}); err != nil {
			t.Fatal(err)
		}
		if d := cmp.Diff(want, baselines()); d != "" {
			t.Fatal(d)
		}
	})
}

func TestPruneByAgeFreesRosters(t *testing.T) {
	store := &history.Memory{}
	h := history.New(store)
	for i, days := range []time.Duration{30, 20, 2, 1} {
		run := numbered(i*100, 100)
		run.ID, run.Recorded = fmt.Sprint("r", i), time.Now().Add(-days*24*time.Hour)
		if _, err := h.Restore(t.Context(), run); err != nil {
			t.Fatal(err)
		}
	}
	n, err := h.Prune(t.Context(), history.Keep{Age: 7 * 24 * time.Hour})
	files, _ := store.List(t.Context())
	if d := cmp.Diff([]string{"r2", "r3"}, ids(t, h)); d != "" || n != 2 || err != nil || len(files) != 5 {
		t.Errorf("removed %d (%v), leaving %q: %s", n, err, files, d)
	}
	_, err = h.Prune(t.Context(), history.Keep{})
	wantError(t, err, "which runs to keep")
}

func TestPruneBesideWriters(t *testing.T) {
	store := &history.Memory{}
	var workers sync.WaitGroup
	for w := range 4 {
		workers.Go(func() {
			for i := range 40 {
				run := numbered((i+w)%3*100, 100) // rosters go out of use and come back
				if _, err := history.New(store).Record(t.Context(), run); err != nil {
					t.Error(err)
				}
				if _, err := history.New(store).Prune(t.Context(), history.Keep{Runs: 2}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	workers.Wait()
	for _, id := range ids(t, history.New(store)) {
		if _, err := history.New(store).Load(t.Context(), id); err != nil {
			t.Error(err)
		}
	}
}

func TestPruneKeepsTheTipThoughAnOlderCommitRanLater(t *testing.T) {
	h := history.New(&history.Memory{})
	for i, commit := range []string{"one", "two", "one"} {
		record(t, h, testdelta.Info{ID: fmt.Sprint("r", i), Commit: commit, Committed: time.Unix(1e9, 0)}, "a passed")
	}
	if _, err := h.Prune(t.Context(), history.Keep{Runs: 1}); err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff([]string{"r1"}, ids(t, h)); d != "" {
		t.Error(d)
	}
}

func TestARunKeptForOneTestDoesNotStandInForPrunedOnes(t *testing.T) {
	store := &history.Memory{}
	h := history.New(store)
	commits := []string{"c1", "c2", "c3"}
	for i, results := range [][]string{{"a failed", "s passed"}, {"a passed", "s skipped"}, {"a passed", "s skipped"}} {
		record(t, h, testdelta.Info{ID: commits[i], Commit: commits[i]}, results...)
	}
	whole, merged := history.New(copyOf(t, store)), history.New(&history.Memory{})
	prune(t, h, 1)
	for _, into := range []*history.History{whole, merged} {
		_, err := into.Merge(t.Context(), store)
		must(t, err)
	}
	for name, h := range map[string]*history.History{"pruned": h, "merged": merged, "imported": imported(t, export(t, h)), "whole": whole} {
		for i, want := range []bool{true, name == "whole", true} {
			run := testgen.Run("a failed")
			run.Info = testdelta.Info{Commit: "mine", Branched: true, Fork: commits[i]}
			run.Ancestry = testdelta.Ancestry{Commits: slices.Clone(commits[:i+1]), Complete: true}
			slices.Reverse(run.Ancestry.Commits)
			if past := before(t, h, run); (past.Baseline() != nil) != want {
				t.Errorf("%s, forked at %s: baseline %v (%s)", name, commits[i], past.Baseline(), past.Origin().Why)
			}
		}
	}
	if text := export(t, whole); strings.Contains(text, "keptAlone") {
		t.Errorf("a merge marked a run that has lost nothing: %s", text)
	}
}

func TestBranchesDoNotUseUpWhatPruneKeeps(t *testing.T) {
	h := history.New(&history.Memory{})
	for _, id := range strings.Fields("old m1 m2 m3 b1 b2 b3") {
		record(t, h, testdelta.Info{ID: id, Branched: id[0] != 'm'}, "a passed")
	}
	prune(t, h, 2)
	if d := cmp.Diff([]string{"m2", "m3", "b2", "b3"}, ids(t, h)); d != "" {
		t.Error(d)
	}
}

func TestPruneKeepsABaselineForEachBaseBranch(t *testing.T) {
	h := history.New(&history.Memory{})
	for i, base := range []string{"main", "main", "release"} {
		record(t, h, testdelta.Info{ID: fmt.Sprint("r", i), Base: base}, "a passed")
	}
	if _, err := h.Prune(t.Context(), history.Keep{Runs: 1}); err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff([]string{"r1", "r2"}, ids(t, h)); d != "" {
		t.Error(d)
	}
}

func TestARunUnderAShortNameDoesNotStandInForPrunedOnes(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{Commit: "c1", Env: "test"}, "a failed")
	for _, commit := range []string{"c2", "c3"} {
		record(t, h, testdelta.Info{Commit: commit, Env: "test :: unit"}, "a passed")
	}
	prune(t, h, 1)
	run := testgen.Run("a failed")
	run.Info = testdelta.Info{Commit: "mine", Env: "test :: unit", Branched: true, Fork: "c2"}
	run.Ancestry = testdelta.Ancestry{Commits: []string{"c2", "c1"}, Complete: true}
	if judge(t, h, run).Passed() {
		t.Error("a failure that a pruned run had fixed was inherited")
	}
}
