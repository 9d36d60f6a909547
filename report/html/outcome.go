package html

import (
	"fmt"
	"io"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// How much of a page is readable without JavaScript.
const (
	pageCauses     = 20 // in each section
	pageCauseTests = 5
	pageRemarks    = 50 // lines in each list of rules, entries or notes
)

// Outcome writes an outcome as a page. Blocking failures get its room first, and can be read
// without JavaScript.
func (opt Options) Outcome(w io.Writer, o *gate.Outcome) error {
	s := view.SectionsOf(o)
	current, baselines := view.CurrentAndBaselines(o)
	p := page{Kind: "Test report", Tone: "good", Mark: "✓", Title: view.Headline(o), Lead: s.Summary(), Noun: "test"}
	if !o.Passed() {
		p.Tone, p.Mark = "bad", "✗"
	}
	if len(baselines) > 0 {
		p.Runs = append(p.Runs, runPanelOf("Baseline", opt.BaselineName, baselines))
	}
	p.Runs = append(p.Runs, runPanelOf("This run", opt.CurrentName, current))
	for _, c := range o.Comparisons {
		p.Facts = append(p.Facts, view.BaselineLine(c, opt.BaselineName))
		if len(c.Past.Runs()) > 1 {
			runs := []testdelta.PastRun{{Info: c.Run.Info, Counts: c.Run.Counts()}}
			for _, r := range c.Past.Runs() {
				runs = append(runs, *r)
			}
			slices.Reverse(runs)
			p.plot(c.Run.Env, runs)
		}
	}
	p.Facts = append(view.ConfigLines(o), firstRemarks(p.Facts, view.MaxListed)...)

	var lists [][]*gate.Test // of each section
	add := func(section pageSection, tests []*gate.Test) {
		section.Total = len(tests)
		p.Sections, lists = append(p.Sections, section), append(lists, tests)
	}
	add(failureSection("Introduced", "New with this change", s.Introduced))
	add(failureSection("Unproven", "No evidence clears these", s.Unproven))
	add(ruleSection("Broken rules", "bad", s.Violations, false), nil)
	add(pageSection{Name: "Inherited", Hint: "Already failing", Mark: "↳", Tone: "warn", Card: true}, s.Inherited)
	add(pageSection{Name: "Flaky", Hint: "Fail now and then", Mark: "❄", Tone: "cold", Card: true}, s.Flaky)
	add(pageSection{Name: "Quarantined", Hint: "Set aside", Mark: "⊘", Tone: "warn"}, s.Quarantined)
	var stale []string
	for _, entry := range o.Stale {
		stale = append(stale, view.StaleLine(entry))
	}
	add(remarkSection("Quarantine entries to look at", "?", "warn", stale), nil)
	add(ruleSection("Warnings", "warn", s.Violations, true), nil)
	add(pageSection{Name: "Fixed", Hint: "Pass again", Mark: "✓", Tone: "good", Card: true}, s.Fixed)
	add(pageSection{Name: "Slower", Hint: "Than usual", Mark: "↑", Tone: "warn"}, s.Slower)
	add(pageSection{Name: "Removed", Hint: "Not in this run", Mark: "−"}, s.Removed)
	add(pageSection{Name: "Newly skipped", Hint: "Passed before", Mark: "−", Tone: "warn"}, s.Skipped)
	add(pageSection{Name: "Newly retried", Hint: "Passed only on a retry", Mark: "~", Tone: "cold"}, s.Retried)
	add(pageSection{Name: "Not reached", Hint: "A crash stops them", Mark: "−", Tone: "warn"}, s.Unreached)
	add(pageSection{Name: "New", Hint: "First seen here", Mark: "+"}, s.Added)
	add(pageSection{Name: "Faster", Hint: "Than usual", Mark: "↓"}, s.Faster)
	add(remarkSection("Notes", "i", "", view.OutcomeNotes(o)), nil)
	add(pageSection{Name: "Other tests", Hint: "In no section above", Mark: "="}, unlisted(o.Tests, lists))
	p.Sections[0].Card = true

	return p.write(w, func(yield func(pageRow) bool) {
		for _, blocking := range []bool{true, false} {
			for i, tests := range lists {
				for _, t := range tests {
					if t.Blocking == blocking && !yield(testRow(i, t)) {
						return
					}
				}
			}
		}
	})
}

// unlisted returns the tests that are in none of the lists.
func unlisted(tests []*gate.Test, lists [][]*gate.Test) []*gate.Test {
	listed := map[*gate.Test]bool{}
	for _, t := range slices.Concat(lists...) {
		listed[t] = true
	}
	return view.SortedTests(slices.DeleteFunc(slices.Clone(tests), func(t *gate.Test) bool { return listed[t] }))
}

// failureSection returns a section that shows the largest causes in full, and the tests ordered
// by cause.
func failureSection(name, hint string, tests []*gate.Test) (pageSection, []*gate.Test) {
	section := pageSection{Name: name, Hint: hint, Mark: "✗", Tone: "bad"}
	causes := view.GroupByCause(tests)
	for _, group := range causes[:min(len(causes), pageCauses)] {
		cause := pageCause{Total: len(group)}
		for _, t := range group[:min(len(group), pageCauseTests)] {
			cause.Tests = append(cause.Tests, testRow(0, t).cleaned(true))
		}
		section.Causes = append(section.Causes, cause)
		section.Shown += len(cause.Tests)
	}
	return section, slices.Concat(causes...)
}

func ruleSection(name, tone string, violations []gate.Violation, warning bool) pageSection {
	var lines []string
	for _, v := range violations {
		if v.Warning != warning {
			continue
		}
		line := v.Rule + ": " + v.Message
		for _, t := range v.Tests[:min(len(v.Tests), view.MaxListed)] {
			line += "\n" + pageLine(view.TestName(t.ID, t.Env))
		}
		if more := len(v.Tests) - view.MaxListed; more > 0 {
			line += "\n… and " + words.Count(more, "more test")
		}
		lines = append(lines, line)
	}
	return remarkSection(name, "!", tone, lines)
}

func remarkSection(name, mark, tone string, lines []string) pageSection {
	return pageSection{Name: name, Mark: mark, Tone: tone, Remarks: firstRemarks(lines, pageRemarks)}
}

func firstRemarks(lines []string, limit int) []string {
	if more := len(lines) - limit; more > 0 {
		return append(lines[:limit:limit], fmt.Sprintf("… and %d more", more))
	}
	return lines
}
