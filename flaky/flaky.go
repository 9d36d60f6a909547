// Package flaky tells flakes from regressions. It excuses a failure, never a
// test: that a test is flaky says nothing of a failure it has not shown before.
// Everything here is a pure function of the model. docs/verdicts.md gives the rules.
package flaky

import (
	"github.com/testdelta/testdelta"
)

// Detector decides whether a failure is a flake. One that reads more history than
// every past holds says so with a further method, Needs() testdelta.Needs.
type Detector interface {
	// Excuse reports whether the evidence shows the failure to be a flake, and
	// why, in one line with counts that a person can check. When it does not, why
	// may say what fell short.
	//
	// A gate also asks about earlier failures that have no stored verdict, as they
	// stood then, so the answer must depend on the case alone.
	Excuse(Case) (why string, ok bool)
}

// Func is a [Detector] made of a function.
type Func func(Case) (why string, ok bool)

// Excuse calls f.
func (f Func) Excuse(c Case) (why string, ok bool) { return f(c) }

// Case is a failure and what was known when it happened.
type Case struct {
	// Result is the red result.
	Result *testdelta.Result
	// Run is the run that it is in. It is never nil.
	Run *testdelta.Info
	// Samples are the test's earlier results on the base branch, newest first.
	Samples []testdelta.Sample
	// OwnRuns are its results in earlier runs of the same commit or branch, newest
	// first. They can show that a failure lasts, but not that it is not the change's.
	OwnRuns []testdelta.Sample
	// OtherBranches are its results on branches that share no commit with the change.
	OtherBranches []testdelta.Sample
	// Spread says how many tests this same failure hit in its run, and then in
	// each earlier run in which it hit any. That is empty if it hit few now. It is a
	// function because it reads the failures of all tests. It may be nil.
	Spread func() []Spread
}

// Spread is what one failure did in one run.
type Spread struct {
	// Back is how many runs lie between the failure's run and this one, plus one. It is 0 for its own.
	Back int
	// Tests is the number of tests that it hit. Of those, Recovered passed in
	// the next run, and Lasted were red there.
	Tests, Recovered, Lasted int
}
