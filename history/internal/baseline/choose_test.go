package baseline_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/history/internal/baseline"
	"github.com/testdelta/testdelta/internal/testgen"
)

func second(n string) time.Time {
	s, _ := strconv.ParseFloat(n, 64)
	return time.Unix(1e9, int64(s*1e9))
}

// runOf reads a run such as "id=a commit=c2 parents=c1 dirty". It is on the base branch main unless it says otherwise.
func runOf(text string) *testdelta.Run {
	run := testgen.Run("a passed")
	run.Base = "main"
	for field := range strings.FieldsSeq(text) {
		key, value, _ := strings.Cut(field, "=")
		list := strings.Split(value, ",")
		map[string]func(){
			"id":        func() { run.ID = value },
			"commit":    func() { run.Commit = value },
			"parents":   func() { run.Parents = list },
			"base":      func() { run.Base = value },
			"branch":    func() { run.Branch, run.Branched = value, true },
			"request":   func() { run.Request, run.Branched = value, true },
			"fork":      func() { run.Fork = value },
			"ancestry":  func() { run.Ancestry.Commits = list },
			"complete":  func() { run.Ancestry.Complete = true },
			"made":      func() { run.Ancestry.Made = second(value) },
			"committed": func() { run.Committed = second(value) },
			"recorded":  func() { run.Recorded = second(value) },
			"dirty":     func() { run.Dirty = true },
			"imported":  func() { run.Imported = true },
			"alone":     func() { run.KeptAlone = true },
			"own":       func() { run.OwnCommits = []uint32{1} },
		}[key]()
	}
	return run
}

// chosen is a choice, with runs given by their ids.
type chosen struct{ runs, own, others, why, untested string }

