package report

import (
	"io"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
)

// schema is the version of the JSON documents. Adding a field does not change it.
const schema = 1

// JSON writes an outcome as one JSON document. It lists the tests that are red,
// changed or blocking, by environment, suite and name. Empty fields are left out.
//
// With several environments, "current" and "baseline" sum their counts, the
// rest of "baseline" is about the first that has one, and "environments" gives each.
func (opt Options) JSON(w io.Writer, o *gate.Outcome) error {
	e := opt.document(w)
	e.int("schema", schema)
	e.bool("passed", o.Passed())
	e.sides(o)
	if len(o.Comparisons) > 1 {
		e.open("environments", '[')
		for i, c := range o.Comparisons {
			e.open("", '{')
			e.string("env", c.Run.Env)
			e.sides(&gate.Outcome{Comparisons: o.Comparisons[i : i+1]})
			e.close('}')
		}
		e.close(']')
	}

	tests := o.Tests
	if !opt.All {
		tests = noteworthy(tests)
	}
	e.open("tests", '[')
	for _, t := range sortedTests(slices.Concat(tests, o.Removed)) {
		e.test(t)
	}
	e.close(']')

	e.open("violations", '[')
	for _, v := range o.Violations {
		e.open("", '{')
		e.string("rule", v.Rule)
		e.string("message", v.Message)
		e.flag("warning", v.Warning)
		e.close('}')
	}
	e.close(']')

	if len(o.Stale) > 0 {
		e.open("staleQuarantine", '[')
		for _, s := range o.Stale {
			e.open("", '{')
			e.string("test", s.Test)
			e.string("why", s.Why)
			e.text("owner", s.Owner)
			e.close('}')
		}
		e.close(']')
	}

	if o.ConfigFile != "" {
		e.open("configEdit", '{')
		e.string("file", o.ConfigFile)
		e.texts("letThrough", configLines(o)[1:])
		e.close('}')
	}
	if len(o.Unreached) > 0 {
		e.open("unreached", '[')
		for _, t := range sortedTests(o.Unreached) {
			e.open("", '{')
			e.name(t.ID, t.Env)
			e.close('}')
		}
		e.close(']')
	}

	notes := outcomeNotes(o)
	for _, c := range o.Comparisons {
		if c.Past.Baseline() == nil {
			notes = append(notes, baselineLine(c, ""))
		}
	}
	e.texts("notes", notes)
	return e.finish()
}

// sides writes the members "current" and, if there is one, "baseline".
func (e *encoder) sides(o *gate.Outcome) {
	current, baselines := runsOf(o)
	e.side("current", current, "")
	if i := slices.IndexFunc(o.Comparisons, func(c gate.Comparison) bool { return c.Past.Baseline() != nil }); i >= 0 {
		e.side("baseline", baselines, o.Comparisons[i].Past.Origin().Why)
	}
}

func (e *encoder) side(key string, runs []*testdelta.PastRun, why string) {
	e.open(key, '{')
	if len(runs) > 0 {
		e.origin(&runs[0].Info)
	}
	e.counts(countsOf(runs))
	e.text("why", why)
	e.close('}')
}

func (e *encoder) origin(info *testdelta.Info) {
	e.text("id", info.ID)
	e.text("commit", info.Commit)
	e.text("branch", info.Branch)
	e.flag("partial", info.Partial)
}

func (e *encoder) counts(c testdelta.Counts) {
	e.open("counts", '{')
	e.int("total", c.Total)
	for _, a := range byStatus(c) {
		e.int(a.what, a.n)
	}
	e.close('}')
}

func (e *encoder) test(t *gate.Test) {
	e.open("", '{')
	e.name(t.ID, t.Env)
	if t.Transition != diff.Removed {
		e.result(t.Result)
		e.text("cause", causeID(t))
	}
	e.text("transition", string(t.Transition))
	e.text("timing", string(t.Timing))
	e.duration("usualMs", t.Usual)
	e.text("verdict", string(t.Verdict))
	e.flag("blocking", t.Blocking)
	e.text("reason", t.Reason)
	if t.Since != nil {
		e.text("since", t.Since.ID)
	}
	e.flag("changed", t.Changed)
	e.text("rerun", t.Rerun)
	if t.Baseline != nil {
		e.open("baseline", '{')
		e.string("status", t.Was.String())
		e.text("runId", t.Baseline.Run.ID)
		e.count("runsBack", t.Baseline.Run.Back)
		e.close('}')
	}
	e.close('}')
}

// name leaves out the ID's Key, which may be derived from masked parameters.
func (e *encoder) name(id testdelta.ID, env string) {
	e.string("suite", id.Suite)
	e.string("name", id.Name)
	e.text("scope", id.Scope)
	e.text("env", env)
}

func (e *encoder) result(r *testdelta.Result) {
	e.string("status", r.Status.String())
	e.duration("durationMs", r.Duration)
	e.text("message", r.Message)
	if r.Fingerprint != nil {
		e.text("kind", r.Fingerprint.Kind)
	}
	e.text("file", r.File)
	e.count("line", r.Line)
	e.count("retries", len(r.Retries))
}
