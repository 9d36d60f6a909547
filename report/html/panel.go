package html

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// runPanel shows the counts of the current run or of the baseline.
type runPanel struct {
	Label, Rate, Counts string // with no Rate, it has only its lines
	Bar                 []barPart
	Lines               [][]view.Span
}

type barPart struct {
	Status      string
	From, Width float64 // in percent
}

func panelOf(label string, runs []*testdelta.PastRun) runPanel {
	panel, counts, from := runPanel{Label: label}, view.TotalCounts(runs), 0.0
	if len(runs) > 0 {
		panel.Rate, panel.Counts = view.PassRate(counts), view.ListAmounts(view.ByStatus(counts))
	}
	for _, a := range view.ByStatus(counts) {
		if a.N > 0 {
			width := 100 * float64(a.N) / float64(counts.Total)
			panel.Bar, from = append(panel.Bar, barPart{a.Label, from, width}), from+width
		}
	}
	return panel
}

// runPanels returns the panels of an outcome's run and of its baseline. A run that could not be judged has none.
func (opt Options) runPanels(o *gate.Outcome) []runPanel {
	current, baselines := view.CurrentAndBaselines(o)
	if len(current) == 0 {
		return nil
	}
	now, before, run := panelOf("This run", current), panelOf("Baseline", baselines), o.Comparisons[0].Run
	name := opt.CurrentName
	if name == "" && run.ID != "" {
		name = "run " + run.ID
	}
	if len(current) > 1 {
		name = view.Join(" · ", name, words.Count(len(current), "environment"))
	}
	now.Lines = append(now.Lines, view.Linked(view.Join(" · ", name, run.Branch, words.Commit(run.Commit)), run.Forge, &run.Info))
	for _, c := range o.Comparisons[:min(len(o.Comparisons), view.MaxListed)] {
		before.Lines = append(before.Lines, view.LinkedBaseline(c, opt.BaselineName))
	}
	if first := &before.Lines[0][0]; len(current) == 1 { // the label says it
		first.Text = strings.TrimPrefix(first.Text, "Baseline: ")
	}
	if more := len(current) - view.MaxListed; more > 0 {
		before.Lines = append(before.Lines, plain("… and "+words.Count(more, "more environment")))
	}
	return []runPanel{now, before}
}

// rateCharts returns a chart for each environment that has a history. Each ends in the current run.
func rateCharts(o *gate.Outcome) (all charts) {
	for _, c := range o.Comparisons {
		if len(c.Past.Runs()) < 2 {
			continue
		}
		now := testdelta.Summary{Info: c.Run.Info, Counts: c.Run.Counts()}
		if now.When().IsZero() {
			now.Recorded = o.Now
		}
		var runs []testdelta.Summary
		for _, r := range slices.Backward(c.Past.Runs()) {
			runs = append(runs, testdelta.Summary{Info: r.Info, Counts: r.Counts})
		}
		all.addPassRate(view.Join(" in ", "Pass rate", c.Run.Env), append(runs, now), "this run")
	}
	return all
}
