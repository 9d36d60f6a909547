package view

import (
	"fmt"
	"strconv"

	"github.com/testdelta/testdelta/health"
)

// Weeks is a table of the last week and the one before, with a heading row. It is nil if neither has a run.
func Weeks(e *health.Environment) [][]string {
	rows := [][]string{{""}, {"green runs"}, {"pass rate"}, {"flake rate"}, {"median test time"}}
	for i, p := range []health.Period{e.LastWeek, e.WeekBefore} {
		if p.Runs == 0 {
			continue
		}
		for row, cell := range []string{
			[]string{"last 7 days", "7 days before"}[i],
			fmt.Sprintf("%d of %d", p.Green, p.Runs),
			PassCount(p),
			FlakeShare(p),
			ShortDuration(p.Duration),
		} {
			rows[row] = append(rows[row], cell)
		}
	}
	if len(rows[0]) == 1 {
		return nil
	}
	return rows
}

// PassCount is the pass rate of some runs, with its counts.
func PassCount(p health.Period) string {
	return fmt.Sprintf("%s (%d of %d)", PassRate(p.Counts), p.Counts.Passed, p.Counts.Ran())
}

// FlakeShare is the flake rate of some runs, with its counts.
func FlakeShare(p health.Period) string {
	return fmt.Sprintf("%s (%d of %d)", SmallPercent(p.FlakeRate()), p.Flakes, p.Counts.Ran())
}

// SmallPercent formats a share with two digits that count, so that a rare thing does not show as 0%.
func SmallPercent(share float64) string {
	percent, _ := strconv.ParseFloat(strconv.FormatFloat(100*share, 'e', 1, 64), 64)
	return strconv.FormatFloat(percent, 'f', -1, 64) + "%"
}

// RateBound formats one end of a flake rate's interval. Below 1% it is a [SmallPercent].
func RateBound(share float64) string {
	if share < 0.01 {
		return SmallPercent(share)
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}
