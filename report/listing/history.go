package listing

import (
	"io"
	"strconv"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// maxRuns is how many of the latest runs [Console.History] shows.
const maxRuns = 50

// History writes a table of runs, which are given oldest first.
func (c Console) History(w io.Writer, runs []testdelta.Summary) error {
	p := view.NewPrinter(w, c.All)
	if len(runs) == 0 {
		p.Line("The history has no runs.")
		return p.Flush()
	}
	if older := len(runs) - maxRuns; older > 0 && !c.All {
		p.Linef("… %s; --all lists them", words.Count(older, "earlier run"))
		runs = runs[older:]
	}
	rows := [][]string{{"run", "recorded (UTC)", "about", "tests", "red", "pass rate"}}
	for _, r := range runs {
		about := view.Join(" ", r.Env, r.Branch, words.Commit(r.Commit))
		if r.Partial {
			about = view.Join(" ", about, "(partial)")
		}
		rows = append(rows, []string{
			r.ID, r.Recorded.UTC().Format(time.DateTime), about,
			strconv.Itoa(r.Counts.Total), strconv.Itoa(r.Counts.Red()), view.PassRate(r.Counts),
		})
	}
	p.Table("", 3, rows)
	for _, r := range runs {
		if r.Problem != "" {
			p.Linef("Problem with run %s: %s", r.ID, r.Problem)
		}
	}
	return p.Flush()
}

// History writes runs, in the order given, as one JSON document.
func (j JSON) History(w io.Writer, runs []testdelta.Summary) error {
	e := view.NewEncoder(w, j.OneLine)
	e.Int("schema", view.Schema)
	e.Open("runs", '[')
	for _, r := range runs {
		e.Open("", '{')
		e.StoredRun(&r.Info, r.Counts)
		e.OptString("problem", r.Problem)
		e.Close('}')
	}
	e.Close(']')
	return e.Finish()
}

// Recorded says that a run was added to a history, or was there already.
func (c Console) Recorded(w io.Writer, run *testdelta.Run, added bool) error {
	p, counts := view.NewPrinter(w, c.All), run.Counts()
	did := "Already recorded"
	if added {
		did = "Recorded"
	}
	p.Line(view.Join(": ", did+" run "+view.Join(" in ", run.ID, run.Env), view.ListAmounts(view.ByStatus(counts))))
	p.Notes(view.NotesOf([]*testdelta.Run{run}))
	return p.Flush()
}

// Recorded is [Console.Recorded] as a JSON document.
func (j JSON) Recorded(w io.Writer, run *testdelta.Run, added bool) error {
	e := view.NewEncoder(w, j.OneLine)
	e.Int("schema", view.Schema)
	e.Bool("added", added)
	e.Open("current", '{')
	e.StoredRun(&run.Info, run.Counts())
	e.Close('}')
	e.OptStrings("notes", run.Notes)
	return e.Finish()
}
