package gate

import (
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// This file finds the ways to weaken a suite without failing a test. Reports
// always name them, and each has a rule that blocks on it.

// NewlySkipped is a [Filter] for the tests that passed the last time, and are now skipped.
// It leaves out a name that was both passed and skipped then.
func NewlySkipped(t *Test) bool {
	return t.Status == testdelta.Skipped && t.Was == testdelta.Passed && t.Baseline == &t.History.Samples[0] && !t.Baseline.Skipped
}

// NewlyRetried is a [Filter] for the tests that passed only on a retry, after a
// failure that the base branch has not shown.
func NewlyRetried(t *Test) bool {
	if !passedOnRetry(t) {
		return false
	}
	if t.History == nil {
		return true
	}
	first := slices.IndexFunc(t.Retries, isRed)
	now := fingerprint.Of(new(t.Retries[first].Failure()))
	return !slices.ContainsFunc(t.History.Samples, func(s testdelta.Sample) bool {
		return slices.ContainsFunc(s.Failures[:min(len(s.Failures), maxTried)], func(f testdelta.Failure) bool { return now.Resembles(fingerprint.Of(&f)) })
	})
}

func passedOnRetry(t *Test) bool {
	return t.Status == testdelta.Passed && slices.ContainsFunc(t.Retries, isRed)
}

func isRed(a testdelta.Attempt) bool { return a.Status.Red() }

// NoSkipped is broken by each test that is [NewlySkipped].
func NoSkipped() Rule { return Forbid("noSkipped", "went from passed to skipped", NewlySkipped) }

// NoRemoved is broken by each removed test that passed in the last full run.
func NoRemoved() Rule { return ForbidRemoved("noRemoved", WithStatus(testdelta.Passed)) }

// NoNewRetries is broken by each test that is [NewlyRetried].
func NoNewRetries() Rule {
	return Forbid("noNewRetries", "passed only on a retry, for the first time", NewlyRetried)
}

// NoUnreached is broken by each test that a crash keeps from running, even if the crash is inherited.
func NoUnreached() Rule {
	return Rule{Name: "noUnreached", Check: func(o *Outcome) []Violation { return blame(o.Unreached, "did not run, because of a crash") }}
}
