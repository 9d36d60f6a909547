package report

import (
	"cmp"
	"io"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
)

// hitspecTolerance is the change of duration, in percent, that hitspec ignores.
const hitspecTolerance = 10

// Hitspec writes the document of "hitspec diff --output json". Unlike hitspec,
// it calls a test that becomes skipped unchanged, and lists each result of a
// repeated name. Total durations are the sums of the tests'.
func (opt Options) Hitspec(w io.Writer, o *gate.Outcome) error {
	tests := sortedTests(slices.Concat(o.Tests, o.Removed))
	changes := map[string]int{}
	for _, t := range tests {
		changes[hitspecOf(t).change]++
	}
	current, baselines := runsOf(o)
	total1, mean1 := durationsOf(baselines)
	total2, mean2 := durationsOf(current)

	e := opt.document(w)
	e.string("file1", cmp.Or(opt.BaselineName, idOf(baselines)))
	e.string("file2", cmp.Or(opt.CurrentName, idOf(current)))
	e.open("summary", '{')
	e.int("TotalTests", len(tests))
	e.int("Improved", changes["improved"])
	e.int("Regressed", changes["regressed"])
	e.int("Unchanged", changes["unchanged"])
	e.int("NewTests", changes["new"])
	e.int("RemovedTests", changes["removed"])
	e.float("AvgDuration1", mean1)
	e.float("AvgDuration2", mean2)
	e.float("TotalDuration1", total1)
	e.float("TotalDuration2", total2)
	e.bool("ThresholdPassed", !slices.ContainsFunc(o.Violations, func(v gate.Violation) bool { return v.Rule == "maxSlowdown" }))
	e.float("ThresholdPercent", opt.Threshold)
	e.close('}')

	e.open("comparisons", '[')
	for _, t := range tests {
		c := hitspecOf(t)
		e.open("", '{')
		e.string("testName", t.Name)
		e.text("file", t.Suite)
		e.string("statusChange", c.change)
		e.duration("duration1", c.before)
		e.duration("duration2", c.now)
		if c.percent != 0 {
			e.float("durationChange", c.percent)
		}
		e.close('}')
	}
	e.close(']')
	return e.finish()
}

// hitspecComparison is a test in hitspec's terms, in which one word covers
// both its status and its timing.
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
		c.percent = (milliseconds(c.now) - milliseconds(c.before)) / milliseconds(c.before) * 100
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
		total += milliseconds(run.Duration)
	}
	return total, total / float64(max(countsOf(runs).Total, 1))
}

func idOf(runs []*testdelta.PastRun) string {
	if len(runs) == 0 {
		return ""
	}
	return runs[0].ID
}
