package html

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

const (
	trendPoints  = 100 // with more runs than this, a point stands for several
	chartedEnvs  = 12
	panelledEnvs = 50
)

// addTrends adds each environment's panel and charts. Those of the first stand above the lists, and the others' beside them.
func (p *statusPage) addTrends() {
	envs := p.report.Environments
	for i, e := range envs {
		if i < panelledEnvs {
			p.Panels = append(p.Panels, p.envPanel(e))
		}
		switch list := trendCharts(e); {
		case i == 0:
			p.Charts.List = list
		case i < chartedEnvs:
			p.SideCharts.List = append(p.SideCharts.List, list...)
		default:
			p.SideCharts.More += len(list)
		}
	}
	if more := len(envs) - panelledEnvs; more > 0 {
		p.Panels = append(p.Panels, runPanel{Label: "… and " + words.Count(more, "more environment")})
	}
}

func (p *statusPage) envPanel(e *health.Environment) runPanel {
	panel := panelOf(pageLine(view.Join(" in ", "Latest run", e.Name)), []*testdelta.PastRun{e.Latest})
	panel.Lines = append(panel.Lines, p.report.LatestRun(nil, e).Spans())
	if rows := view.Weeks(e); rows != nil {
		for week := 1; week < len(rows[0]); week++ {
			var figures []string
			for _, row := range rows[1:] {
				figures = append(figures, row[0]+" "+row[week])
			}
			panel.Lines = append(panel.Lines, plain(view.Capitalized(rows[0][week])+": "+view.Join("; ", figures...)))
		}
	}
	return panel
}

func trendCharts(e *health.Environment) []chart {
	runs := slices.DeleteFunc(slices.Clone(e.Trend), func(p health.Point) bool { return p.Counts.Ran() == 0 })
	if len(runs) < 2 {
		return nil
	}
	size := (len(runs) + trendPoints - 1) / trendPoints
	pass, flake, took := chart{Title: "Pass rate"}, chart{Title: "Flake rate"}, chart{Title: "Test time"}
	for some := range slices.Chunk(runs, size) {
		sum, where := health.Sum(some), " in "+view.RunName(&some[len(some)-1].Info)
		if len(some) > 1 {
			where = fmt.Sprintf(" in %d runs up to %s", len(some), view.RunName(&some[len(some)-1].Info))
		}
		pass.Points = append(pass.Points, chartPoint{100 * sum.Counts.PassRate(), view.PassCount(sum) + where})
		flake.Points = append(flake.Points, chartPoint{sum.FlakeRate(), view.FlakeShare(sum) + where})
		took.Points = append(took.Points, chartPoint{float64(sum.Duration), view.ShortDuration(sum.Duration) + where})
	}
	pass.High, pass.Low = 100, 99
	for i := range pass.Points {
		pass.Low = min(pass.Low, math.Floor(pass.Points[i].Value))
		flake.High, took.High = max(flake.High, flake.Points[i].Value), max(took.High, took.Points[i].Value)
	}
	all := health.Sum(runs)
	pass.Top, pass.Bottom, pass.Summary = "100%", fmt.Sprint(pass.Low, "%"), view.PassCount(all)
	flake.Top, flake.Bottom, flake.Summary = view.SmallPercent(flake.High), "0%", view.FlakeShare(all)
	took.Top, took.Bottom, took.Summary = view.ShortDuration(time.Duration(took.High)), "0s", "median "+view.ShortDuration(all.Duration)
	list := []chart{pass, flake, took}
	for i := range list {
		c := &list[i]
		c.Title, c.Summary = view.Join(" in ", c.Title, e.Name), words.Count(len(runs), "run")+", "+c.Summary
		c.First, c.Last = timeAxis(&runs[0].Info, &runs[len(runs)-1].Info)
	}
	return list
}
