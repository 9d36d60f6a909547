package gate

import (
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
)

// Outcome is a judged run.
type Outcome struct {
	// Comparisons has one entry for each environment of the run.
	Comparisons []Comparison
	// Tests has one entry for each result, in the run's order.
	Tests []*Test
	// Removed are the tests of the last full run that this one lacks. Their
	// results are the earlier run's.
	Removed []*Test
	// Unreached are the tests that a crash keeps from running, with their last pass.
	Unreached []*Test
	// ConfigFile names the gate's configuration file if the change edits it.
	ConfigFile string
	// LetThrough is what would block under the configuration as it was, and does not.
	LetThrough []Violation
	// Violations are the broken rules, in the order of the rules.
	Violations []Violation
	// Stale are the quarantine entries that expired, match nothing or pass again.
	Stale []Stale
	// Now is when the run was judged.
	Now time.Time
}

// Passed reports whether nothing blocks.
func (o *Outcome) Passed() bool { return !blocks(o.Violations) }

// Counts counts Tests by status.
func (o *Outcome) Counts() testdelta.Counts {
	var c testdelta.Counts
	for _, t := range o.Tests {
		c.Add(t.Status, 1)
	}
	return c
}

// KeepVerdicts writes each failure's verdict into its [testdelta.Result], so that
// a history stores it when the run is recorded.
func (o *Outcome) KeepVerdicts() {
	for _, t := range o.Tests {
		if !t.Status.Red() {
			continue
		}
		j := &testdelta.Judgement{Verdict: string(t.Verdict), Reported: !t.excused}
		if t.Reruns != nil {
			j.Here, j.AtBase = t.Reruns.count()
		}
		if t.began != nil {
			j.Since = &testdelta.Info{ID: t.began.ID, Commit: t.began.Commit, Recorded: t.began.Recorded}
		}
		t.Judgement = j
	}
}

// Test is a result with its history and, if it is red, its verdict.
type Test struct {
	*diff.Change
	Env string

	Verdict Verdict
	// Reason is one line in support of the verdict, which a person can check.
	Reason string
	// Since is the run in which an inherited failure began.
	Since *testdelta.PastRun
	// Older is set if that is only the oldest run that was read; see [MaxFailureAge].
	Older bool
	// Changed marks an inherited failure whose values or lines are not all the baseline's.
	Changed bool
	// Folded marks a test that fails only through its subtests, which reports show in its place.
	Folded bool

	// Blocking is set if a rule that blocks holds this test against the run.
	Blocking bool

	excused     bool // nobody has been blocked for this failure yet
	stopsOthers bool // a crash that kept tests from running

	// Reruns is what running the test again showed, if it was.
	Reruns *Evidence
	// Rerun is a command that shows the failure again, where one is known.
	Rerun string

	began  *testdelta.PastRun // where the failure began, if it continues one
	owners *ownerLookup
}

// Violation is a broken rule.
type Violation struct {
	// Rule is the rule's name. A gate fills it in where a rule leaves it empty.
	Rule    string
	Message string
	// Tests are the tests at fault, if the rule is about single tests.
	Tests []*Test
	// Warning marks a violation that is reported and does not block.
	Warning bool
}

func blocks(violations []Violation) bool {
	return slices.ContainsFunc(violations, func(v Violation) bool { return !v.Warning })
}
