package html

import (
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// maxListResults is how many reruns or earlier results a row lists.
const maxListResults = 100

// testRow is the row of a judged test.
func testRow(guide view.Guide, t *gate.Test) pageRow {
	row := pageRow{
		Status: t.Status.String(), Env: t.Env, Suite: view.ShownSuite(t.ID), Name: guide.Names().Within(t.ID, ""),
		Owners: strings.Join(t.Owners(), " "), Remark: view.Reason(t), At: view.Location(t.Result), Recent: view.RecentResults(t),
	}
	if t.Transition == diff.Removed {
		row.Status, row.Recent, row.Remark = "removed", "", t.Status.String()+" in the last full run, and missing now"
		return row
	}
	if t.Duration > 0 {
		row.Figure = view.ShortDuration(t.Duration)
	}
	switch {
	case t.Folded:
		row.Remark = "fails through its subtests"
	case row.Remark == "" && t.Timing != "":
		row.Remark = view.TimingChange(t)
	}
	if t.History != nil {
		row.setDurations(durationsOf(t))
	}
	row.setFailure(t.Result)
	if t.Status.Red() || t.Blocking {
		row.explain(guide, t)
	}
	if t.Reruns != nil && len(t.Reruns.Tries) > 0 {
		row.Results = rerunsOf(t.Reruns, guide.Forge(t))
	} else if len(t.Retries) > 0 {
		row.Results = attemptsOf(t.Result)
	}
	return row
}

// explain adds where a test failed, how it did before, and what to do next.
func (r *pageRow) explain(guide view.Guide, t *gate.Test) {
	if kind := view.Kind(t.Fingerprint); !strings.Contains(r.Message, kind) {
		r.Kind = kind
	}
	if old, where := view.Before(t); old != nil {
		r.Before = &oldFailure{where, view.FailureLocation(old), view.OldText(old)}
	}
	next := guide.Next(t)
	r.Step, r.Command, r.Source = view.Capitalized(next.Label), next.Command, guide.SourceURL(t)
	if t.Since != nil {
		r.addFact("Red since", view.Linked(view.RunName(&t.Since.Info), guide.Forge(t), &t.Since.Info))
	}
}

// durationsOf returns a test's durations, newest first.
func durationsOf(t *gate.Test) []time.Duration {
	durations := t.History.AppendDurations([]time.Duration{t.Duration})
	if len(durations) == 1 {
		durations = append(durations, sampleDurations(t.History.Samples)...)
	}
	return durations
}

// rerunsOf lists reruns in order. Those in a row that did the same share a line.
func rerunsOf(e *gate.Evidence, forge testdelta.Forge) *listResults {
	results, tries := &listResults{Label: "Reruns"}, e.Tries
	for len(tries) > 0 && len(results.List) < maxListResults {
		try, times := &tries[0], 1
		for times < len(tries) && view.TryText(e, &tries[times]) == view.TryText(e, try) && tries[times].Message == try.Message {
			times++
		}
		place := view.TryPlace(e, try)
		if tries = tries[times:]; times > 1 {
			place = words.Count(times, "time") + " " + place
		}
		about := view.Linked(place, forge, &testdelta.Info{Commit: e.Base})
		results.List = append(results.List, listResult{view.TryStatus(try), about, failtext.Headline(try.Message)})
	}
	if len(tries) > 0 {
		results.More = words.Count(len(tries), "later rerun")
	}
	return results
}

// attemptsOf lists the attempts that the runner itself retried.
func attemptsOf(r *testdelta.Result) *listResults {
	results := &listResults{Label: "Retries"}
	for i, a := range r.Retries[:min(len(r.Retries), maxListResults)] {
		results.List = append(results.List, listResult{a.Status.String(), plain("attempt " + withCommas(i+1)), failtext.Headline(a.Message)})
	}
	results.List = append(results.List, listResult{Status: r.Status.String(), About: plain("attempt " + withCommas(len(r.Retries)+1))})
	return results
}
