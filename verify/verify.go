// Package verify says what a work tree's changes broke, with no history: it runs
// checks there and, where they fail, again at the base commit. It compares test
// by test and finding by finding, so a check that is already red hides nothing.
package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/report"
)

// Job says what to verify. The zero value builds, vets and tests what changed
// in the Go module of the current folder.
type Job struct {
	// Config has the checks, and the quarantine; see [config.Load].
	config.Config
	// Dir is the folder in which commands run.
	Dir string
	// Base is a commit or branch to compare with. The default is the base branch.
	Base string
	// Command, if set, is run in place of the checks, with no shell.
	Command []string
	// Reports are the files, folders or globs of the reports that Command writes.
	Reports []string
	// Timeout limits each command that has no limit of its own. Zero is none.
	Timeout time.Duration

	// NoChecks runs only Command or the Go tests: no configured check, build or vet.
	NoChecks bool
	// NoBase leaves the base alone, so that every failure is unproven.
	NoBase bool
	// NoCache runs the base even if its results are known.
	NoCache bool
	// Log, if set, is told what is being run and why.
	Log io.Writer
}

// session is a job under way.
type session struct {
	Job
	*checkout
	base   *worktree // made when first needed
	flakes map[testdelta.ID]string
}

// Verify runs the job. It leaves the checkout, the index and the stash as they
// are, but for what the commands themselves write. If ctx ends, so do they.
// An error means that the changes cannot be judged, not that they fail.
func (j Job) Verify(ctx context.Context) (_ *gate.Outcome, err error) {
	s := &session{Job: j, flakes: map[testdelta.ID]string{}}
	if s.checkout, err = openCheckout(ctx, j.Dir, j.Base); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.base.remove()) }()
	tasks, err := s.plan(ctx)
	if err != nil {
		return nil, err
	}
	for _, t := range tasks {
		if t.skipped != "" {
			t.results = []testdelta.Result{{ID: t.id(), Status: testdelta.Skipped, Message: t.skipped}}
			s.logf("Skipping %s: %s", t.Name, t.skipped)
			continue
		}
		s.logf("Running %s", t.Name)
		if t.results, err = s.run(ctx, t, s.top); err != nil {
			return nil, fmt.Errorf("%s: %w", t.Name, err)
		}
	}
	for _, t := range tasks {
		if slices.ContainsFunc(t.results, isRed) {
			if err := s.runAtBase(ctx, t); err != nil {
				return nil, fmt.Errorf("%s, at the base: %w", t.Name, err)
			}
		}
	}
	o, err := s.judge(tasks)
	if err != nil || o.Passed() {
		return o, err
	}
	for _, t := range tasks {
		if err := s.findFlakes(ctx, t, o); err != nil {
			return nil, fmt.Errorf("%s, run again: %w", t.Name, err)
		}
	}
	if len(s.flakes) > 0 {
		o, err = s.judge(tasks)
	}
	if err == nil {
		s.explain(o, tasks)
	}
	return o, err
}

// judge gives the verdicts. A task for which the base has no answer is an
// environment of its own, so that its failures alone are unproven.
func (s *session) judge(tasks []*task) (*gate.Outcome, error) {
	info := testdelta.Info{Commit: s.head, Partial: true}
	run, base := &testdelta.Run{Info: info}, &testdelta.Run{Info: testdelta.Info{Commit: s.baseCommit, Partial: true}}
	var unanswered []gate.Comparison
	for _, t := range tasks {
		if t.unanswered != "" {
			own := &testdelta.Run{Info: info, Results: t.results}
			if len(tasks) > 1 {
				own.Env = t.Name
			}
			unanswered = append(unanswered, gate.Comparison{Run: own, Past: testdelta.Past{Why: t.unanswered}})
			continue
		}
		run.Results, base.Results = append(run.Results, withoutFallenTallies(t.results, t.atBase)...), append(base.Results, t.atBase...)
	}
	past := testdelta.Past{Why: "nothing failed that the base had to be asked about"}
	if len(base.Results) > 0 || slices.ContainsFunc(run.Results, isRed) {
		past = s.Names.PastOf(run, base)
		past.Why, past.Pair = s.why+"; only what failed was run there", false // one timing of each says nothing
	}
	if len(run.Results) > 0 {
		unanswered = slices.Insert(unanswered, 0, gate.Comparison{Run: run, Past: past})
	}
	g := s.Gate.OnFailures()
	g.Detector = flaky.Func(func(c flaky.Case) (string, bool) {
		why, ok := s.flakes[c.Result.ID]
		return why, ok && c.Run == &run.Info
	})
	o, err := g.CheckAll(unanswered...)
	if err != nil {
		return nil, err
	}
	for _, t := range o.Tests {
		if t.Record == nil && !t.Status.Red() {
			t.Transition = "" // it is not known to be new
		}
	}
	return o, nil
}

// explain says how to see each blocking failure again, and cuts a check's output down to what is new.
func (s *session) explain(o *gate.Outcome, tasks []*task) {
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
		test.Rerun = t.reproduce(test.Result, s.prefix)
		if test.ID == t.id() && test.Verdict == gate.Introduced {
			test.Reason = "the base did not fail this way"
			if fresh := newFindings(test); len(fresh) > 0 {
				test.Message, test.Reason = strings.Join(fresh, "\n"), "the base has other findings, but not these"
			}
		}
	}
}

func isRed(r testdelta.Result) bool { return r.Status.Red() }

func (s *session) logf(format string, args ...any) {
	if s.Log != nil {
		_ = report.Message(s.Log, fmt.Sprintf(format, args...)) // a log that is lost changes no verdict
	}
}
