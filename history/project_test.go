package history_test

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/testgen"
)

// clone is a clone of depth 1 of a repository whose commits are its name and a number.
type clone struct {
	repo   string
	commit int
	marks  []uint64 // none in format 1
	name   string
	tests  string
	env    string
	full   bool
	pulled []string
}

func (c clone) at(commit int) clone {
	c.commit = commit
	return c
}

func (c clone) marked(marks ...uint64) clone {
	c.marks = marks
	return c
}

func (c clone) named(name string) clone {
	c.name = name
	return c
}

func (c clone) Pulled(context.Context) []string { return c.pulled }

func (c clone) Describe(context.Context) *testdelta.Run {
	run := testgen.Run(cmp.Or(c.tests, "a") + " failed")
	run.Repository, run.Env = c.marks, cmp.Or(c.env, "test")
	if c.repo != "" {
		run.Commit, run.Fork, run.Committed = fmt.Sprint(c.repo, c.commit), fmt.Sprint(c.repo, c.commit-1), time.Now()
		run.Parents, run.Ancestry.Complete = []string{run.Fork}, c.full
	}
	return run
}

func (c clone) open(store history.Store) *history.History {
	h := history.New(store)
	h.Project, h.Checkout = c.name, c
	return h
}

func (c clone) records(t *testing.T, store history.Store, id string) {
	t.Helper()
	run := c.Describe(t.Context())
	run.ID = id
	keep(t, c.open(store), run)
}

var (
	shop = clone{repo: "shop", marks: []uint64{1}}
	blog = clone{repo: "blog", marks: []uint64{2}}
)

func TestWhoseRunsACloneSees(t *testing.T) {
	old, oldBlog, outside := shop.marked(), blog.marked(), clone{}
	posts, oldPosts := blog, oldBlog
	posts.tests, oldPosts.tests = "post", "post"
	qualified := shop
	qualified.env = "test :: unit"
	for _, c := range []struct {
		what     string
		recorded []clone // as the runs 0, 1, …
		asker    clone
		want     string
	}{
		{"another project", []clone{shop.at(1)}, blog.at(2), ""},
		{"a gap", []clone{shop.at(1), blog.at(1)}, shop.at(9), "0"},
		{"a fork, by its parent", []clone{shop.at(1), blog.at(1)}, shop.marked(3).at(2), "0"},
		{"a fork, by a child", []clone{shop.at(1), shop.at(5)}, shop.marked(3).at(4), "0 1"},
		{"a fork with a gap, by its upstream", []clone{shop.at(1)}, shop.marked(3, 1).at(9), "0"},
		{"a new address, once seen", []clone{shop.at(1), shop.marked(3).at(2)}, shop.marked(3).at(9), "0 1"},
		{"the old address, still", []clone{shop.at(1), shop.marked(3).at(2), shop.marked(3).at(3)}, shop.at(9), "0 1 2"},
		{"two halves, once joined", []clone{shop.at(1), shop.marked(3).at(5), shop.at(6)}, shop.marked(3).at(9), "0 1 2"},
		{"no marks, but a parent", []clone{shop.at(1), blog.at(1)}, old.at(2), "0"},
		{"outside git", []clone{shop.at(1), outside}, outside, "0 1"},
		{"runs from outside git", []clone{outside, shop.at(1), outside}, shop.at(9), "0 1 2"},

		{"format 1, with a gap", []clone{old.at(1)}, shop.at(9), "0"},
		{"format 1, once used", []clone{old.at(1), shop.at(5), blog.at(1)}, shop.at(9), "0 1"},
		{"format 1, used by another", []clone{old.at(1), shop.at(5)}, blog.at(9), ""},
		{"format 1, used under a longer name", []clone{old.at(1), qualified.at(5)}, blog.at(9), ""},
		{"format 1, and a newcomer that has recorded", []clone{old.at(1), shop.at(5), blog.at(1)}, blog.at(9), "2"},
		{"format 1, after a newcomer with other tests", []clone{old.at(1), posts.at(1)}, shop.at(9), "0"},
		{"format 1, after a newcomer with the same tests", []clone{old.at(1), old.at(4), blog.at(1)}, shop.at(5), "0 1"},
		{"format 1, taken back from that newcomer", []clone{old.at(1), old.at(4), blog.at(1), shop.at(5)}, blog.at(9), "2"},
		{"format 1 of two projects, by commits", []clone{old.at(1), oldBlog.at(1), shop.at(2)}, blog.at(2), "1"},
		{"format 1 of two projects, by tests", []clone{old.at(1), oldPosts.at(1), shop.at(2)}, posts.at(9), "1"},

		{"names in one repository", []clone{shop.named("api").at(1), shop.named("web").at(1)}, shop.named("api").at(2), "0"},
		{"one name in two repositories", []clone{shop.named("x").at(1)}, blog.named("x").at(9), "0"},
		{"a new name", []clone{old.at(1), shop.at(2), blog.at(1), shop.named("x").at(5)}, shop.named("x").at(9), "0 1 3"},
		{"a name that was left out", []clone{shop.named("x").at(1)}, shop.at(9), "0"},
		{"one of two names that was left out", []clone{shop.named("x").at(1), shop.named("y").at(1)}, shop.at(9), ""},
		{"a name beside no name", []clone{shop.at(1), shop.named("x").at(2), shop.at(3)}, shop.named("x").at(4), "0 1"},
		{"no name beside a name", []clone{shop.at(1), shop.named("x").at(2), shop.at(3)}, shop.at(4), "0 2"},
		{"a name outside git", []clone{shop.at(1)}, outside.named("x"), ""},
	} {
		t.Run(c.what, func(t *testing.T) {
			store := &history.Memory{}
			for i, r := range c.recorded {
				r.records(t, store, fmt.Sprint(i))
			}
			var read []string
			past := before(t, c.asker.open(store), c.asker.Describe(t.Context()))
			for _, run := range past.Runs() {
				if read = append(read, run.ID); !strings.Contains(c.want, run.ID) {
					t.Errorf("run %s is in the past", run.ID)
				}
			}
			if len(read) == 0 && c.want != "" {
				t.Errorf("no baseline: %s", past.Origin().Why)
			}
			if c.asker.tests == "" && !strings.Contains(c.what, "same tests") { // a listing has no tests to go by
				wantIDs(t, c.asker.open(store), c.want)
			}
		})
	}
}

