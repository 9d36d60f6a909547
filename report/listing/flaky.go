package listing

import (
	"io"
	"strings"

	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// Flaky writes flaky tests in the order given, with the counts behind each.
func (c Console) Flaky(w io.Writer, tallies []flaky.Tally) error {
	p, names := view.NewPrinter(w, c.All), view.TallyNames(tallies)
	if len(tallies) == 0 {
		p.Line("The history shows no flaky tests.")
		return p.Flush()
	}
	p.Line(words.Count(len(tallies), "flaky test") + ", worst first")
	p.Styled(view.Dim, view.FlakyOrder)
	p.Line("")
	view.List(p, tallies, view.MaxDetailed, func(t flaky.Tally) {
		p.Line("  ❄ " + p.Clip(names.Of(t.ID, t.Env)))
		p.Linef("    at least %s: %s", view.RateBound(t.Low), view.FlakeCount(&t))
		if len(t.Owners) > 0 {
			p.Line(p.Clip("    owners: " + strings.Join(t.Owners, " ")))
		}
		if recent := view.Strip(t.Samples); recent != "" {
			p.Line("    recent: " + recent)
		}
		if run := t.LastSeen; run != nil {
			p.Line(p.Clip("    last seen in " + view.RunName(&run.Info)))
		}
		if message := failtext.Headline(t.Message); message != "" {
			p.Line("    usually: " + p.Clip(message))
		}
	})
	return p.Flush()
}

// Flaky is [Console.Flaky] as a JSON document. Rates are from 0 to 1.
func (j JSON) Flaky(w io.Writer, tallies []flaky.Tally) error {
	e := view.NewEncoder(w, j.OneLine)
	e.Int("schema", view.Schema)
	e.Open("tests", '[')
	for _, t := range tallies {
		e.Open("", '{')
		e.Tally(&t)
		e.Close('}')
	}
	e.Close(']')
	return e.Finish()
}
