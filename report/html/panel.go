package html

import (
	"strconv"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// runPanel shows the counts of the baseline or of the current run.
type runPanel struct {
	Label, About, Rate, Counts string
	Bar                        []barPart
}

type barPart struct {
	Status      string
	From, Width float64 // in percent
}

func runPanelOf(label, name string, runs []*testdelta.PastRun) runPanel {
	counts := view.TotalCounts(runs)
	panel := runPanel{Label: label, About: name, Rate: view.PassRate(counts), Counts: view.ListAmounts(view.ByStatus(counts))}
	if len(runs) == 1 {
		if name == "" && runs[0].ID != "" {
			name = "run " + runs[0].ID
		}
		panel.About = view.Join(" · ", name, runs[0].Branch, words.Commit(runs[0].Commit))
	} else {
		panel.About = view.Join(" · ", name, strconv.Itoa(len(runs))+" environments")
	}
	from := 0.0
	for _, a := range view.ByStatus(counts) {
		if a.N > 0 {
			width := 100 * float64(a.N) / float64(counts.Total)
			panel.Bar, from = append(panel.Bar, barPart{a.Label, from, width}), from+width
		}
	}
	return panel
}
