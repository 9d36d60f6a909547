package listing

import (
	"io"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// maxSamples is how many of a test's latest results [Console.Timelines] shows.
const maxSamples = 20

// Timelines writes tests' results, whether each test is flaky, and where it last broke.
func (c Console) Timelines(w io.Writer, timelines []*testdelta.Timeline) error {
	p, names := view.NewPrinter(w, c.All), view.TimelineNames(timelines)
	view.List(p, timelines, view.MaxListed, func(t *testdelta.Timeline) {
		p.Line(p.Clip(names.Of(t.ID, t.Env)))
		p.Line("  " + view.Health(t))
		samples := t.Samples
		if older := len(samples) - maxSamples; older > 0 && !c.All {
			p.Linef("  … %s; --all lists them", words.Count(older, "earlier run"))
			samples = samples[:maxSamples]
		}
		rows := [][]string{{"run", "recorded (UTC)", "about", "status", "took", "message"}}
		for _, s := range slices.Backward(samples) {
			rows = append(rows, []string{
				s.Run.ID, s.Run.Recorded.Format(time.DateTime), view.Join(" ", s.Run.Branch, words.Commit(s.Run.Commit)),
				view.SampleStatus(&s), view.ShortDuration(view.SampleDuration(&s)), p.Clip(failtext.Headline(s.Message())),
			})
		}
		p.Table("  ", len(rows[0]), rows)
		p.Line("")
	})
	return p.Flush()
}

// Timelines is [Console.Timelines] as a JSON document.
func (j JSON) Timelines(w io.Writer, timelines []*testdelta.Timeline) error {
	e := view.NewEncoder(w, j.OneLine)
	e.Int("schema", view.Schema)
	e.Open("tests", '[')
	for _, t := range timelines {
		e.Open("", '{')
		e.TestID(t.ID, t.Env)
		e.OptInt("flakes", flaky.Count(t.ID, t.Env, t.Samples).Flakes)
		good, bad := t.Break()
		for i, run := range []*testdelta.PastRun{good, bad} {
			if run != nil {
				e.Open([]string{"lastPassed", "firstFailed"}[i], '{')
				e.RunInfo(&run.Info)
				e.Close('}')
			}
		}
		e.Open("runs", '[')
		for _, s := range slices.Backward(t.Samples) {
			e.Open("", '{')
			e.RunInfo(&s.Run.Info)
			e.String("recorded", s.Run.Recorded.Format(time.RFC3339))
			e.String("status", s.Status.String())
			e.OptBool("retried", view.Retried(&s))
			e.OptDuration("durationMs", view.SampleDuration(&s))
			e.OptString("message", s.Message())
			e.Close('}')
		}
		e.Close(']')
		e.Close('}')
	}
	e.Close(']')
	return e.Finish()
}
