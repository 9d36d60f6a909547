package report

import (
	"io"
	"strconv"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
)

// maxRuns is how many of the latest runs HistoryConsole shows.
const maxRuns = 50

// HistoryConsole writes a table of runs, which are given oldest first.
func (opt Options) HistoryConsole(w io.Writer, runs []testdelta.Summary) error {
	p := opt.printer(w)
	if len(runs) == 0 {
		p.line("The history has no runs.")
		return p.flush()
	}
	if older := len(runs) - maxRuns; older > 0 && !opt.All {
		p.linef("… %s; --all lists them", words.Count(older, "earlier run"))
		runs = runs[older:]
	}
	rows := [][]string{{"run", "recorded (UTC)", "about", "tests", "red", "pass rate"}}
	for _, r := range runs {
		about := join(" ", r.Env, r.Branch, words.Commit(r.Commit))
		if r.Partial {
			about = join(" ", about, "(partial)")
		}
		rows = append(rows, []string{
			r.ID, r.Recorded.UTC().Format(time.DateTime), about,
			strconv.Itoa(r.Counts.Total), strconv.Itoa(r.Counts.Red()), passRate(r.Counts),
		})
	}
	p.table("", 3, rows)
	for _, r := range runs {
		if r.Problem != "" {
			p.linef("Problem with run %s: %s", r.ID, r.Problem)
		}
	}
	return p.flush()
}

// HistoryJSON writes runs, in the order given, as one JSON document.
func (opt Options) HistoryJSON(w io.Writer, runs []testdelta.Summary) error {
	e := opt.document(w)
	e.int("schema", schema)
	e.open("runs", '[')
	for _, r := range runs {
		e.open("", '{')
		e.stored(&r.Info, r.Counts)
		e.text("problem", r.Problem)
		e.close('}')
	}
	e.close(']')
	return e.finish()
}

// RecordedConsole says that a run was added to a history, or was there already.
func (opt Options) RecordedConsole(w io.Writer, run *testdelta.Run, added bool) error {
	p, counts := opt.printer(w), run.Counts()
	did := "Already recorded"
	if added {
		did = "Recorded"
	}
	p.line(join(": ", did+" run "+join(" in ", run.ID, run.Env), tally(byStatus(counts))))
	p.notes(notesOf([]*testdelta.Run{run}))
	return p.flush()
}

// RecordedJSON is [Options.RecordedConsole] as a JSON document.
func (opt Options) RecordedJSON(w io.Writer, run *testdelta.Run, added bool) error {
	e := opt.document(w)
	e.int("schema", schema)
	e.bool("added", added)
	e.open("current", '{')
	e.stored(&run.Info, run.Counts())
	e.close('}')
	e.texts("notes", run.Notes)
	return e.finish()
}

func (e *encoder) stored(info *testdelta.Info, counts testdelta.Counts) {
	e.origin(info)
	e.text("env", info.Env)
	if !info.Recorded.IsZero() {
		e.string("recorded", info.Recorded.UTC().Format(time.RFC3339))
	}
	e.counts(counts)
}
