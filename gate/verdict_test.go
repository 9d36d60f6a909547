package gate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/testgen"
)

// check judges the last of some runs, oldest first, against the others.
func check(t rapid.TB, g gate.Gate, runs ...*testdelta.Run) *gate.Outcome {
	t.Helper()
	runs = slices.Clone(runs)
	slices.Reverse(runs)
	o, err := g.Check(runs[0], testdelta.PastOf(runs[1:]...))
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// story reads runs, oldest first, from "a passed, b failed | a failed: why".
func story(text string) []*testdelta.Run {
	var runs []*testdelta.Run
	for i, results := range strings.Split(text, " | ") {
		run := testgen.Run(strings.Split(results, ", ")...)
		run.ID = fmt.Sprint("r", i)
		runs = append(runs, run)
	}
	return runs
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		story   string
		verdict gate.Verdict // of the last run's first result
		reason  string
	}{
		{"a failed", gate.Unproven, "no baseline"},
		{"a passed | a passed | a failed", gate.Introduced, "last 2 runs"},
		{"b passed | a failed", gate.Introduced, "new"},
		{"a skipped | a failed", gate.Introduced, "never run"},
		{"a passed | a skipped | a broken", gate.Introduced, "2 runs back"},
		{"a passed | a failed | a failed | a broken", gate.Inherited, "since run r1"},
		{"a failed: port 1 | b passed | a failed: port 2", gate.Inherited, "r0"},
		{"a failed: x | a skipped | a failed: y", gate.Introduced, "another way"},
		{"a failed: x, a passed | a failed: y, a passed", gate.Introduced, "repeats"},
		{"a failed: x | a! broken: panic", gate.Introduced, "another way"},
		{"a failed, a failed | a failed: got 3, a failed", gate.Introduced, "another way"},
		{"a failed: x, b passed | a! broken: panic", gate.Introduced, "did not get to run"},
		{"a! broken: no /tmp/TestA12/001/x | a! broken: no /tmp/TestA34/001/x", gate.Inherited, "r0"},
		{"a/x failed: m | a failed, a/x failed: m", gate.Inherited, "through its subtests"},
		{"a/x failed: m | a failed, a/x failed: m, a/y/z failed: n", gate.Introduced, "new"},
		{"a/x failed: m, a/y failed: m | a failed, a/y failed: m, a/x failed: m", gate.Inherited, "such as a/x"},
		{"a/x failed: m | a failed: own, a/x failed: m", gate.Introduced, "new"},
		{"a failed, a/x failed: m | a failed: own, a/x failed: m", gate.Introduced, "a new line: own"},
		{"a passed | a! broken", gate.Introduced, "did not have"},
		{"b passed, c! broken: x | c! broken: x, b passed", gate.Inherited, "r0"},
		{"b passed | a! broken: x, b passed", gate.Introduced, "did not have"},
		{"a! broken | a! broken", gate.Unproven, "no text"},
		{"a! broken: x.go:3: no y | a! broken: x.go:9: no y", gate.Inherited, "r0"},
		{"a! broken: x.go:3: no y1 | a! broken: x.go:3: no y2", gate.Introduced, "no y2"},
		{"a! broken: x.go:3: no y | a! broken: x.go:3: no y\nx.go:7: no y", gate.Introduced, "a line more: x.go:7"},
		{"a! broken: boom | b passed | a! broken: boom", gate.Introduced, "did not"},
		{"a! broken: boom, b passed | a! broken: boom", gate.Introduced, "did not get to run"},
		{"a! broken: boom[…] | a! broken: boom[…]", gate.Unproven, "too long"},
	} {
		o := check(t, gate.Gate{}, story(c.story)...)
		got := o.Tests[0]
		if got.Verdict != c.verdict || !strings.Contains(got.Reason, c.reason) {
			t.Errorf("%q: got %s (%s), want %s (%s)", c.story, got.Verdict, got.Reason, c.verdict, c.reason)
		}
		if blocks := c.verdict != gate.Inherited; got.Blocking != blocks || o.Passed() == blocks {
			t.Errorf("%q: blocking %t, passed %t", c.story, got.Blocking, o.Passed())
		}
	}
}

func TestAChangedFailureIsMarked(t *testing.T) {
	for text, want := range map[string]bool{"a failed: took 3s | a failed: took 4s": false, "a failed: got 3 | a failed: got 4": true} {
		if got := check(t, gate.Gate{}, story(text)...).Tests[0]; got.Changed != want || got.Verdict != gate.Inherited {
			t.Errorf("%q: %s, changed %t", text, got.Verdict, got.Changed)
		}
	}
}

func TestARunAgainstItselfBlocksNoTest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := testgen.AnyRun().Draw(t, "run")
		if o := check(t, gate.Gate{}, run, run); o.Passed() != (run.Counts().Ran() > 0) {
			t.Fatalf("violations: %v", o.Violations)
		}
	})
}

func TestTurningAPassRedNeverOpensTheGate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runs := rapid.SliceOfN(testgen.AnyRun(), 1, 5).Draw(t, "runs")
		last := runs[len(runs)-1]
		r := &last.Results[rapid.IntRange(0, len(last.Results)-1).Draw(t, "result")]
		r.Status, r.Message = testdelta.Passed, ""
		passed := check(t, gate.Gate{}, runs...).Passed()
		r.Status, r.Message = testdelta.Failed, testgen.Result().Draw(t, "like").Message
		if !passed && check(t, gate.Gate{}, runs...).Passed() {
			t.Fatal("the gate passes with one more failure")
		}
	})
}
