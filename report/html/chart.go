package html

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

const (
	maxCharts      = 6
	maxChartPoints = 500
)

// charts are the line charts of one part of a page.
type charts struct {
	List []chart
	More int // that were left out
}

// chart is a line through points that stand evenly apart, oldest first.
type chart struct {
	Title, Summary string
	Points         []chartPoint
	// Low and High are the values at the bottom and the top, which Bottom and Top name.
	Low, High   float64
	Bottom, Top string
	First, Last string // name the ends of the time axis; see [timeAxis]
}

type chartPoint struct {
	Value float64
	Label string // what pointing at it shows
}

// add adds a chart, with its latest points. One with fewer than two is no line, and is left out.
func (all *charts) add(c chart) {
	switch c.Points = c.Points[max(len(c.Points)-maxChartPoints, 0):]; {
	case len(c.Points) < 2:
	case len(all.List) == maxCharts:
		all.More++
	default:
		all.List = append(all.List, c)
	}
}

// Line returns the points in a box of 100 by 100.
func (c chart) Line() string {
	var line []string
	for i, p := range c.Points {
		y := 100.0
		if c.High > c.Low {
			y = 100 * (c.High - p.Value) / (c.High - c.Low)
		}
		line = append(line, fmt.Sprintf("%.2f,%.1f", 100*float64(i)/float64(len(c.Points)-1), y))
	}
	return strings.Join(line, " ")
}

// Labels returns the points' labels, cleaned.
func (c chart) Labels() (labels []string) {
	for _, p := range c.Points {
		labels = append(labels, view.SanitizeClip(p.Label, pageLineBytes/2))
	}
	return labels
}

// timeAxis names the first and the last run in the same way: by date if that tells them apart,
// and otherwise by id.
func timeAxis(first, last *testdelta.Info) (from, to string) {
	from, to = view.Date(first.When()), view.Date(last.When())
	switch {
	case from != "" && to != "" && from != to:
		return from, to
	case first.ID != "" && last.ID != "":
		return "run " + first.ID, "run " + last.ID
	}
	return "oldest", "newest"
}

// addPassRate adds the chart of runs, which are given oldest first. Latest is what to call the last one.
func (all *charts) addPassRate(title string, runs []testdelta.Summary, latest string) {
	if len(runs) == 0 {
		return
	}
	last := runs[len(runs)-1]
	runs = slices.DeleteFunc(slices.Clone(runs), func(r testdelta.Summary) bool { return r.Counts.Ran() == 0 })
	if runs = runs[max(len(runs)-maxChartPoints, 0):]; len(runs) == 0 {
		return
	}
	c, worst := chart{Title: title, High: 100, Top: "100%"}, runs[0].Counts
	for _, r := range runs {
		if r.Counts.PassRate() < worst.PassRate() {
			worst = r.Counts
		}
		label := view.PassRate(r.Counts) + " in " + runOnBranch(&r.Info)
		if red := r.Counts.Red(); red > 0 {
			label += ": " + withCommas(red) + " red"
		}
		c.Points = append(c.Points, chartPoint{100 * r.Counts.PassRate(), label})
	}
	c.Low = min(math.Floor(100*worst.PassRate()), 99)
	c.Bottom = fmt.Sprint(c.Low, "%")
	c.First, c.Last = timeAxis(&runs[0].Info, &runs[len(runs)-1].Info)
	c.Summary = fmt.Sprintf("%s, lowest %s, %s %s", words.Count(len(runs), "run"), view.PassRate(worst), latest, view.PassRate(last.Counts))
	all.add(c)
}

// runOnBranch names a run, as in "run 34 of main at 9f2c1ab0 on 2026-03-01".
func runOnBranch(run *testdelta.Info) string {
	name := "a run"
	if run.ID != "" {
		name = "run " + run.ID
	}
	if run.Partial {
		name += " (partial)"
	}
	return view.Join(" ", view.Join(" of ", name, run.Branch), view.CommitAndDate(run))
}