// choose stores some runs, ten seconds apart from second 10, and chooses among them.
// A stored run begins with its id.
func choose(t *testing.T, stored []string, judged string) chosen {
	t.Helper()
	store, infos := &history.Memory{}, map[string]*testdelta.Info{}
	for i, text := range stored {
		run := runOf(fmt.Sprintf("recorded=%d id=%s", 10*(i+1), text))
		if _, err := history.New(store).Restore(t.Context(), run); err != nil {
			t.Fatal(err)
		}
		infos[archive.LongTag(run.ID)] = &run.Info
	}
	ids := func(x archive.Index) (list string) {
		for _, e := range x {
			list += " " + infos[e.Run()].ID
		}
		return strings.TrimSpace(list)
	}
	var got chosen
	a, run := archive.New(store), runOf(judged)
	err := a.WithIndex(t.Context(), func(x archive.Index) error {
		c, err := baseline.Choose(t.Context(), a, x, run, run.ID)
		if err != nil {
			return err
		}
		if got = (chosen{runs: ids(c.Runs), own: ids(c.Own), others: ids(c.Others)}); c.Pruned {
			got.runs += "pruned"
		} else if len(c.Runs) > 0 {
			first := infos[c.Runs[0].Run()]
			got.why, got.untested = c.Why(first), strings.Join(c.Untested(first), " ")
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestCandidates(t *testing.T) {
	const chain = "a commit=c1; b commit=c2 parents=c1; c commit=c3 parents=c2"
	for _, c := range []struct{ name, stored, run, want string }{
		{"ancestors, nearest first", chain, "commit=c4 ancestry=c3,c2,c1 complete", "c b a"},
		{"only ancestors", chain, "commit=x ancestry=c2 complete", "b"},
		{"the first commit has none", chain, "commit=x complete", ""},
		{"a commit's latest run first", "a commit=c1; b commit=c1", "commit=c2 ancestry=c1 complete", "b a"},
		{"by the fork and stored parents", chain, "commit=x branch=t fork=c2", "b a"},
		{"by the first parent", chain, "commit=x parents=c2,c3 committed=0", "b a"},
		{"past the commits that git knows", "b commit=c2 parents=c1; a commit=c1", "commit=x ancestry=c3,c2", "b a"},
		{"by a parent that only an earlier run names", "b commit=c2 parents=c1; c commit=c2; a commit=c1", "commit=x fork=c2", "c b a"},
		{"by a parent that only a later run names", "c commit=c2; b commit=c2 parents=c1; a commit=c1", "commit=x fork=c2", "b c a"},
		{"parents that go in a circle", "a commit=c1 parents=c2; b commit=c2 parents=c1", "commit=x fork=c2", "b a"},
		{"edits are a child of their commit", chain, "commit=c2 parents=c1 dirty", "b a"},
		{"no run with edits", "a commit=c1; b commit=c1 dirty", "commit=c2 fork=c1", "a"},
		{"no run of the same id", "a commit=c1; r commit=c2 parents=c1", "id=r commit=c3 fork=c2", "a"},
		{"no run of the same pull request", "a commit=c1; b commit=c2 parents=c1 request=7", "commit=c3 request=7 fork=c2", "a"},
		{"a run of another pull request", "a commit=c1; b commit=c2 parents=c1 request=8", "commit=c3 request=7 fork=c2", "b a"},

		{"outside git, earlier runs", "a; b; c", "", "c b a"},
		{"none after the run itself", "a; r; c", "id=r", "a"},
		{"none if the run itself is the first", "r; c", "id=r", ""},
		{"none after a run of the same commit", "a; b commit=c2; c", "commit=c2", "a"},
		{"none of a branch", "a; b branch=t; c dirty", "", "a"},
		{"none of another base branch", "a; b base=release; c base=", "", "c a"},
		{"any base branch, if the run names none", "a; b base=release", "base=", "b a"},
		{"none after the commit was made", "a; b; c", "commit=x committed=19", "a"},
		{"those in the second in which it was made", "a; b; c", "commit=x committed=19.5", "b a"},
		{"none after the fork was made", "a; b; c", "commit=x branch=t fork=f made=15 committed=40", "a"},
		{"edits may be later than their commit", "a; b", "commit=x committed=5 dirty", "b a"},
		{"none after the oldest ancestor", "a; b commit=c1; c; d commit=c2 parents=c1", "commit=x fork=c2", "d b a"},
		{"an ancestor only once", "b commit=c2 parents=c1; a commit=c1", "commit=x fork=c2", "b a"},
		{"no descendant of the fork", "a commit=c1; b commit=c3 parents=c2; c commit=c4 parents=c3", "commit=x branch=t fork=c2", "a"},

		{"imported runs last", "a commit=c1; i imported; j imported", "commit=c2 fork=c1", "a j i"},
		{"an imported ancestor last, and once", "a commit=c1; i imported commit=c2 parents=c1", "commit=x fork=c2", "a i"},
		{"no imported run of the same commit", "i imported commit=c1; j imported commit=c2", "commit=c2 complete", "i"},
		{"for an imported run, earlier ones", "i imported; r imported; j imported", "id=r imported recorded=20", "i"},

		{"the fork by the branch's runs", chain + "; t commit=t1 parents=c2 branch=t", "commit=t2 parents=t1 branch=t", "b a"},
		{"the fork that a branch's run names", chain + "; t commit=t2 parents=t1 fork=c1 branch=t", "commit=t3 parents=t2 branch=t", "a"},
		{"the latest fork of a merge", chain + "; t commit=t1 parents=c1 branch=t", "commit=t2 parents=t1,c3 branch=t", "c b a"},
		{"the latest fork, whichever parent", chain, "commit=t2 parents=c1,c2 branch=t", "b a"},
		{"a fork that ran on a branch first", "a commit=c1; t commit=c2 parents=c1 branch=u; b commit=c2 parents=c1", "commit=x parents=c2 branch=t", "b t a"},
		{"a fork that ran on a branch later", "a commit=c1; b commit=c2 parents=c1; t commit=c2 parents=c1 branch=u", "commit=x parents=c2 branch=t", "t b a"},
		{"an old commit that ran again is no later fork", chain + "; d commit=c1", "commit=x parents=c1,c2 branch=t", "b d a"},
		{"the branch's own commits are no fork", chain + "; t commit=t1 branch=t", "commit=t2 parents=t1 ancestry=t1 branch=t committed=15", "a"},

		{"a run that was kept alone, for its own commit", "a commit=c1 alone; c commit=c3 parents=c2", "commit=x branch=t fork=c1", "a"},
		{"but not for a later one", "a commit=c1 alone; c commit=c3 parents=c2", "commit=x branch=t fork=c2 ancestry=c2,c1", "pruned"},
		{"nor by time", "a commit=c1 alone; c commit=c3 parents=c2", "commit=x branch=t fork=c2", "pruned"},
		{"unless nothing follows it", "a commit=c1 alone; t branch=u", "commit=x branch=t fork=c2 ancestry=c2,c1", "a"},
	} {
		if got := choose(t, strings.Split(c.stored, "; "), c.run); got.runs != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got.runs, c.want)
		}
	}
}

func TestOwnRunsAndOtherBranches(t *testing.T) {
	stored := []string{
		"a commit=c1", "none", "t1 commit=t1 branch=t", "u commit=u1 branch=u", "edit commit=t2 branch=t dirty", "r commit=t2 branch=t",
		"pull commit=t2 request=7", "c2 commit=c2", "c2edit commit=c2 dirty", "detached commit=d branch=", "merged commit=c1 branch=old",
	}
	for run, want := range map[string][2]string{
		"commit=t2 branch=t fork=c1 own":       {"pull r t1", "detached u"},
		"commit=t2 branch=t fork=c1":           {"pull r t1", ""},
		"commit=t2 branch=t fork=c1 own id=r":  {"r t1", "detached u"},
		"commit=t2 branch=t fork=c1 own dirty": {"pull r edit t1", "detached pull u"},
		"commit=t3 branch=t fork=t1 complete":  {"r", ""},
		"commit=x branch= fork=c1 own":         {"", "pull r u t1"},
		"commit=x branch=main fork=c1":         {"", ""},
		"commit=c2 fork=c1 own":                {"c2", ""},
		"commit=c2 fork=c2 dirty":              {"c2edit", ""},
		"":                                     {"", ""},
		"id=a":                                 {"a", ""},
		"id=a commit=t2":                       {"a", ""},
	} {
		if got := choose(t, stored, run); got.own != want[0] || got.others != want[1] {
			t.Errorf("%s: got %q and %q, want %q", run, got.own, got.others, want)
		}
	}
	var many []string
	for i := range 20 {
		many = append(many, fmt.Sprint("t", i, " branch=t"))
	}
	if own := strings.Fields(choose(t, many, "branch=t").own); len(own) != 12 || !slices.Contains(own, "t19") {
		t.Errorf("of twenty runs, got %q, want the latest twelve", own)
	}
}

func TestWhyAndUntested(t *testing.T) {
	for _, c := range [][4]string{
		{"a commit=c1", "commit=c2 fork=c1", "the parent commit", ""},
		{"a commit=c1", "commit=c3 fork=c2 ancestry=c2,c1", "2 commits back", "c2"},
		{"a commit=c1", "commit=c1 fork=c1 dirty", "the commit that this work tree changes", ""},
		{"a commit=c1", "commit=c2 fork=c2 ancestry=c2,c1 dirty", "1 commit back", "c2"},
		{"a commit=c1", "commit=x branch=t fork=c1", "the commit where this change left main", ""},
		{"a commit=c1", "commit=x branch=t fork=c3 ancestry=c3,c2,c1", "2 commits before the one where", "c3 c2"},
		{"a commit=c1", "commit=x branch=t fork=c3", "the latest run of main from before", "c3"},
		{"a commit=c1", "commit=x branch=t parents=t1 ancestry=t1", "the latest run of main from before", ""},
		{"a", "commit=x branch=t fork=c3", "the latest run of main from before", ""},
		{"a", "", "the latest earlier run", ""},
		{"a imported", "commit=x fork=c1", "the latest imported run", ""},
	} {
		if got := choose(t, []string{c[0]}, c[1]); !strings.HasPrefix(got.why, c[2]) || got.untested != c[3] {
			t.Errorf("%s: got %q and %q, want %q", c[1], got.why, got.untested, c[2:])
		}
	}
}

func TestOnlyABranchThatSharesNoCommitIsUnrelated(t *testing.T) {
	run := runOf("branch=t fork=c1")
	run.OwnCommits = []uint32{1, 2}
	c, err := baseline.Choose(t.Context(), nil, nil, run, "")
	if err != nil {
		t.Fatal(err)
	}
	for i, other := range []testdelta.Info{
		{Base: "main", Branch: "u", OwnCommits: []uint32{3}}, // the only one
		{Base: "main", Branch: "u", OwnCommits: []uint32{3, 2}},
		{Base: "main", Branch: "u"},
		{Base: "main", Branch: "t", OwnCommits: []uint32{3}},
		{Base: "t", Branch: "u", OwnCommits: []uint32{3}},
	} {
		if got := c.Unrelated(&other); got != (i == 0) {
			t.Errorf("%+v: got %t", other, got)
		}
	}
}
