package report

import (
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
)

// maxSamples is how many of a test's latest results TimelineConsole shows.
const maxSamples = 20

// TimelineConsole writes tests' results, and where each test last broke.
func (opt Options) TimelineConsole(w io.Writer, timelines []*testdelta.Timeline) error {
	p := opt.printer(w)
	list(p, timelines, maxBrief, func(t *testdelta.Timeline) {
		p.line(p.clip(title(t.ID, t.Env)))
		p.line("  " + breakLine(t))
		samples := t.Samples
		if older := len(samples) - maxSamples; older > 0 && !opt.All {
			p.linef("  … %s; --all lists them", words.Count(older, "earlier run"))
			samples = samples[:maxSamples]
		}
		rows := [][]string{{"run", "recorded (UTC)", "about", "status", "took", "message"}}
		for _, s := range slices.Backward(samples) {
			rows = append(rows, []string{
				s.Run.ID, s.Run.Recorded.Format(time.DateTime), join(" ", s.Run.Branch, words.Commit(s.Run.Commit)),
				s.Status.String(), roughly(took(&s)), p.clip(failtext.Headline(s.Message())),
			})
		}
		p.table("  ", len(rows[0]), rows)
		p.line("")
	})
	return p.flush()
}

func breakLine(t *testdelta.Timeline) string {
	switch good, bad := t.Break(); {
	case bad == nil:
		return "Never red on the base branch."
	case good == nil:
		return "Red since its first run, " + bad.ID + "."
	case good.Commit != "" && good.Commit == bad.Commit:
		return "Last went red with no change, on commit " + words.Commit(bad.Commit) + "."
	case good.Commit != "" && bad.Commit != "":
		return fmt.Sprintf("Last broke in %s..%s, between runs %s and %s.",
			words.Commit(good.Commit), words.Commit(bad.Commit), good.ID, bad.ID)
	default:
		return "Last broke between runs " + good.ID + " and " + bad.ID + "."
	}
}

// TimelineJSON is [Options.TimelineConsole] as a JSON document.
func (opt Options) TimelineJSON(w io.Writer, timelines []*testdelta.Timeline) error {
	e := opt.document(w)
	e.int("schema", schema)
	e.open("tests", '[')
	for _, t := range timelines {
		e.open("", '{')
		e.name(t.ID, t.Env)
		good, bad := t.Break()
		for i, run := range []*testdelta.PastRun{good, bad} {
			if run != nil {
				e.open([]string{"lastPassed", "firstFailed"}[i], '{')
				e.origin(&run.Info)
				e.close('}')
			}
		}
		e.open("runs", '[')
		for _, s := range slices.Backward(t.Samples) {
			e.open("", '{')
			e.origin(&s.Run.Info)
			e.string("recorded", s.Run.Recorded.Format(time.RFC3339))
			e.string("status", s.Status.String())
			e.duration("durationMs", took(&s))
			e.text("message", s.Message())
			e.close('}')
		}
		e.close(']')
		e.close('}')
	}
	e.close(']')
	return e.finish()
}
