package verify

import (
	"cmp"
	"context"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/judge"
	"github.com/testdelta/testdelta/owners"
	"github.com/testdelta/testdelta/rerun"
)

// ciRules need what only a CI job has: a history, metrics and environments.
var ciRules = []string{
	"allTestsContainEnv", "baselineRequired", "environmentsTested", "maxBaselineAge", "maxFailureAge", "maxSlowdown",
	"metricMax", "metricMaxDelta", "metricMaxDeltaPercent", "metricMin",
}

// judge joins the tasks into one run, and checks the gate's rules on it.
func (v *verifier) judge(ctx context.Context, tasks []*task) (*gate.Outcome, error) {
	run := &testdelta.Run{Info: testdelta.Info{Commit: cmp.Or(v.other, v.Head), Dirty: len(v.own) > 0 && v.other == "", Fork: v.from.Commit}}
	c := gate.Comparison{Run: run, Reruns: map[int]*gate.Evidence{}}
	var base *testdelta.Run
	for _, t := range tasks {
		for i, e := range t.evidence {
			c.Reruns[len(run.Results)+i] = e
		}
		run.Results, run.Notes = append(run.Results, t.First.Results...), append(run.Notes, t.First.Notes...)
		if run.ExitCode = cmp.Or(run.ExitCode, t.First.ExitCode); t.WholeBase() != nil {
			base = new(testdelta.Run)
		}
		// Some of the tests are a piece of the suite, as a shard is: the rules on their number do not apply.
		if t.skipped != "" || t.selected {
			run.Shard = testdelta.Shard{Index: 1, Total: 2}
		}
	}
	for i := 0; base != nil && i < len(tasks); i++ {
		// A task that was not run at the base counts as unchanged.
		base.Results = append(base.Results, cmp.Or(tasks[i].WholeBase(), tasks[i].First.Run).Results...)
	}
	c.Past = v.base.Past(base)
	origin.Detector{Dir: v.Dir}.ListChanged(ctx, run, v.from.Commit)
	o, err := (&judge.Job{Config: v.Config, Owners: owners.Open(ctx, v.Dir)}).Conclude(ctx, c)
	if err != nil {
		return nil, err
	}
	forCI := func(v gate.Violation) bool { return slices.Contains(ciRules, v.Rule) }
	o.Violations, o.LetThrough = slices.DeleteFunc(o.Violations, forCI), slices.DeleteFunc(o.LetThrough, forCI)
	tests := o.Tests
	for _, t := range tests {
		t.Blocking = t.Blocking && (t.Status != testdelta.Passed || t.Timing == "" || blocks(o, t))
	}
	rerun.DropGuesses(o)
	for _, t := range tasks {
		t.Explain(tests[:len(t.First.Results)], cmp.Or(v.Dir, "."))
		tests = tests[len(t.First.Results):]
	}
	return o, nil
}

// blocks reports whether one of an outcome's violations holds a test against the run.
func blocks(o *gate.Outcome, t *gate.Test) bool {
	return slices.ContainsFunc(o.Violations, func(v gate.Violation) bool { return !v.Warning && slices.Contains(v.Tests, t) })
}
