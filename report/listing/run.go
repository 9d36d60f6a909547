package listing

import (
	"io"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// maxNotRed is how many results that are not red [Console.Run] shows.
const maxNotRed = 30

// Run writes what a run holds, without judging it: its counts, its
// failures, and then its other results. It takes one run for each environment.
func (c Console) Run(w io.Writer, environments ...*testdelta.Run) error {
	p := view.NewPrinter(w, c.All)
	for i, run := range view.SortedRuns(environments) {
		if i > 0 {
			p.Line("")
		}
		printRun(p, run)
	}
	p.Notes(view.NotesOf(environments))
	return p.Flush()
}

func printRun(p view.Printer, run *testdelta.Run) {
	counts, names := run.Counts(), view.NamesOf(func(r *testdelta.Result) *testdelta.ID { return &r.ID }, run.Results)
	p.Line(view.Join(": ", view.Join(" in ", words.Count(counts.Total, "test"), run.Env), view.ListAmounts(view.ByStatus(counts))))
	red, others := make([]*testdelta.Result, 0, counts.Red()), make([]*testdelta.Result, 0, counts.Total-counts.Red())
	for i := range run.Results {
		if r := &run.Results[i]; r.Status.Red() {
			red = append(red, r)
		} else {
			others = append(others, r)
		}
	}
	if len(red) > 0 {
		p.Line("")
		view.List(p, sortFirst(p, red, view.MaxDetailed), view.MaxDetailed, func(r *testdelta.Result) { p.Failure(names.Of(r.ID, ""), r) })
	}
	if len(others) > 0 {
		p.Line("")
		view.List(p, sortFirst(p, others, maxNotRed), maxNotRed, func(r *testdelta.Result) { printResult(p, names.Of(r.ID, ""), r) })
	}
}

// sortFirst puts the n results that sort first at the front, in order, without sorting the rest.
// It overwrites results, and only those n are valid afterwards. With p.All, it sorts them all.
func sortFirst(p view.Printer, results []*testdelta.Result, n int) []*testdelta.Result {
	if p.All || len(results) <= n {
		slices.SortFunc(results, view.CompareResults)
		return results
	}
	first := results[:n]
	slices.SortFunc(first, view.CompareResults)
	for _, r := range results[n:] {
		if view.CompareResults(r, first[n-1]) < 0 {
			at, _ := slices.BinarySearchFunc(first, r, view.CompareResults)
			copy(first[at+1:], first[at:])
			first[at] = r
		}
	}
	return results
}

func printResult(p view.Printer, name string, r *testdelta.Result) {
	switch name = p.Clip(name); {
	case r.Status != testdelta.Passed:
		p.Linef("  - %s (%s)", name, view.Join(": ", r.Status.String(), p.Clip(failtext.Headline(r.Message))))
	case len(r.Retries) > 0:
		p.Linef("  ✓ %s (on attempt %d)", name, len(r.Retries)+1)
	case r.Duration > 0:
		p.Linef("  ✓ %s (%s)", name, view.ShortDuration(r.Duration))
	default:
		p.Line("  ✓ " + name)
	}
}

// Run writes every result of a run, with the members that report.JSON gives a test but no
// verdict. It takes one run for each environment.
func (j JSON) Run(w io.Writer, environments ...*testdelta.Run) error {
	e := view.NewEncoder(w, j.OneLine)
	e.Int("schema", view.Schema)
	e.Runs("current", view.AsPastRuns(environments), "")
	e.Open("tests", '[')
	for _, run := range view.SortedRuns(environments) {
		for _, r := range view.SortedResults(run) {
			e.Open("", '{')
			e.TestID(r.ID, run.Env)
			e.Result(r)
			e.Close('}')
		}
	}
	e.Close(']')
	e.OptStrings("notes", view.NotesOf(environments))
	return e.Finish()
}
