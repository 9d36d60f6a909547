package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/words"
)

// Headline says whether the outcome passed and, if not, gives the first broken rule.
func Headline(o *gate.Outcome) string {
	var causes []string
	for _, v := range o.Violations {
		if !v.Warning {
			causes = append(causes, v.Message)
		}
	}
	switch len(causes) {
	case 0:
		return "PASSED: nothing blocks"
	case 1:
		return "FAILED: " + causes[0]
	}
	return fmt.Sprintf("FAILED: %s (and %s)", causes[0], words.Count(len(causes)-1, "more broken rule"))
}

// CurrentAndBaselines returns the judged runs, and the baseline of each that has one.
func CurrentAndBaselines(o *gate.Outcome) (current, baselines []*testdelta.PastRun) {
	for _, c := range o.Comparisons {
		current = append(current, AsPastRuns([]*testdelta.Run{c.Run})...)
		if c.Past.Baseline() != nil {
			baselines = append(baselines, c.Past.Baseline())
		}
	}
	return current, baselines
}

// AsPastRuns reduces runs to their identity, counts and duration, the form that baselines have.
func AsPastRuns(runs []*testdelta.Run) (all []*testdelta.PastRun) {
	for _, run := range runs {
		all = append(all, &testdelta.PastRun{Info: run.Info, Counts: run.Counts(), Duration: run.Duration()})
	}
	return all
}

// TotalCounts adds up the counts of runs.
func TotalCounts(runs []*testdelta.PastRun) testdelta.Counts {
	var sum testdelta.Counts
	for _, run := range runs {
		sum = sum.Plus(run.Counts)
	}
	return sum
}

// ConfigLines says that the change edits the gate's configuration, and then lists what the old
// configuration would have blocked. It is empty if there is no such edit.
func ConfigLines(o *gate.Outcome) []string {
	if o.ConfigFile == "" {
		return nil
	}
	if len(o.LetThrough) == 0 {
		return []string{"This change edits " + o.ConfigFile + ". That let nothing through."}
	}
	lines, all := []string{"This change edits " + o.ConfigFile + ". As it was, this would block:"}, OutcomeNames(o)
	for _, v := range o.LetThrough[:min(len(o.LetThrough), MaxListed)] {
		var names []string
		for _, t := range SortedTests(v.Tests) {
			names = append(names, all.Of(t.ID, t.Env))
		}
		if len(names) > 0 {
			v.Message = words.Some(names, MaxNonBlocking)
		}
		lines = append(lines, v.Rule+": "+v.Message)
	}
	return lines
}

// OutcomeNotes is [NotesOf] for the judged runs.
func OutcomeNotes(o *gate.Outcome) []string {
	var runs []*testdelta.Run
	for _, c := range o.Comparisons {
		runs = append(runs, c.Run)
	}
	return NotesOf(runs)
}

// NotesOf returns the notes of runs, sorted and without repeats.
func NotesOf(runs []*testdelta.Run) []string {
	var notes []string
	for _, run := range runs {
		notes = append(notes, run.Notes...)
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

// BaselineLine says which run c was judged against and why, or that there is none.
func BaselineLine(c gate.Comparison, name string) string {
	if origin := c.Past.Origin(); origin.Rerun {
		return Capitalized(origin.Why)
	}
	line := "No baseline"
	if c.Past.Baseline() != nil {
		line = "Baseline"
	}
	if c.Run.Env != "" {
		line += " for " + c.Run.Env
	}
	var facts []string
	if b := c.Past.Baseline(); b != nil {
		if name == "" && b.ID != "" {
			name = "run " + b.ID
		}
		if b.Commit != "" {
			name = strings.TrimSpace(name + " at " + words.Commit(b.Commit))
		}
		facts = append(facts, name)
	}
	why := strings.TrimPrefix(c.Past.Origin().Why, "there is no baseline run: ") // the line has said so
	if text := Join(", ", append(facts, why)...); text != "" {
		line += ": " + text
	}
	return line
}

// LinkedBaseline is [BaselineLine] with links to the baseline run and its commit.
func LinkedBaseline(c gate.Comparison, name string) []Span {
	if b := c.Past.Baseline(); b != nil {
		return Linked(BaselineLine(c, name), c.Run.Forge, &b.Info)
	}
	return Linked(BaselineLine(c, name), c.Run.Forge, &testdelta.Info{Commit: c.Run.Fork})
}

// FirstID returns the id of the first run, or "" if there is none.
func FirstID(runs []*testdelta.PastRun) string {
	if len(runs) == 0 {
		return ""
	}
	return runs[0].ID
}

// ruleSuite is the suite of the tests that [RuleAsTest] makes.
const ruleSuite = "testdelta rules"

// RuleAsTest turns a broken rule into a failed test, for outputs that can show only tests.
func RuleAsTest(v gate.Violation) *gate.Test {
	r := &testdelta.Result{ID: testdelta.ID{Suite: ruleSuite, Name: v.Rule}, Status: testdelta.Failed, Message: v.Message}
	return &gate.Test{Change: &diff.Change{Result: r}, Blocking: true}
}
