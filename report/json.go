package report

import (
	"io"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/report/internal/view"
)

// JSON writes an outcome as one JSON document. It lists the tests that are red,
// changed or blocking, by environment, suite and name. Empty fields are left out.
//
// With several environments, "current" and "baseline" sum their counts, the
// rest of "baseline" is about the first that has one, and "environments" gives each.
func (opt Options) JSON(w io.Writer, o *gate.Outcome) error {
	e := view.NewEncoder(w, opt.OneLine)
	e.Int("schema", view.Schema)
	e.Bool("passed", o.Passed())
	encodeRuns(e, o)
	if len(o.Comparisons) > 1 {
		e.Open("environments", '[')
		for i, c := range o.Comparisons {
			e.Open("", '{')
			e.String("env", c.Run.Env)
			encodeRuns(e, &gate.Outcome{Comparisons: o.Comparisons[i : i+1]})
			e.Close('}')
		}
		e.Close(']')
	}

	tests, guide := o.Tests, view.GuideTo(o)
	if !opt.All {
		tests = view.RedOrChanged(tests)
	}
	e.Open("tests", '[')
	for _, t := range view.SortedTests(slices.Concat(tests, o.Removed)) {
		encodeTest(e, guide, t)
	}
	e.Close(']')

	e.Open("violations", '[')
	for _, v := range o.Violations {
		e.Open("", '{')
		e.String("rule", v.Rule)
		e.String("message", v.Message)
		e.OptBool("warning", v.Warning)
		e.Close('}')
	}
	e.Close(']')

	if len(o.Stale) > 0 {
		e.Open("staleQuarantine", '[')
		for _, s := range o.Stale {
			e.Open("", '{')
			e.String("test", s.Test)
			e.String("why", s.Why)
			e.OptString("owner", s.Owner)
			e.Close('}')
		}
		e.Close(']')
	}

	if o.ConfigFile != "" {
		e.Open("configEdit", '{')
		e.String("file", o.ConfigFile)
		e.OptStrings("letThrough", view.ConfigLines(o)[1:])
		e.Close('}')
	}
	if len(o.Unreached) > 0 {
		e.Open("unreached", '[')
		for _, t := range view.SortedTests(o.Unreached) {
			e.Open("", '{')
			e.TestID(t.ID, t.Env)
			e.Close('}')
		}
		e.Close(']')
	}

	notes := view.OutcomeNotes(o)
	for _, c := range o.Comparisons {
		if c.Past.Baseline() == nil {
			notes = append(notes, view.BaselineLine(c, ""))
		}
	}
	e.OptStrings("notes", notes)
	return e.Finish()
}

// encodeRuns writes the members "current" and, if there is one, "baseline".
func encodeRuns(e *view.Encoder, o *gate.Outcome) {
	current, baselines := view.CurrentAndBaselines(o)
	e.Runs("current", current, "")
	if i := slices.IndexFunc(o.Comparisons, func(c gate.Comparison) bool { return c.Past.Baseline() != nil }); i >= 0 {
		e.Runs("baseline", baselines, o.Comparisons[i].Past.Origin().Why)
	}
}

func encodeTest(e *view.Encoder, guide view.Guide, t *gate.Test) {
	e.Open("", '{')
	e.TestID(t.ID, t.Env)
	if t.Transition != diff.Removed {
		e.Result(t.Result)
		e.OptString("cause", view.CauseID(t))
	}
	e.OptString("transition", string(t.Transition))
	e.OptString("timing", string(t.Timing))
	e.OptDuration("usualMs", t.Usual)
	e.OptString("verdict", string(t.Verdict))
	e.OptBool("blocking", t.Blocking)
	e.OptString("reason", t.Reason)
	encodeSince(e, t)
	e.OptBool("changed", t.Changed)
	e.OptStrings("owners", t.Owners())
	e.OptString("rerun", guide.Command(t))
	e.OptString("sourceUrl", guide.SourceURL(t))
	if old, _ := view.Before(t); old != nil {
		e.Open("before", '{')
		encodeFailure(e, old)
		e.Close('}')
	}
	if t.Reruns != nil {
		encodeReruns(e, t.Reruns)
	}
	if t.Baseline != nil {
		e.Open("baseline", '{')
		e.String("status", t.Was.String())
		e.OptString("runId", t.Baseline.Run.ID)
		e.OptInt("runsBack", t.Baseline.Run.Back)
		e.Close('}')
	}
	e.Close('}')
}

func encodeSince(e *view.Encoder, t *gate.Test) {
	if t.Since != nil {
		e.OptString("since", t.Since.ID)
		e.OptString("sinceCommit", t.Since.Commit)
		e.OptTime("sinceTime", t.Since.When())
	}
}

func encodeReruns(e *view.Encoder, evidence *gate.Evidence) {
	e.Open("reruns", '{')
	e.OptString("base", evidence.Base)
	e.Open("tries", '[')
	for _, try := range evidence.Tries {
		e.Open("", '{')
		e.OptBool("atBase", try.AtBase)
		e.String("extent", [...]string{"all", "group", "alone"}[min(try.Extent, testdelta.Alone)])
		encodeFailure(e, &try.Failure)
		e.Close('}')
	}
	e.Close(']')
	e.Close('}')
}

// encodeFailure writes another result of a test, with the start of its message.
func encodeFailure(e *view.Encoder, f *testdelta.Failure) {
	e.String("status", f.Status.String())
	e.OptString("message", failtext.Excerpt(f.Message))
	e.OptString("kind", view.Kind(f.Fingerprint))
	e.OptString("at", view.FailureLocation(f))
}
