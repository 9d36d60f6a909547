// Package gatetest checks for regressions inside go test.
//
//   - [NoRegressions] and [Passes] judge one run against another.
//   - [MatchBaseline] holds a suite with known failures to a checked-in file.
//   - [Holds] and [Breaks] test a rule of your own, on runs spelled out with [Run].
//
// Missing evidence ends the test with a failure, never with a skip or a pass.
// A package that calls [Load], [NoRegressions], [Passes] or [MatchBaseline] is
// never answered from go test's cache, which would overlook a changed report.
package gatetest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
)

// Load reads the reports in files, folders and globs as one run, as
// [formats.Load] does. It ends the test if they cannot be read or list no test.
func Load(t testing.TB, paths ...string) *testdelta.Run {
	t.Helper()
	uncache(t)
	run, err := formats.Load(t.Context(), paths...)
	if err != nil {
		t.Fatalf("cannot load the reports: %v", err)
	}
	return run
}

// NoRegressions fails the test if the default gate blocks current, judged
// against baseline. Failures that baseline had too do not block.
func NoRegressions(t testing.TB, baseline, current *testdelta.Run) {
	t.Helper()
	Passes(t, gate.Gate{}, baseline, current)
}

// Passes is [NoRegressions] with a gate of your own. Warnings are logged.
func Passes(t testing.TB, g gate.Gate, baseline, current *testdelta.Run) {
	t.Helper()
	uncache(t)
	if baseline == nil {
		t.Fatalf("cannot judge: there is no baseline run")
	}
	wantPass(t, judge(t, g, baseline, current))
}

// judge checks current against baseline, or against no past if that is nil.
func judge(t testing.TB, g gate.Gate, baseline, current *testdelta.Run) *gate.Outcome {
	t.Helper()
	var past testdelta.Past
	if baseline != nil {
		if len(baseline.Results) == 0 {
			t.Fatalf("cannot judge: the baseline run has no tests")
		}
		past = testdelta.PastOf(baseline)
	}
	if current == nil || len(current.Results) == 0 { // a gate would let an empty shard pass
		t.Fatalf("cannot judge: the current run has no tests")
	}
	outcome, err := g.Check(current, past)
	if err != nil {
		t.Fatalf("cannot judge: %v", err)
	}
	return outcome
}

func wantPass(t testing.TB, o *gate.Outcome) {
	t.Helper()
	var broken strings.Builder
	for _, v := range o.Violations {
		text := printable(v.Rule + ": " + v.Message)
		if v.Warning {
			t.Logf("warning: %s", text)
		} else {
			fmt.Fprintln(&broken, text)
		}
	}
	if !o.Passed() {
		t.Errorf("%s%s", &broken, blockingDiff(o))
	}
}
