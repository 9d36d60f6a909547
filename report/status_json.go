package report

import (
	"io"
	"math"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/report/internal/view"
)

// statusEncoder writes the members of a report on the base branch.
type statusEncoder struct {
	*view.Encoder
	view.Status
}

// StatusJSON writes a report on the base branch as one JSON document, with nothing left out.
// Each list covers all environments, and "tests" has those that are red now.
func (opt Options) StatusJSON(w io.Writer, r *health.Report) error {
	e := statusEncoder{view.NewEncoder(w, opt.OneLine), view.StatusOf(r)}
	e.Int("schema", view.Schema)
	e.OptString("branch", r.Branch)
	e.OptTime("time", r.Now)
	e.OptStrings("owners", r.Owners)
	for _, list := range []struct {
		key   string
		write func(*health.Environment)
	}{
		{"environments", e.environment}, {"tests", e.tests}, {"breaks", e.breaks}, {"flakes", e.flakes},
		{"changes", e.changes}, {"slowest", e.slowest}, {"trend", e.trend},
	} {
		e.Open(list.key, '[')
		for _, env := range r.Environments {
			list.write(env)
		}
		e.Close(']')
	}
	e.quarantine()
	e.OptStrings("notes", r.Notes)
	return e.Finish()
}

// QuarantineJSON is [Options.QuarantineConsole] as a JSON document.
func (opt Options) QuarantineJSON(w io.Writer, r *health.Report) error {
	e := statusEncoder{view.NewEncoder(w, opt.OneLine), view.StatusOf(r)}
	e.Int("schema", view.Schema)
	e.quarantine()
	return e.Finish()
}

// object writes a member, or an item of a list if key is empty.
func (e statusEncoder) object(key string, members func()) {
	e.Open(key, '{')
	members()
	e.Close('}')
}

func (e statusEncoder) run(key string, run *testdelta.PastRun) {
	if run != nil {
		e.object(key, func() {
			e.RunInfo(&run.Info)
			e.OptTime("time", run.When())
			e.OptString("url", e.Forge.RunURL(run.ID))
			e.OptString("commitUrl", e.Forge.CommitURL(run.Commit))
		})
	}
}

func (e statusEncoder) environment(env *health.Environment) {
	period := func(key string, p health.Period) {
		e.object(key, func() {
			e.Int("runs", p.Runs)
			e.Int("greenRuns", p.Green)
			e.Counts(p.Counts)
			e.Int("flakes", p.Flakes)
			e.OptDuration("durationMs", p.Duration)
		})
	}
	e.object("", func() {
		e.OptString("env", env.Name)
		e.run("latest", env.Latest)
		e.Counts(env.Latest.Counts)
		period("lastWeek", env.LastWeek)
		period("weekBefore", env.WeekBefore)
	})
}

func (e statusEncoder) tests(env *health.Environment) {
	for _, t := range view.SortedTests(env.Red()) {
		e.object("", func() {
			e.TestID(t.ID, t.Env)
			e.Result(t.Result)
			e.OptString("cause", view.CauseID(t))
			e.String("verdict", string(t.Verdict))
			e.String("reason", t.Reason)
			encodeSince(e.Encoder, t)
			e.OptStrings("owners", t.Owners())
			e.OptString("sourceUrl", e.SourceURL(t))
		})
	}
}

func (e statusEncoder) breaks(env *health.Environment) {
	for _, b := range env.Breaks {
		e.object("", func() {
			e.OptString("env", env.Name)
			e.run("good", b.Good)
			e.run("bad", b.Bad)
			e.Open("commits", '[')
			for _, c := range b.Commits {
				e.object("", func() {
					e.String("commit", c.ID)
					e.String("subject", c.Subject)
					e.String("author", c.Author)
					e.OptString("url", e.Forge.CommitURL(c.ID))
				})
			}
			e.Close(']')
			e.Open("tests", '[')
			for _, t := range b.Tests {
				e.object("", func() { e.TestID(t.ID, "") })
			}
			e.Close(']')
		})
	}
}

func (e statusEncoder) flakes(env *health.Environment) {
	for _, f := range env.Flakes {
		e.object("", func() {
			e.Tally(&f.Tally)
			e.Int("builds", f.Builds)
			e.Float("minutes", math.Round(f.Lost.Minutes()*1e4)/1e4)
			e.OptBool("quarantined", f.Quarantined)
			e.OptBool("suggested", f.Suggested)
		})
	}
}

func (e statusEncoder) changes(env *health.Environment) {
	for _, c := range env.Changes {
		e.object("", func() {
			e.TestID(c.ID, env.Name)
			e.OptStrings("owners", c.Owners)
			e.String("change", string(c.Kind))
			e.Bool("better", c.Kind.Better())
			e.String("detail", c.Detail)
		})
	}
}

func (e statusEncoder) slowest(env *health.Environment) {
	for _, t := range env.Slowest {
		e.object("", func() {
			e.TestID(t.ID, env.Name)
			e.OptStrings("owners", t.Owners)
			e.OptDuration("durationMs", t.Duration)
		})
	}
}

func (e statusEncoder) trend(env *health.Environment) {
	for _, p := range env.Trend {
		e.object("", func() {
			e.OptString("env", env.Name)
			e.run("run", p.PastRun)
			e.Counts(p.Counts)
			e.Int("flakes", p.Flakes)
			e.OptDuration("durationMs", p.Duration)
		})
	}
}

func (e statusEncoder) quarantine() {
	e.Open("quarantine", '[')
	for _, entry := range e.Quarantine {
		e.object("", func() {
			e.String("test", entry.Test)
			e.OptBool("exact", entry.Exact)
			e.String("reason", entry.Reason)
			e.OptString("owner", entry.Owner)
			if !entry.Until.IsZero() {
				e.String("until", entry.Until.Format(time.DateOnly))
			}
			e.OptString("due", string(entry.Due))
			e.String("state", entry.State)
		})
	}
	e.Close(']')
}
