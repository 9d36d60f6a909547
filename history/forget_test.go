package history_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/testgen"
)

func wantIDs(t *testing.T, h *history.History, want string) {
	t.Helper()
	if got := strings.Join(ids(t, h), " "); got != want {
		t.Errorf("the runs are %q, want %q", got, want)
	}
}

func withSuffix(t *testing.T, store history.Store, suffix string) []string {
	t.Helper()
	return slices.DeleteFunc(fileNames(t, store), func(name string) bool { return !strings.HasSuffix(name, suffix) })
}

func TestForgetTakesEveryPieceOfARun(t *testing.T) {
	store := &history.Memory{}
	h := history.New(store)
	record(t, h, testdelta.Info{ID: "good"}, "a passed")
	want := fileNames(t, store)
	for i, info := range []testdelta.Info{{}, {Attempt: 2}, {Env: "mac", Shard: testdelta.Shard{Index: 1, Total: 2}}} {
		run := numbered(100*i, 50)
		run.Info, run.Results[0].Status = info, testdelta.Failed
		run.ID = "bad"
		keep(t, h, run)
	}
	runs, err := h.Load(t.Context(), "bad", "")
	must(t, err)
	judge(t, h, runs[0])
	must(t, h.RecordVerdicts(t.Context(), runs[0]))
	stale := copyOf(t, store)

	wantError(t, h.Forget(t.Context(), "bad", "nonesuch"), `no run "nonesuch"`)
	wantIDs(t, h, "good bad bad")
	for range 2 {
		must(t, h.Forget(t.Context(), "bad"))
	}
	late := record(t, h, testdelta.Info{ID: "bad", Env: "mac", Shard: testdelta.Shard{Index: 2, Total: 2}}, "a passed")
	if len(late.Notes) != 1 || !strings.Contains(late.Notes[0], "forgotten") {
		t.Errorf("a late shard got the notes %q", late.Notes)
	}
	if d := cmp.Diff(slices.Sorted(slices.Values(append(want, withSuffix(t, store, ".forgotten")...))), fileNames(t, store)); d != "" {
		t.Error(d)
	}

	for _, name := range fileNames(t, stale) { // as a bucket is synced
		data, err := stale.Get(t.Context(), name)
		must(t, err)
		must(t, store.Put(t.Context(), name, data))
	}
	wantIDs(t, h, "good")
}

func TestForgetLeavesTheOtherRunsAsTheyRead(t *testing.T) {
	store := copyOf(t, v1Folder)
	h := history.New(store)
	want, err := h.Load(t.Context(), "r3")
	must(t, err)
	roster := withSuffix(t, store, ".names")[0]
	must(t, h.Forget(t.Context(), "r2")) // r3 shares its list of names, and lacks two of them
	got, err := history.New(store).Load(t.Context(), "r3")
	must(t, err)
	if d := cmp.Diff(want, got, anyOrder); d != "" || slices.Contains(fileNames(t, store), roster) {
		t.Errorf("files %q: %s", fileNames(t, store), d)
	}
}

func TestAnExportCarriesAForgetThoughNoRunIsLeft(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "bad"}, "a failed")
	old := export(t, h)
	must(t, h.Forget(t.Context(), "bad"))
	wantIDs(t, imported(t, old+export(t, h)), "")
	wantIDs(t, imported(t, export(t, h)+old), "")
}

func TestAForgottenRunIsNoBaseline(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "good"}, "a passed")
	record(t, h, testdelta.Info{ID: "bad"}, "a failed")
	must(t, h.Forget(t.Context(), "bad"))
	if judge(t, h, testgen.Run("a failed")).Passed() {
		t.Error("the failure was inherited")
	}
}

func TestAPrunedRunCanBeForgotten(t *testing.T) {
	store := &history.Memory{}
	h := history.New(store)
	for _, id := range []string{"bad", "r2", "r3"} {
		run := numbered(0, 50)
		if run.ID = id; id != "bad" { // they share its list of names, and lack one
			run.Results = run.Results[1:]
		}
		keep(t, h, run)
	}
	archive, roster := history.New(copyOf(t, store)), withSuffix(t, store, ".names")[0]
	prune(t, h, 2)
	wantError(t, h.Forget(t.Context(), "nonesuch"), `no run "nonesuch"`)
	must(t, h.Forget(t.Context(), "bad"))
	if wantIDs(t, h, "r2 r3"); slices.Contains(fileNames(t, store), roster) {
		t.Error("the name that only the run held is still stored")
	}
	_, err := archive.Merge(t.Context(), store)
	must(t, err)
	wantIDs(t, archive, "r2 r3")
}

func TestAnotherProjectsPrunedRunIsNotForgotten(t *testing.T) {
	store := &history.Memory{}
	shop, blog := history.New(store), history.New(store)
	shop.Project, blog.Project = "shop", "blog"
	record(t, shop, testdelta.Info{ID: "r1"}, "a passed")
	record(t, shop, testdelta.Info{ID: "r2"}, "a passed")
	record(t, blog, testdelta.Info{ID: "r3"}, "a passed")
	prune(t, shop, 1)
	wantError(t, blog.Forget(t.Context(), "r1"), `no run "r1"`)
	must(t, shop.Forget(t.Context(), "r1"))
}

func TestForgettingTwiceIsNoErrorInAnyProject(t *testing.T) {
	h := history.New(&history.Memory{})
	for _, id := range []string{"bad", "good"} {
		record(t, h, testdelta.Info{ID: id, Repository: []uint64{7}}, "a passed")
	}
	for range 2 {
		must(t, h.Forget(t.Context(), "bad"))
	}
}
