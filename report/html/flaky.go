package html

import (
	"io"
	"strings"

	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// Flaky writes a page of flaky tests in the order of [flaky.Rank], each with its counts and recent results.
func (opt Options) Flaky(w io.Writer, tallies []flaky.Tally) error {
	p := page{
		Kind: "Flaky tests", Tone: "cold", Mark: "❄", Noun: "test", Title: words.Count(len(tallies), "flaky test"), Lead: view.FlakyOrder,
		Sections: []pageSection{{Name: "Flaky", Hint: "Worst first", Mark: "❄", Tone: "cold", Main: true, Total: len(tallies)}},
	}
	if len(tallies) == 0 {
		p.Title, p.Lead = "The history shows no flaky tests", ""
	}
	names := view.TallyNames(tallies)
	return p.write(w, rowsOf(tallies, func(t flaky.Tally) pageRow { return opt.tallyRow(names, &t) }))
}

func (opt Options) tallyRow(names *view.Names, t *flaky.Tally) pageRow {
	row := pageRow{
		Status: "flaky", Env: t.Env, Suite: view.ShownSuite(t.ID), Name: names.Within(t.ID, ""), Message: t.Message,
		Owners: strings.Join(t.Owners, " "), Figure: "≥ " + view.RateBound(t.Low), Remark: view.FlakeCount(t), Recent: view.Strip(t.Samples),
	}
	row.addFact("Flake rate", plain(view.RateBound(t.Low)+" to "+view.RateBound(t.High)+", with 95% confidence"))
	if t.LastSeen != nil {
		row.addFact("Last seen", opt.linkedRun(&t.LastSeen.Info))
	}
	return row
}
