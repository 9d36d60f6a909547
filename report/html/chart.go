package html

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/report/internal/view"
)

const (
	maxCharts      = 6
	maxChartPoints = 500
)

// rateChart is the pass rate over time, in a box of 100 by 100.
type rateChart struct {
	Env, Points string
	Runs, Floor int // Floor is the percentage at the bottom
	First, Last string
	Summary     string
	LastY       float64
}

// plot adds a chart of the latest runs, which are given oldest first.
func (p *page) plot(env string, runs []testdelta.PastRun) {
	runs = slices.DeleteFunc(runs, func(r testdelta.PastRun) bool { return r.Counts.Ran() == 0 })
	if runs = runs[max(len(runs)-maxChartPoints, 0):]; len(runs) < 2 {
		return
	}
	if len(p.Charts) == maxCharts {
		p.MoreCharts++
		return
	}
	worst := slices.MinFunc(runs, func(a, b testdelta.PastRun) int { return cmp.Compare(a.Counts.PassRate(), b.Counts.PassRate()) })
	first, last := runs[0], runs[len(runs)-1]
	c := rateChart{
		Env: env, Runs: len(runs), Floor: min(int(math.Floor(100*worst.Counts.PassRate())), 99),
		First: axisLabel(&first.Info), Last: axisLabel(&last.Info),
		Summary: "lowest " + view.PassRate(worst.Counts) + ", latest " + view.PassRate(last.Counts),
	}
	var points strings.Builder
	for i, r := range runs {
		c.LastY = math.Round(1000*(100-100*r.Counts.PassRate())/float64(100-c.Floor)) / 10
		fmt.Fprintf(&points, "%.2f,%.1f ", 100*float64(i)/float64(len(runs)-1), c.LastY)
	}
	c.Points = points.String()
	p.Charts = append(p.Charts, c)
}

// axisLabel returns the date of a run's commit, by which a history orders runs. Without one it
// uses the date of recording, and then the id.
func axisLabel(run *testdelta.Info) string {
	if at := cmp.Or(run.Committed, run.Recorded); !at.IsZero() {
		return at.UTC().Format(time.DateOnly)
	}
	return run.ID
}