func TestACheckoutsOwnHistoryIsNeverSplit(t *testing.T) {
	top := t.TempDir()
	t.Chdir(top)
	for place, want := range map[string]string{
		history.DefaultFolder: "0 1", filepath.Join(t.TempDir(), history.DefaultFolder): "1", "elsewhere": "1",
	} {
		store, moved := history.Folder(place), shop.marked(3).at(9)
		shop.at(1).records(t, store, "0")
		moved.records(t, store, "1")
		wantIDs(t, moved.open(store), want)
		moved.pulled = fileNames(t, store)
		wantIDs(t, moved.open(store), "0 1")
	}
}

func TestProjectsMayHaveTheSameIDs(t *testing.T) {
	store := &history.Memory{}
	for i := range 3 {
		shop.at(i).records(t, store, fmt.Sprint(i))
		blog.at(i).records(t, store, fmt.Sprint(i))
	}
	all := history.New(store)
	wantIDs(t, imported(t, export(t, all)), "0 0 1 1 2 2")
	wantError(t, all.Forget(t.Context(), "1"), "several projects")
	must(t, shop.open(store).Forget(t.Context(), "1"))
	wantIDs(t, shop.open(store), "0 2")
	prune(t, shop.open(store), 1)
	wantIDs(t, blog.open(store), "0 1 2")
	pushed, err := blog.open(store).OfRepository(t.Context())
	must(t, err)
	wantIDs(t, history.New(copyOf(t, pushed)), "0 1 2")
	prune(t, all, 1)
	wantIDs(t, all, "2 2")
}

func TestPruneTakesOnlyWhatIsSurelyTheProjects(t *testing.T) {
	old, stranger, posts := shop.marked(), blog.at(1), blog
	stranger.full, posts.tests = true, "post"
	for _, c := range []struct {
		what     string
		recorded []clone
		asker    clone
		left     string
	}{
		{"format 1", []clone{old.at(1), old.at(3)}, shop.at(9), "1"},
		{"format 1, once used", []clone{old.at(1), old.at(3), shop.at(6)}, shop.at(9), "2"},
		{"format 1, by a full clone of another", []clone{old.at(1), old.at(3)}, stranger, "0 1"},
		{"format 1, by one with other tests", []clone{old.at(1), old.at(3), posts.at(1), posts.at(2)}, posts.at(3), "0 1 3"},
		{"outside git", []clone{shop.at(1), shop.at(2), blog.at(1), {}, {}}, clone{}, "0 1 2 4"},
		{"a new name", []clone{shop.at(1), shop.named("x").at(2)}, shop.named("x").at(3), "1"},
		{"a name beside no name", []clone{shop.at(1), shop.named("x").at(2), shop.at(3)}, shop.named("x").at(4), "0 1 2"},
	} {
		t.Run(c.what, func(t *testing.T) {
			store := &history.Memory{}
			for i, r := range c.recorded {
				r.records(t, store, fmt.Sprint(i))
			}
			_, err := c.asker.open(store).Prune(t.Context(), history.Keep{Runs: 1})
			must(t, err)
			wantIDs(t, history.New(store), c.left)
		})
	}
}
