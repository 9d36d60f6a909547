package history_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/jsonl"
	"github.com/testdelta/testdelta/internal/testgen"
)

func record(t rapid.TB, h *history.History, info testdelta.Info, results ...string) *testdelta.Run {
	t.Helper()
	run := testgen.Run(results...)
	run.Info = info
	keep(t, h, run)
	return run
}

func keep(t rapid.TB, h *history.History, run *testdelta.Run) {
	t.Helper()
	if _, err := h.Record(context.Background(), run); err != nil {
		t.Fatal(err)
	}
}

func before(t rapid.TB, h *history.History, run *testdelta.Run) testdelta.Past {
	t.Helper()
	past, err := h.Before(context.Background(), run)
	if err != nil {
		t.Fatal(err)
	}
	return past
}

func ids(t *testing.T, h *history.History) []string {
	t.Helper()
	runs, err := h.Runs(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var ids []string
	for _, run := range runs {
		ids = append(ids, run.ID)
	}
	return ids
}

func fileNames(t rapid.TB, store history.Store) []string {
	t.Helper()
	names, err := store.List(context.Background())
	must(t, err)
	slices.Sort(names)
	return names
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// judge gives a run its verdicts, and leaves them in its results.
func judge(t rapid.TB, h *history.History, run *testdelta.Run, rules ...gate.Rule) *gate.Outcome {
	t.Helper()
	g := gate.Gate{Rules: rules}
	past, err := h.Before(context.Background(), run, g.Needs())
	must(t, err)
	o, err := g.Check(run, past)
	must(t, err)
	o.KeepVerdicts()
	return o
}

func verdicts(o *gate.Outcome) map[string]gate.Verdict {
	found := map[string]gate.Verdict{}
	for _, test := range o.Tests {
		if test.Verdict != "" {
			found[strings.TrimSpace(test.Name+" "+test.Scope)] = test.Verdict
		}
	}
	return found
}

func export(t rapid.TB, h *history.History) string {
	t.Helper()
	var text strings.Builder
	must(t, jsonl.Export(context.Background(), &text, h))
	return text.String()
}

func imported(t rapid.TB, text string) *history.History {
	t.Helper()
	h := history.New(&history.Memory{})
	_, err := jsonl.Import(context.Background(), h, strings.NewReader(text), jsonl.Options{})
	must(t, err)
	return h
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

var anyOrder = cmpopts.SortSlices(func(a, b testdelta.Result) bool { return fmt.Sprintf("%#v", a) < fmt.Sprintf("%#v", b) })

// bulkyRun generates runs large enough to share rosters, with some tests coming and going.
func bulkyRun() *rapid.Generator[*testdelta.Run] {
	return rapid.Custom(func(t *rapid.T) *testdelta.Run {
		run := testgen.AnyRun().Draw(t, "run")
		from := rapid.SampledFrom([]int{0, 3, 50}).Draw(t, "from")
		for i := range rapid.SampledFrom([]int{0, 60, 64}).Draw(t, "bulk") {
			run.Results = append(run.Results, testdelta.Result{
				ID:     testdelta.ID{Suite: "bulk", Name: fmt.Sprint((from + i) / 2)},
				Status: testdelta.Passed,
				Labels: []testdelta.Label{{Name: "tag", Value: fmt.Sprint(i % 3 / 2)}},
			})
		}
		run.Partial = rapid.IntRange(0, 3).Draw(t, "partial") == 3
		return run
	})
}

func TestWhatIsStoredReadsBackEqual(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		store := &history.Memory{}
		runs := rapid.SliceOfN(bulkyRun(), 1, 3).Draw(t, "runs")
		for _, run := range runs {
			run.Attempt, run.Env, run.Parents = 1, rapid.String().Draw(t, "env"), rapid.SliceOfN(rapid.String(), 0, 2).Draw(t, "parents")
			run.Metrics = rapid.MapOfN(rapid.String(), rapid.Float64(), 0, 2).Draw(t, "metrics")
			if rapid.Bool().Draw(t, "one environment") {
				run.Env = ""
			}
			r := &run.Results[0]
			r.Name, r.Key = rapid.String().Draw(t, "name"), rapid.String().Draw(t, "key")
			r.Cached, r.Muted = rapid.Bool().Draw(t, "cached"), rapid.Bool().Draw(t, "muted")
			r.Duration = time.Duration(rapid.IntRange(0, 999).Draw(t, "µs")) * time.Microsecond
			keep(t, history.New(store), run)
		}
		for _, want := range runs {
			got, err := history.New(store).Load(t.Context(), want.ID)
			if err != nil {
				t.Fatal(err)
			}
			if d := cmp.Diff([]*testdelta.Run{want}, got, anyOrder, cmpopts.EquateEmpty()); d != "" {
				t.Fatal(d)
			}
		}
	})
}

func TestABaselineIsFoundHoweverFarBack(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "first"}, "gone failed", "off passed")
	for range 300 {
		record(t, h, testdelta.Info{}, "off skipped", "other passed")
	}
	past := before(t, h, testgen.Run("gone passed", "off failed"))
	for _, name := range []string{"gone", "off"} {
		if run := past.Of(testdelta.ID{Suite: "shop", Name: name}).Latest().Run; run.ID != "first" || run.Back != 301 {
			t.Errorf("%s: baseline %s, %d back", name, run.ID, run.Back)
		}
	}
}

