package gate

import (
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// This file has what weakens a suite or its gate without failing a test. Reports
// always name it, and each kind has a rule that blocks on it.

// NewlySkipped is a [Filter] for the tests that passed the last time, and are now skipped.
func NewlySkipped(t *Test) bool {
	return t.Status == testdelta.Skipped && t.Was == testdelta.Passed && t.Baseline == &t.History.Samples[0]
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
		return len(s.Failures) > 0 && now.Resembles(fingerprint.Of(&s.Failures[0]))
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

// NoUnreached is broken by each test that a crash keeps from running, be it an inherited one.
func NoUnreached() Rule {
	return Rule{Name: "noUnreached", Check: func(o *Outcome) []Violation { return blame(o.Unreached, "did not run, because of a crash") }}
}

const noConfigEdits = "noConfigEdits"

// NoConfigEdits is broken by a change that edits the gate's configuration. It
// holds even for the change that takes it out.
func NoConfigEdits() Rule {
	return Rule{Name: noConfigEdits, Check: func(o *Outcome) []Violation {
		if o.ConfigFile == "" {
			return nil
		}
		return violation("the change edits %s", o.ConfigFile)
	}}
}

// ConfigEdit is a change's edit to the gate's own configuration.
type ConfigEdit struct {
	// File names the configuration in reports.
	File string
	// Before is the gate as it was.
	Before Gate
}

// compare fills in what the edit let through.
func (e *ConfigEdit) compare(o *Outcome) error {
	before := e.Before
	before.Now = o.Now
	then, err := before.check(o.Comparisons, e.File)
	if err != nil {
		return err
	}
	blocked, broken := map[testKey]bool{}, map[string]bool{}
	for _, v := range o.Violations {
		broken[v.Rule] = broken[v.Rule] || !v.Warning
		for _, t := range v.Tests {
			blocked[testKey{t.Env, t.Suite, t.Name}] = t.Blocking
		}
	}
	for _, v := range then.Violations {
		passing := Filter(func(t *Test) bool { return !blocked[testKey{t.Env, t.Suite, t.Name}] }).of(v.Tests)
		switch {
		case v.Warning || len(passing) == 0 && (len(v.Tests) > 0 || broken[v.Rule]):
		case v.Rule == noConfigEdits:
			o.Violations = append(o.Violations, v)
		default:
			v.Tests = passing
			o.LetThrough = append(o.LetThrough, v)
		}
	}
	return nil
}
