package verify

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
)

// judge gives the verdicts. A task for which the base has no answer is an
// environment of its own, so that its failures alone are unproven.
func (v *verifier) judge(tasks []*task) (*gate.Outcome, error) {
	info := testdelta.Info{Commit: v.head, Partial: true}
	run, base := &testdelta.Run{Info: info}, &testdelta.Run{Info: testdelta.Info{Commit: v.baseCommit, Partial: true}}
	var unanswered []gate.Comparison
	for _, t := range tasks {
		if t.unanswered != "" {
			own := &testdelta.Run{Info: info, Results: t.results}
			if len(tasks) > 1 {
				own.Env = t.Name
			}
			unanswered = append(unanswered, gate.Comparison{Run: own, Past: testdelta.NoPast(t.unanswered)})
			continue
		}
		run.Results, base.Results = append(run.Results, withoutFallenTallies(t.results, t.atBase)...), append(base.Results, t.atBase...)
	}
	past := testdelta.NoPast("nothing failed that the base had to be asked about")
	if len(base.Results) > 0 || slices.ContainsFunc(run.Results, isRed) {
		past = v.Names.PastOf(base).From(testdelta.Origin{Why: v.why + "; only what failed was run there"})
	}
	if len(run.Results) > 0 {
		unanswered = slices.Insert(unanswered, 0, gate.Comparison{Run: run, Past: past})
	}
	g := v.Gate.OnFailures()
	g.Detector = flaky.Func(func(c flaky.Case) (string, bool) {
		why, ok := v.flakes[c.Result.ID]
		return why, ok && c.Run == &run.Info
	})
	o, err := g.CheckAll(unanswered...)
	if err != nil {
		return nil, err
	}
	for _, t := range o.Tests {
		t.Timing, t.Usual = "", 0 // one timing of each says nothing
		if t.History == nil && !t.Status.Red() {
			t.Transition = "" // it is not known to be new
		}
	}
	return o, nil
}

// explain says how to see each blocking failure again, and cuts a check's output down to what is new.
func (v *verifier) explain(o *gate.Outcome, tasks []*task) {
	owners := map[testdelta.ID]*task{}
	for _, t := range tasks {
		for _, r := range t.results {
			if isRed(r) {
				owners[r.ID] = t
			}
		}
	}
	for _, test := range o.Tests {
		t := owners[test.ID]
		if !test.Blocking || t == nil {
			continue
		}
		test.Rerun = t.reproduce(test.Result, v.prefix)
		if test.ID == t.id() && test.Verdict == gate.Introduced {
			test.Reason = "the base did not fail this way"
			if fresh := newFindings(test); len(fresh) > 0 {
				test.Message, test.Reason = strings.Join(fresh, "\n"), "the base has other findings, but not these"
			}
		}
	}
}
