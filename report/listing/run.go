package listing

import (
	"io"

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
		view.List(p, view.SortFirst(red, p.Limit(view.MaxDetailed), view.CompareResults), view.MaxDetailed, func(r *testdelta.Result) { p.Failure(names.Of(r.ID, ""), r) })
	}
	if len(others) > 0 {
		p.Line("")
		view.List(p, view.SortFirst(others, p.Limit(maxNotRed), view.CompareResults), maxNotRed, func(r *testdelta.Result) { printResult(p, names.Of(r.ID, ""), r) })
	}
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
