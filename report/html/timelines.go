package html

import (
	"io"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// Timelines writes a page of tests' results, which says whether each test is flaky, and where it last broke.
func (opt Options) Timelines(w io.Writer, timelines []*testdelta.Timeline) error {
	if len(timelines) == 1 {
		return opt.timeline(w, timelines[0])
	}
	p := page{
		Kind: "Test history", Mark: "≡", Noun: "test", Title: "History of " + words.Count(len(timelines), "test"),
		Lead:     "Open a test to see its results, newest first.",
		Sections: []pageSection{{Name: "Tests", Hint: "Marked by their latest result", Mark: "≡", Main: true, Total: len(timelines)}},
	}
	names := view.TimelineNames(timelines)
	return p.write(w, rowsOf(timelines, func(t *testdelta.Timeline) pageRow { return opt.timelineRow(names, t) }))
}

// timeline writes the page of one test, with a row for each result.
func (opt Options) timeline(w io.Writer, t *testdelta.Timeline) error {
	p := page{
		Kind: "Test history", Mark: "≡", Noun: "result", Title: view.TestName(t.ID, t.Env), Lead: view.Health(t), Recent: view.Strip(t.Samples),
		Sections: []pageSection{{Name: "Results", Hint: "Newest first", Mark: "≡", Main: true, Total: len(t.Samples)}},
	}
	return p.write(w, rowsOf(t.Samples, func(s testdelta.Sample) pageRow {
		row := opt.rowOfRun(&s.Run.Info)
		if d := view.SampleDuration(&s); d > 0 {
			row.Figure = view.ShortDuration(d)
		}
		if row.Status = sampleStatus(&s); view.Retried(&s) {
			row.Remark = view.SampleStatus(&s)
		}
		if len(s.Failures) > 0 {
			failure := &s.Failures[len(s.Failures)-1]
			row.Message, row.At = view.OldText(failure), view.FailureLocation(failure)
			row.addFact("Run", opt.linkedRun(&s.Run.Info))
		}
		return row
	}))
}

func (opt Options) timelineRow(names *view.Names, t *testdelta.Timeline) pageRow {
	row := pageRow{
		Status: testdelta.Unknown.String(), Env: t.Env, Suite: view.ShownSuite(t.ID), Name: names.Within(t.ID, ""),
		Remark: view.Health(t), Recent: view.Strip(t.Samples),
	}
	if len(t.Samples) == 0 {
		return row
	}
	row.Status, row.Results = sampleStatus(&t.Samples[0]), &listResults{Label: "Results"}
	if d := view.SampleDuration(&t.Samples[0]); d > 0 {
		row.Figure = view.ShortDuration(d)
	}
	row.setDurations(sampleDurations(t.Samples))
	for _, s := range t.Samples[:min(len(t.Samples), maxListResults)] {
		result := listResult{Status: sampleStatus(&s), About: opt.linkedRun(&s.Run.Info)}
		if n := len(s.Failures); n > 0 {
			result.Message = failtext.Headline(view.OldText(&s.Failures[n-1]))
		}
		row.Results.List = append(row.Results.List, result)
	}
	if older := len(t.Samples) - maxListResults; older > 0 {
		row.Results.More = words.Count(older, "earlier run")
	}
	return row
}

// sampleStatus is "retried" for a test that passed only on a retry.
func sampleStatus(s *testdelta.Sample) string {
	if view.Retried(s) {
		return "retried"
	}
	return s.Status.String()
}

func sampleDurations(samples []testdelta.Sample) (durations []time.Duration) {
	for i := range min(len(samples), view.MaxRecentResults) {
		durations = append(durations, view.SampleDuration(&samples[i]))
	}
	return durations
}
