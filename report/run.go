package report

import (
	"io"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
)

// maxListed is how many results that are not red RunConsole shows.
const maxListed = 30

// RunConsole writes what a run holds, without judging it: its counts, its
// failures, and then its other results. It takes one run for each environment.
func (opt Options) RunConsole(w io.Writer, environments ...*testdelta.Run) error {
	p := opt.printer(w)
	for i, run := range sortedRuns(environments) {
		if i > 0 {
			p.line("")
		}
		p.run(run)
	}
	p.notes(notesOf(environments))
	return p.flush()
}

func (p printer) run(run *testdelta.Run) {
	counts := run.Counts()
	p.line(join(": ", join(" in ", words.Count(counts.Total, "test"), run.Env), tally(byStatus(counts))))
	red, others := make([]*testdelta.Result, 0, counts.Red()), make([]*testdelta.Result, 0, counts.Total-counts.Red())
	for i := range run.Results {
		if r := &run.Results[i]; r.Status.Red() {
			red = append(red, r)
		} else {
			others = append(others, r)
		}
	}
	if len(red) > 0 {
		p.line("")
		list(p, p.leading(red, maxDetailed), maxDetailed, func(r *testdelta.Result) { p.failure(r, "") })
	}
	if len(others) > 0 {
		p.line("")
		list(p, p.leading(others, maxListed), maxListed, p.result)
	}
}

// leading puts the first n results, or all that will be shown, in their order.
func (p printer) leading(results []*testdelta.Result, n int) []*testdelta.Result {
	if p.all || len(results) <= n {
		slices.SortFunc(results, compareResults)
		return results
	}
	first := results[:n]
	slices.SortFunc(first, compareResults)
	for _, r := range results[n:] {
		if compareResults(r, first[n-1]) < 0 {
			at, _ := slices.BinarySearchFunc(first, r, compareResults)
			copy(first[at+1:], first[at:])
			first[at] = r
		}
	}
	return results
}

func (p printer) result(r *testdelta.Result) {
	name := p.clip(r.String())
	switch {
	case r.Status != testdelta.Passed:
		p.linef("  - %s (%s)", name, join(": ", r.Status.String(), p.clip(failtext.Headline(r.Message))))
	case len(r.Retries) > 0:
		p.linef("  ✓ %s (on attempt %d)", name, len(r.Retries)+1)
	case r.Duration > 0:
		p.linef("  ✓ %s (%s)", name, roughly(r.Duration))
	default:
		p.line("  ✓ " + name)
	}
}

// RunJSON writes every result of a run, in the form that [Options.JSON] gives
// them but with no judgement. It takes one run for each environment.
func (opt Options) RunJSON(w io.Writer, environments ...*testdelta.Run) error {
	e := opt.document(w)
	e.int("schema", schema)
	e.side("current", overviews(environments), "")
	e.open("tests", '[')
	for _, run := range sortedRuns(environments) {
		for _, r := range sortedResults(run) {
			e.open("", '{')
			e.name(r.ID, run.Env)
			e.result(r)
			e.close('}')
		}
	}
	e.close(']')
	e.texts("notes", notesOf(environments))
	return e.finish()
}
