package html

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// History writes a page of runs, which are given oldest first, with a chart of
// the pass rate of each base branch in each environment.
func (opt Options) History(w io.Writer, runs []testdelta.Summary) error {
	p := page{
		Kind: "History", Mark: "≡", Noun: "run", Title: "The history has no runs",
		Sections: []pageSection{{Name: "Runs", Hint: "Newest first", Mark: "≡", Main: true, Total: len(runs)}},
	}
	newestFirst := slices.Clone(runs)
	slices.Reverse(newestFirst)
	if len(runs) > 0 {
		p.Title, p.Lead = words.Count(len(runs), "run"), latestLine(&newestFirst[0])
	}
	if i := slices.IndexFunc(newestFirst, func(r testdelta.Summary) bool { return r.OnBase() }); i > 0 {
		p.Lead, p.Facts = latestLine(&newestFirst[i]), []string{p.Lead}
	}

	type line struct{ branch, env string }
	lines := map[line][]testdelta.Summary{}
	for _, r := range runs {
		if key := (line{branchOf(&r.Info), r.Env}); r.OnBase() {
			lines[key] = append(lines[key], r)
		}
	}
	for _, l := range slices.SortedFunc(maps.Keys(lines), func(a, b line) int {
		return cmp.Or(cmp.Compare(a.branch, b.branch), cmp.Compare(a.env, b.env))
	}) {
		p.Charts.addPassRate(view.Join(" in ", "Pass rate on "+l.branch, l.env), lines[l], "latest on "+l.branch)
	}
	return p.write(w, rowsOf(newestFirst, opt.runRow))
}

// branchOf names the branch of a run. One on the base branch may have been made on a tag, or in a merge queue.
func branchOf(run *testdelta.Info) string {
	switch {
	case run.OnBase():
		return cmp.Or(run.Base, run.Branch, "the base branch")
	case run.Dirty:
		return cmp.Or(run.Branch, "a branch") + " with edits"
	}
	return cmp.Or(run.Branch, "another branch")
}

func latestLine(r *testdelta.Summary) string {
	return "The latest on " + branchOf(&r.Info) + " is run " + view.Join(" in ", r.ID, r.Env) + ": " +
		view.Join(", with ", view.PassRate(r.Counts), view.ListAmounts(view.ByStatus(r.Counts))) + "."
}

func (opt Options) runRow(r testdelta.Summary) pageRow {
	row := opt.rowOfRun(&r.Info)
	row.Status, row.Env, row.Figure = "passed", r.Env, view.PassRate(r.Counts)
	row.Remark = view.Join("; ", r.Problem, view.ListAmounts(view.ByStatus(r.Counts)))
	if r.Counts.Red() > 0 {
		row.Status = "failed"
	} else if r.Problem != "" || r.Counts.Ran() == 0 {
		row.Status = "unknown"
	}
	return row
}

// rowOfRun returns a row that is named after a run.
func (opt Options) rowOfRun(run *testdelta.Info) pageRow {
	row := pageRow{Name: "Run " + run.ID, URL: opt.Forge.RunURL(run.ID)}
	if run.Partial {
		row.Name += " (partial)"
	}
	var recorded string
	if !run.Recorded.IsZero() {
		recorded = run.Recorded.UTC().Format("2006-01-02 15:04 MST")
	}
	row.About = view.Linked(view.Join(" · ", run.Branch, words.Commit(run.Commit), recorded), opt.Forge, run)
	return row
}

// linkedRun names a run, with links to it and to its commit.
func (opt Options) linkedRun(run *testdelta.Info) []view.Span {
	return view.Linked(runOnBranch(run), opt.Forge, run)
}
