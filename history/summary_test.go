package history_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/testgen"
)

func smallSummaries(t *testing.T) {
	usual := archive.SummaryRuns
	archive.SummaryRuns = 8
	t.Cleanup(func() { archive.SummaryRuns = usual })
}

// watched is a store that counts the parts that are read, and may hide its summaries.
type watched struct {
	history.Store
	noSummaries bool
	parts       atomic.Int32
}

func (w *watched) List(ctx context.Context) (shown []string, err error) {
	names, err := w.Store.List(ctx)
	for _, name := range names {
		if !w.noSummaries || !strings.HasSuffix(name, ".summary") {
			shown = append(shown, name)
		}
	}
	return shown, err
}

func (w *watched) Get(ctx context.Context, name string) ([]byte, error) {
	if strings.HasSuffix(name, ".part") {
		w.parts.Add(1)
	}
	return w.Store.Get(ctx, name)
}

// oddResult draws results whose names, keys and scopes often stand for each other.
func oddResult() *rapid.Generator[testdelta.Result] {
	return rapid.Custom(func(t *rapid.T) testdelta.Result {
		r := testgen.Run(rapid.SampledFrom([]string{"a", "b", "seed=1", "seed=2"}).Draw(t, "name") + " " +
			rapid.SampledFrom([]string{"passed", "passed", "skipped", "unknown", "failed: one", "failed: two"}).Draw(t, "status")).Results[0]
		r.Scope = rapid.SampledFrom([]string{"", "", "x.js", "web/x.js", "y.js"}).Draw(t, "scope")
		switch rapid.SampledFrom([]string{"", "key", "", "suite", "cached", "retried"}).Draw(t, "oddity") {
		case "key":
			r.Key = "k"
		case "suite":
			r.Name, r.Ownerless = r.Suite, rapid.Bool().Draw(t, "ownerless")
		case "cached":
			r.Cached = true
		case "retried":
			r.Retries = []testdelta.Attempt{{Status: testdelta.Failed, Message: "one"}}
		}
		return r
	})
}

// evidence returns the verdicts of a run, and the samples of its red tests.
func evidence(t *rapid.T, store history.Store, names testdelta.Names, results []testdelta.Result) (lines []string) {
	h := history.New(store)
	h.Names = names
	o := judge(t, h, &testdelta.Run{Results: append([]testdelta.Result{}, results...)})
	for _, test := range o.Tests {
		lines = append(lines, fmt.Sprint(test.ID, test.Verdict, test.Reason))
	}
	for _, history := range o.Comparisons[0].Past.Histories() {
		for _, s := range history.Samples {
			lines = append(lines, fmt.Sprint(s.Run.ID, s.Run.Commit, s.Run.Back, s.Run.Counts, s.Run.Partial, s.Run.Recorded,
				s.Status, s.Passed, s.Skipped, s.Unknown, s.Cached, len(s.Failures)))
		}
	}
	return lines
}

func TestSummariesChangeNoVerdictAndNoSample(t *testing.T) {
	smallSummaries(t)
	rapid.Check(t, func(t *rapid.T) {
		store, usual := &history.Memory{}, testgen.Run("other passed").Results
		h := history.New(store)
		for i, n := 0, rapid.IntRange(40, 60).Draw(t, "runs"); i < n; i++ {
			if i < n-32 && rapid.IntRange(0, 2).Draw(t, "changes") > 0 { // the latest runs are opened anyway
				usual = rapid.SliceOfN(oddResult(), 1, 4).Draw(t, "results")
			} else if i == n-32 && rapid.Bool().Draw(t, "the tests were away") {
				usual = testgen.Run("other passed").Results
			}
			info := testdelta.Info{ID: fmt.Sprint("r", i), Commit: fmt.Sprint("c", i/2)}
			switch rapid.IntRange(0, 12).Draw(t, "oddity") {
			case 5:
				info.ID, info.Attempt = fmt.Sprint("r", rapid.IntRange(0, i).Draw(t, "again")), i+2
			case 6:
				info.Partial = true
			case 7:
				info.Shard = testdelta.Shard{Index: 2, Total: 2}
				keep(t, h, &testdelta.Run{Info: info, Results: rapid.SliceOfN(oddResult(), 0, 2).Draw(t, "shard")})
				info.Shard.Index = 1
			}
			keep(t, h, &testdelta.Run{Info: info, Results: usual})
		}
		names := rapid.SampledFrom([]testdelta.Names{
			{}, {}, {Masks: []*regexp.Regexp{regexp.MustCompile(`seed=\d`)}},
			{Renames: []testdelta.Rename{{From: testdelta.ID{Name: "a"}, To: testdelta.ID{Name: "b"}}}},
		}).Draw(t, "names")
		for _, results := range rapid.SliceOfN(rapid.SliceOfN(oddResult(), 1, 3), 4, 4).Draw(t, "judged") {
			results[0].Status, results[0].Message = testdelta.Failed, "one"
			if d := cmp.Diff(evidence(t, &watched{Store: store, noSummaries: true}, names, results), evidence(t, store, names, results)); d != "" {
				t.Fatal(d)
			}
		}
	})
}

func TestAFirstFailureOpensFewRuns(t *testing.T) {
	smallSummaries(t)
	store := &history.Memory{}
	h := history.New(store)
	for i := range 100 {
		record(t, h, testdelta.Info{ID: fmt.Sprint("r", i)}, "a passed", "b "+map[bool]string{true: "failed", false: "passed"}[i%2 == 0])
	}
	opened := func(store history.Store, samples int) int32 {
		t.Helper()
		w, run := &watched{Store: store}, testgen.Run("a failed", "b passed")
		if got := len(before(t, history.New(w), run).Of(run.Results[0].ID).Samples); got != samples {
			t.Errorf("%d samples, want %d", got, samples)
		}
		return w.parts.Load()
	}
	merged := &history.Memory{}
	_, err := history.New(merged).Merge(t.Context(), store)
	must(t, err)
	if n := max(opened(store, 100), opened(copyOf(t, store), 100), opened(merged, 100)); n > 32 { // the first batch
		t.Errorf("%d runs were opened", n)
	}

	summaries := len(withSuffix(t, store, ".summary"))
	must(t, h.Forget(t.Context(), "r20"))
	if left := len(withSuffix(t, store, ".summary")); left != summaries-1 {
		t.Errorf("a forget left %d summaries of %d", left, summaries)
	}
	damage(t, store, withSuffix(t, store, ".summary")[0])
	if n := opened(store, 99); n != 32+7+8 {
		t.Errorf("%d runs were opened with one summary gone and one damaged", n)
	}
	prune(t, h, 2)
	_, err = history.Sync(t.Context(), merged, store)
	must(t, err)
	if left := append(withSuffix(t, store, ".summary"), withSuffix(t, merged, ".summary")...); len(left) > 0 {
		t.Errorf("a prune left %q", left)
	}
}

func TestTheSummaryThatAForgetTookIsWrittenAgain(t *testing.T) {
	smallSummaries(t)
	store := &history.Memory{}
	h := history.New(store)
	for i := range 28 {
		record(t, h, testdelta.Info{ID: fmt.Sprint("r", i)}, "a passed")
	}
	want := len(withSuffix(t, store, ".summary"))
	must(t, h.Forget(t.Context(), "r10"))
	for _, id := range []string{"next", "last"} {
		record(t, h, testdelta.Info{ID: id}, "a passed")
		if got := len(withSuffix(t, store, ".summary")); got != want {
			t.Errorf("%d summaries after the run %s, want %d", got, id, want)
		}
	}
}
