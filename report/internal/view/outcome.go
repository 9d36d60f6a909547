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

// Headline is the verdict on the whole run, with what decided it.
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

// CurrentAndBaselines returns the judged runs and those of their baselines that exist.
func CurrentAndBaselines(o *gate.Outcome) (current, baselines []*testdelta.PastRun) {
	for _, c := range o.Comparisons {
		current = append(current, AsPastRuns([]*testdelta.Run{c.Run})...)
		if c.Past.Baseline() != nil {
			baselines = append(baselines, c.Past.Baseline())
		}
	}
	return current, baselines
}

func AsPastRuns(runs []*testdelta.Run) (all []*testdelta.PastRun) {
	for _, run := range runs {
		all = append(all, &testdelta.PastRun{Info: run.Info, Counts: run.Counts(), Duration: run.Duration()})
	}
	return all
}

func TotalCounts(runs []*testdelta.PastRun) testdelta.Counts {
	var sum testdelta.Counts
	for _, run := range runs {
		sum = sum.Plus(run.Counts)
	}
	return sum
}

// ConfigLines says that the change edits the gate's configuration, and what that let through.
func ConfigLines(o *gate.Outcome) []string {
	if o.ConfigFile == "" {
		return nil
	}
	if len(o.LetThrough) == 0 {
		return []string{"This change edits " + o.ConfigFile + ". That let nothing through."}
	}
	lines := []string{"This change edits " + o.ConfigFile + ". As it was, this would block:"}
	for _, v := range o.LetThrough[:min(len(o.LetThrough), MaxListed)] {
		var names []string
		for _, t := range SortedTests(v.Tests) {
			names = append(names, TestName(t.ID, t.Env))
		}
		if len(names) > 0 {
			v.Message = words.Some(names, MaxNonBlocking)
		}
		lines = append(lines, v.Rule+": "+v.Message)
	}
	return lines
}

func OutcomeNotes(o *gate.Outcome) []string {
	var runs []*testdelta.Run
	for _, c := range o.Comparisons {
		runs = append(runs, c.Run)
	}
	return NotesOf(runs)
}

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
	if text := Join(", ", append(facts, c.Past.Origin().Why)...); text != "" {
		line += ": " + text
	}
	return line
}

func FirstID(runs []*testdelta.PastRun) string {
	if len(runs) == 0 {
		return ""
	}
	return runs[0].ID
}

// ruleSuite holds the cases that stand for broken rules.
const ruleSuite = "testdelta rules"

// RuleAsTest is a failed test that stands for a broken rule.
func RuleAsTest(v gate.Violation) *gate.Test {
	r := &testdelta.Result{ID: testdelta.ID{Suite: ruleSuite, Name: v.Rule}, Status: testdelta.Failed, Message: v.Message}
	return &gate.Test{Change: &diff.Change{Result: r}, Blocking: true}
}
