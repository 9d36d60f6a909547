package report

import (
	"io"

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
	p.notes(environments)
	return p.flush()
}

func (p printer) run(run *testdelta.Run) {
	counts := run.Counts()
	p.line(join(": ", join(" in ", words.Count(counts.Total, "test"), run.Env), tally(byStatus(counts))))
	var red, others []*testdelta.Result
	for _, r := range sortedResults(run) {
		if r.Status.Red() {
			red = append(red, r)
		} else {
			others = append(others, r)
		}
	}
	if len(red) > 0 {
		p.line("")
		list(p, red, maxDetailed, func(r *testdelta.Result) { p.failure(r, "") })
	}
	if len(others) > 0 {
		p.line("")
		list(p, others, maxListed, p.result)
	}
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
	e.side("current", environments, "")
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
