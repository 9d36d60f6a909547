package gatetest

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// Run spells out a run, one result to a line:
//
//	passed login
//	failed shop.Cart checkout # want 3, got 4
//	skipped shop.Cart "gift wrap"
//
// After the status comes a name, a suite and a name, or those and a key (see
// [testdelta.ID]). Each is a word or a double-quoted Go string. What follows #
// is the message. Blank lines, and lines that begin with #, are passed over.
// Set anything else, such as a duration, on the returned results.
func Run(t testing.TB, lines ...string) *testdelta.Run {
	t.Helper()
	run, err := parse(strings.Join(lines, "\n"))
	if err != nil {
		t.Fatalf("cannot read the run: %v", err)
	}
	return run
}

// Holds fails the test if rule blocks current. The default rules are off, and
// a nil baseline stands for no history. Warnings are logged.
func Holds(t testing.TB, rule gate.Rule, baseline, current *testdelta.Run) {
	t.Helper()
	wantPass(t, judge(t, alone(rule), baseline, current))
}

// Breaks is the opposite of [Holds]. It fails the test unless rule blocks
// current and blames exactly the given tests, named as by [testdelta.ID.String],
// in any order. Give none for a rule about the run as a whole.
func Breaks(t testing.TB, rule gate.Rule, baseline, current *testdelta.Run, blamed ...string) {
	t.Helper()
	o := judge(t, alone(rule), baseline, current)
	if o.Passed() {
		t.Errorf("rule %q holds, but should block", rule.Name)
		return
	}
	var got []string
	for _, test := range slices.Concat(o.Tests, o.Removed) {
		if test.Blocking {
			got = append(got, test.String())
		}
	}
	slices.Sort(got)
	if d := cmp.Diff(slices.Sorted(slices.Values(blamed)), got); d != "" {
		t.Errorf("rule %q blames other tests (-want +got):\n%s", rule.Name, d)
	}
}

// alone returns a gate with no other rule.
func alone(rule gate.Rule) gate.Gate {
	g := gate.Gate{Rules: []gate.Rule{rule}}
	for _, r := range gate.Defaults() {
		g.Off = append(g.Off, r.Name)
	}
	return g
}
