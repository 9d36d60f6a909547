package report

import (
	"fmt"
	"io"
	"math"
	"time"

	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
)

// FlakyConsole writes flaky tests in the order given, with the counts behind each.
func (opt Options) FlakyConsole(w io.Writer, tallies []flaky.Tally) error {
	p := opt.printer(w)
	if len(tallies) == 0 {
		p.line("The history shows no flaky tests.")
		return p.flush()
	}
	p.line(words.Count(len(tallies), "flaky test") + ", worst first")
	p.line("")
	list(p, tallies, maxDetailed, func(t flaky.Tally) {
		p.line("  ❄ " + p.clip(title(t.ID, t.Env)))
		p.linef("    flaked in %d of %s: %.1f%% (95%% interval %.1f%% to %.1f%%)",
			t.Flakes, words.Count(t.Runs, "run"), 100*t.Rate, 100*t.Low, 100*t.High)
		if run := t.LastSeen; run != nil {
			p.line(p.clip(fmt.Sprintf("    last seen in run %s, %s", run.ID, run.Recorded.UTC().Format(time.DateOnly))))
		}
		if message := failtext.Headline(t.Message); message != "" {
			p.line("    usually: " + p.clip(message))
		}
	})
	return p.flush()
}

// FlakyJSON is [Options.FlakyConsole] as a JSON document. Rates are from 0 to 1.
func (opt Options) FlakyJSON(w io.Writer, tallies []flaky.Tally) error {
	e := opt.document(w)
	rate := func(key string, r float64) { e.float(key, math.Round(r*1e4)/1e4) }
	e.int("schema", schema)
	e.open("tests", '[')
	for _, t := range tallies {
		e.open("", '{')
		e.name(t.ID, t.Env)
		e.int("flakes", t.Flakes)
		e.int("runs", t.Runs)
		rate("rate", t.Rate)
		rate("rateLow", t.Low)
		rate("rateHigh", t.High)
		if t.LastSeen != nil {
			e.open("lastSeen", '{')
			e.stored(&t.LastSeen.Info, t.LastSeen.Counts)
			e.close('}')
		}
		e.text("message", t.Message)
		e.close('}')
	}
	e.close(']')
	return e.finish()
}
