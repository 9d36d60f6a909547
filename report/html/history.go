package html

import (
	"fmt"
	"io"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// pageSamples is how many of a test's latest results [Timelines] lists.
const pageSamples = 100

// Flaky writes a page of flaky tests in the order given, each with its rate.
func Flaky(w io.Writer, tallies []flaky.Tally) error {
	p := page{
		Kind: "Flaky tests", Tone: "cold", Mark: "❄", Noun: "test", Title: words.Count(len(tallies), "flaky test"),
		Lead:     "Each gauge shows how often a test flakes, within its 95% interval.",
		Sections: []pageSection{{Name: "Flaky", Hint: "Worst first", Mark: "❄", Tone: "cold", Open: true, Total: len(tallies)}},
	}
	if len(tallies) == 0 {
		p.Title, p.Lead = "The history shows no flaky tests", ""
	}
	scale := 0.01
	for _, t := range tallies {
		scale = max(scale, t.High)
	}
	share := func(rate float64) float64 { return math.Round(100*rate/scale) / 100 }
	return p.write(w, rowsOf(tallies, func(t flaky.Tally) pageRow {
		row := pageRow{
			Status: "flaky", Env: t.Env, Suite: t.Suite, Name: t.Name, Message: t.Message,
			Figure: fmt.Sprintf("%.1f%%", 100*t.Rate), Interval: []float64{share(t.Low), share(t.Rate), share(t.High)},
			Remark: fmt.Sprintf("flaked in %d of %s (%.1f%% to %.1f%%)", t.Flakes, words.Count(t.Runs, "run"), 100*t.Low, 100*t.High),
		}
		if t.LastSeen != nil {
			row.Remark += view.Join(", ", "; last in run "+t.LastSeen.ID, recordedAt(&t.LastSeen.Info))
		}
		return row
	}))
}

// History writes a page of runs, which are given oldest first, with a chart of
// each environment's pass rate.
func History(w io.Writer, runs []testdelta.Summary) error {
	p := page{
		Kind: "History", Mark: "≡", Noun: "run", Title: "The history has no runs",
		Sections: []pageSection{{Name: "Runs", Hint: "Newest first", Mark: "≡", Open: true, Total: len(runs)}},
	}
	if len(runs) > 0 {
		last := runs[len(runs)-1]
		p.Title = words.Count(len(runs), "run")
		p.Lead = view.Join(": ", "The latest is run "+view.Join(" in ", last.ID, last.Env), view.ListAmounts(view.ByStatus(last.Counts)))
	}
	byEnv := map[string][]testdelta.PastRun{}
	for _, r := range runs {
		if !r.Branched && !r.Dirty {
			byEnv[r.Env] = append(byEnv[r.Env], testdelta.PastRun{Info: r.Info, Counts: r.Counts})
		}
	}
	for _, env := range slices.Sorted(maps.Keys(byEnv)) {
		p.plot(env, byEnv[env])
	}
	runs = slices.Clone(runs)
	slices.Reverse(runs)
	return p.write(w, rowsOf(runs, func(r testdelta.Summary) pageRow {
		row := pageRow{
			Status: "passed", Env: r.Env, Name: "Run " + r.ID, Figure: view.PassRate(r.Counts),
			Suite:  view.Join(" · ", recordedAt(&r.Info), r.Branch, words.Commit(r.Commit)),
			Remark: view.Join("; ", r.Problem, view.ListAmounts(view.ByStatus(r.Counts))),
		}
		if r.Partial {
			row.Name += " (partial)"
		}
		if r.Counts.Red() > 0 {
			row.Status = "failed"
		} else if r.Problem != "" || r.Counts.Ran() == 0 {
			row.Status = "unknown"
		}
		return row
	}))
}

// Timelines writes a page of tests' results, and where each test last broke.
func Timelines(w io.Writer, timelines []*testdelta.Timeline) error {
	p := page{
		Kind: "Test history", Mark: "≡", Noun: "test", Title: "History of " + words.Count(len(timelines), "test"),
		Lead:     "Open a test to see its results, newest first.",
		Sections: []pageSection{{Name: "Tests", Hint: "Marked by their latest result", Mark: "≡", Open: true, Total: len(timelines)}},
	}
	if len(timelines) == 1 {
		p.Title, p.Lead = timelines[0].Name, view.LastBreak(timelines[0])
	}
	return p.write(w, rowsOf(timelines, timelineRow))
}

func timelineRow(t *testdelta.Timeline) pageRow {
	// testRow wants a judged test, so make one from the latest sample.
	latest := gate.Test{Env: t.Env, Reason: view.LastBreak(t), Change: &diff.Change{Result: &testdelta.Result{ID: t.ID}}}
	if len(t.Samples) > 0 {
		s := t.Samples[0]
		latest.Status, latest.Duration, latest.History = s.Status, view.SampleDuration(&s), &testdelta.TestHistory{Samples: t.Samples[1:]}
		for _, f := range s.Failures {
			latest.Retries = append(latest.Retries, testdelta.Attempt{Status: f.Status})
		}
	}
	row := testRow(0, &latest)
	row.Table = [][]string{{"Status", "Run", "Recorded", "About", "Took", "Message"}}
	for _, s := range t.Samples[:min(len(t.Samples), pageSamples)] {
		row.Table = append(row.Table, []string{
			s.Status.String(), pageLine(s.Run.ID), recordedAt(&s.Run.Info), pageLine(view.Join(" ", s.Run.Branch, words.Commit(s.Run.Commit))),
			view.ShortDuration(view.SampleDuration(&s)), pageLine(failtext.Headline(s.Message())),
		})
	}
	if older := len(t.Samples) - pageSamples; older > 0 {
		row.Table = append(row.Table, []string{"… and " + words.Count(older, "earlier run")})
	}
	return row
}

func rowsOf[T any](items []T, row func(T) pageRow) iter.Seq[pageRow] {
	return func(yield func(pageRow) bool) {
		for _, item := range items {
			if !yield(row(item)) {
				return
			}
		}
	}
}

func recordedAt(run *testdelta.Info) string {
	if run.Recorded.IsZero() {
		return ""
	}
	return run.Recorded.UTC().Format("2006-01-02 15:04 MST")
}
