// Package flaky tells flakes from regressions. It excuses a failure, never a
// test: that a test is flaky says nothing of a failure it has not shown before.
// Everything here is a pure function of the model. docs/verdicts.md gives the rules.
package flaky

import (
	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/signature"
)

// Detector decides whether a failure is a flake.
type Detector interface {
	// Excuse reports whether the evidence shows the failure to be a flake, and
	// why, in one line with counts that a person can check. When it does not, why
	// may say what fell short.
	//
	// A gate also asks about the failures that led up to this one, as they stood
	// then, so the answer must depend on the case alone.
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
	// Siblings are its results in earlier runs of the same commit or branch, newest first.
	Siblings []testdelta.Sample

	scene *Scene
	back  int // of the run that the failure is in; 0 for the one being judged
}

// Earlier returns the case of a failure in Samples[i], as it stood then.
func (c Case) Earlier(i int, failure testdelta.Failure) Case {
	s := c.Samples[i]
	r := &testdelta.Result{ID: c.Result.ID, Status: failure.Status, Message: failure.Message, Flaky: s.Flaky}
	for _, f := range s.Failures {
		if f.Retried {
			r.Retries = append(r.Retries, testdelta.Attempt{Status: f.Status, Message: f.Message})
		}
	}
	return Case{Result: r, Run: &s.Run.Info, Samples: c.Samples[i+1:], scene: c.scene, back: s.Run.Back}
}

// Signature returns a failure's message with its volatile parts masked: numbers,
// ports, ids, times and temporary paths. Failures with one signature have one
// cause. A later release may mask more, so do not store signatures.
func Signature(message string) string { return signature.Of(message) }
