package report

import (
	"cmp"
	"io"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/internal/view"
)

// hitspecTolerance is the change of duration, in percent, that hitspec ignores.
const hitspecTolerance = 10

// Hitspec writes the document of "hitspec diff --output json". Unlike hitspec,
// it calls a test that becomes skipped unchanged, and lists each result of a
// repeated name. Total durations are the sums of the tests'.
func (opt Options) Hitspec(w io.Writer, o *gate.Outcome) error {
	tests := view.SortedTests(slices.Concat(o.Tests, o.Removed))
	changes := map[string]int{}
	for _, t := range tests {
		changes[hitspecOf(t).change]++
	}
	current, baselines := view.CurrentAndBaselines(o)
	total1, mean1 := durationsOf(baselines)
	total2, mean2 := durationsOf(current)

	e := view.NewEncoder(w, opt.OneLine)
	e.String("file1", cmp.Or(opt.BaselineName, view.FirstID(baselines)))
	e.String("file2", cmp.Or(opt.CurrentName, view.FirstID(current)))
	e.Open("summary", '{')
	e.Int("TotalTests", len(tests))
	e.Int("Improved", changes["improved"])
	e.Int("Regressed", changes["regressed"])
	e.Int("Unchanged", changes["unchanged"])
	e.Int("NewTests", changes["new"])
	e.Int("RemovedTests", changes["removed"])
	e.Float("AvgDuration1", mean1)
	e.Float("AvgDuration2", mean2)
	e.Float("TotalDuration1", total1)
	e.Float("TotalDuration2", total2)
	e.Bool("ThresholdPassed", !slices.ContainsFunc(o.Violations, func(v gate.Violation) bool { return v.Rule == "maxSlowdown" }))
	e.Float("ThresholdPercent", opt.Threshold)
	e.Close('}')

	e.Open("comparisons", '[')
	for _, t := range tests {
		c := hitspecOf(t)
		e.Open("", '{')
		e.String("testName", t.Name)
		e.OptString("file", t.Suite)
		e.String("statusChange", c.change)
		e.OptDuration("duration1", c.before)
		e.OptDuration("duration2", c.now)
		if c.percent != 0 {
			e.Float("durationChange", c.percent)
		}
		e.Close('}')
	}
	e.Close(']')
	return e.Finish()
}

// hitspecComparison is a test as hitspec describes it: one word covers a change of status or of
// timing.
type hitspecComparison struct {
	change      string
	before, now time.Duration
	percent     float64
}

func hitspecOf(t *gate.Test) hitspecComparison {
	switch t.Transition {
	case diff.New:
		return hitspecComparison{change: "new", now: t.Duration}
	case diff.Removed:
		return hitspecComparison{change: "removed", before: t.Duration}
	}
	c := hitspecComparison{change: "unchanged", now: t.Duration}
	if t.Baseline != nil {
		c.before, _ = t.Baseline.Duration()
	}
	if c.before > 0 && t.Status.Significant() {
		c.percent = (view.Milliseconds(c.now) - view.Milliseconds(c.before)) / view.Milliseconds(c.before) * 100
	}
	switch {
	case t.Transition == diff.Fixed:
		c.change = "improved"
	case t.Status.Red() && !t.Was.Red(), c.percent > hitspecTolerance:
		c.change = "regressed"
	case c.percent < -hitspecTolerance:
		c.change = "improved"
	}
	return c
}

// durationsOf returns the total and the mean of the results' durations, in milliseconds.
func durationsOf(runs []*testdelta.PastRun) (total, mean float64) {
	for _, run := range runs {
		total += view.Milliseconds(run.Duration)
	}
	return total, total / float64(max(view.TotalCounts(runs).Total, 1))
}
