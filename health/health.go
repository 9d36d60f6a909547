// Package health reports on the base branch: what is red and since when, what its flakes cost,
// and what changed in the last week. It is a pure function of what a history has read;
// judge.Job.Status joins the two. docs/status.md gives the rules.
package health

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/envname"
	"github.com/testdelta/testdelta/internal/wildcard"
	"github.com/testdelta/testdelta/internal/words"
)

// Week is the period whose changes a report lists.
const Week = 7 * 24 * time.Hour

// maxIdle is how long an environment may have no run, while others do, before it is left out.
const maxIdle = 30 * 24 * time.Hour

// Options says what to report on. The zero value is everything, under the default gate.
type Options struct {
	// Gate gives the quarantine, the flake detector, the owners of tests and the present time.
	Gate gate.Gate
	// Env, if set, is the one environment to show. Quarantine entries are still judged by all.
	Env string
	// Owners, if any, are those whose tests are shown; see [gate.OwnedBy].
	Owners []string
}

// Report is the state of the base branch.
type Report struct {
	Branch string
	Now    time.Time
	// Forge makes links to commits, runs and source lines.
	Forge testdelta.Forge
	// Owners are those of [Options].
	Owners       []string
	Environments []*Environment
	// Quarantine has every entry, in the order of the configuration.
	Quarantine []Entry
	// Notes are remarks for the reader, such as what was left out.
	Notes []string
}

// Environment is the base branch in one environment.
type Environment struct {
	Name string
	// Latest is its latest run, which may be partial.
	Latest *testdelta.PastRun
	// Breaks have the standing failures, the latest first.
	Breaks []*Break
	// Flaking are the tests that are red now, with a failure that is a flake.
	Flaking []*gate.Test
	// Flakes are the flaky tests, the costliest first.
	Flakes []Flake
	// Changes are the tests that got better or worse in the last [Week].
	Changes []Change
	// Slowest are the 20 slowest tests.
	Slowest []Timing
	// Trend has the whole runs or, if there are none, the partial ones, oldest first.
	// Like the two weeks that sum them up, it covers the tests of every owner.
	Trend                []Point
	LastWeek, WeekBefore Period
}

// Test names a test and its owners.
type Test struct {
	testdelta.ID
	Owners []string
}

// Of reports on some surveys, as the Survey method of a history returns them.
func Of(surveys []*testdelta.Survey, opt Options) *Report {
	opt.Gate.Now = cmp.Or(opt.Gate.Now, time.Now())
	r := &Report{Now: opt.Gate.Now, Owners: opt.Owners}
	var newest time.Time
	for _, s := range surveys {
		r.Branch = cmp.Or(r.Branch, s.Branch)
		if lastRecorded(s).After(newest) {
			newest = lastRecorded(s)
		}
	}
	var (
		studies []*study
		stale   []string
	)
	for _, s := range surveys {
		asked := opt.Env != "" && envname.Is(s.Env, opt.Env)
		if !asked && newest.Sub(lastRecorded(s)) > maxIdle {
			stale = append(stale, cmp.Or(s.Env, "(no name)"))
			continue
		}
		st := newStudy(s, opt)
		studies = append(studies, st)
		if asked || opt.Env == "" {
			r.Environments = append(r.Environments, st.environment())
		}
	}
	if len(stale) > 0 && opt.Env == "" {
		r.Notes = append(r.Notes, fmt.Sprintf("left out %s with no run for 30 days: %s", words.Count(len(stale), "environment"), words.Some(stale, 5)))
	}
	r.Quarantine = entries(studies, opt)
	return r
}

func lastRecorded(s *testdelta.Survey) time.Time {
	return slices.MaxFunc(s.Runs, func(a, b *testdelta.PastRun) int { return a.Recorded.Compare(b.Recorded) }).Recorded
}

// Red returns the tests that are red now: the standing failures, and then those that flake.
func (e *Environment) Red() (tests []*gate.Test) {
	for _, b := range e.Breaks {
		tests = append(tests, b.Tests...)
	}
	return append(tests, e.Flaking...)
}

// study is what is worked out from one environment's survey.
type study struct {
	*testdelta.Survey
	Gate    gate.Gate
	shown   func(owners []string) bool
	entries []matcher // those that have not expired
	// weekAgo is the Back of the run that was the latest a week ago, and lastWhole that of
	// the latest whole run. Each is never if there is no such run.
	weekAgo, lastWhole int
	failed             []*failedTest
	// timed has every test of failed, with its timeline in Survey.Timed, or nil if it has none.
	timed map[testdelta.ID]*testdelta.Timeline
}

func newStudy(s *testdelta.Survey, opt Options) *study {
	st := &study{Survey: s, Gate: opt.Gate, shown: opt.shown(), weekAgo: backAt(s.Runs, opt.Gate.Now.Add(-Week)), lastWhole: never}
	if i := slices.IndexFunc(s.Runs, (*testdelta.PastRun).Whole); i >= 0 {
		st.lastWhole = s.Runs[i].Back
	}
	for _, e := range opt.Gate.Quarantine {
		if !e.Expired(opt.Gate.Now) {
			st.entries = append(st.entries, matcher{e, e.Matcher()})
		}
	}
	st.readFailed()
	return st
}

func (opt Options) shown() func(owners []string) bool {
	if len(opt.Owners) == 0 {
		return func([]string) bool { return true }
	}
	return wildcard.Owners(opt.Owners...)
}

func (st *study) environment() *Environment {
	e := &Environment{Name: st.Env, Latest: st.Runs[0], Flakes: st.flakes(), Changes: st.changes(), Slowest: st.slowest()}
	e.Breaks, e.Flaking = st.red()
	e.Trend, e.LastWeek, e.WeekBefore = st.trend()
	return e
}

// test finds a test's owners, and reports whether it is to be shown.
func (st *study) test(t *testdelta.Timeline, ownerless bool) (_ Test, shown bool) {
	test := Test{ID: t.ID}
	if st.Gate.Owners != nil {
		test.Owners = st.Gate.Owners(&testdelta.Result{ID: t.ID, File: t.File, Ownerless: ownerless})
	}
	return test, st.shown(test.Owners)
}

func compareIDs(a, b testdelta.ID) int {
	return cmp.Or(cmp.Compare(a.Suite, b.Suite), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Key, b.Key))
}