func TestRecordingIsIdempotent(t *testing.T) {
	h := history.New(&history.Memory{})
	first := record(t, h, testdelta.Info{Digest: 1}, "a passed")
	red := record(t, h, testdelta.Info{Digest: 2}, "a failed")
	again := testgen.Run("a failed")
	again.Digest = 2
	if got := before(t, h, again).Baseline().ID; got != first.ID {
		t.Errorf("a run met again has the baseline %s, want %s", got, first.ID)
	}
	keep(t, h, again)
	record(t, h, testdelta.Info{Digest: 2}, "a failed", "exit! broken") // the same bytes, read another way
	record(t, h, testdelta.Info{ID: "r"}, "a passed", "b failed")
	record(t, h, testdelta.Info{ID: "r"}, "b failed", "a passed")
	if d := cmp.Diff([]string{first.ID, red.ID, "r"}, ids(t, h)); d != "" {
		t.Error(d)
	}

	other := testgen.Run("a failed")
	other.ID = "r"
	_, err := h.Record(t.Context(), other)
	wantError(t, err, "--env or --shard")
}

func TestOnlyTheFirstLinesOfAFailureAreKept(t *testing.T) {
	h := history.New(&history.Memory{})
	run := testgen.Run("a failed: " + strings.Repeat("line\n", 50))
	run.Results[0].Trace = "captured output"
	keep(t, h, run)
	got := before(t, h, testgen.Run("b passed")).Baseline().Results[0]
	if got.Trace != "" || strings.Count(got.Message, "line") != 5 {
		t.Errorf("kept %q and %q", got.Message, got.Trace)
	}
}

func TestDamageIsNamed(t *testing.T) {
	for _, pattern := range []string{"*.part", "*.names"} {
		folder := t.TempDir()
		run := testgen.Run(slices.Repeat([]string{"a passed"}, 100)...)
		keep(t, history.New(history.Folder(folder)), run)
		files, _ := filepath.Glob(filepath.Join(folder, pattern))
		if err := os.Truncate(files[0], 20); err != nil {
			t.Fatal(err)
		}
		_, err := history.New(history.Folder(folder)).Before(t.Context(), testgen.Run("a failed"))
		wantError(t, err, filepath.Base(files[0]))
	}
}

func TestAFolderKeepsItselfOutOfGit(t *testing.T) {
	own, shared := filepath.Join(t.TempDir(), "a", "b"), t.TempDir()
	if err := os.WriteFile(filepath.Join(shared, "notes.txt"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for folder, want := range map[string]string{own: "*\n", shared: ""} {
		record(t, history.New(history.Folder(folder)), testdelta.Info{}, "a passed")
		if got, _ := os.ReadFile(filepath.Join(folder, ".gitignore")); string(got) != want {
			t.Errorf("%s: .gitignore is %q, want %q", folder, got, want)
		}
	}
	_, err := history.New(history.Folder(filepath.Join(shared, "notes.txt"))).Record(t.Context(), testgen.Run("a passed"))
	wantError(t, err, "notes.txt")
}

func TestABuildFailureIsInheritedAcrossRunsThatLeftOutItsPackage(t *testing.T) {
	const broken = "(package)! broken: undefined: x"
	for suite, want := range map[string]gate.Verdict{"other": gate.Inherited, "shop": gate.Introduced} {
		h := history.New(&history.Memory{})
		record(t, h, testdelta.Info{ID: "full"}, broken)
		for _, suite := range []string{suite, "other"} {
			some := testgen.Run("a passed")
			some.Partial, some.Results[0].Suite = true, suite
			keep(t, h, some)
		}
		run := testgen.Run(broken)
		o, err := gate.Gate{}.Check(run, before(t, h, run))
		if err != nil || o.Tests[0].Verdict != want {
			t.Errorf("after a run of %s: %v, error %v", suite, o.Tests[0].Verdict, err)
		}
	}
}
