package html

import (
	"io"
	"slices"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report/internal/view"
)

// Outcome writes an outcome as a page. Blocking failures come first and get its room first, and
// can be read without JavaScript.
func (opt Options) Outcome(w io.Writer, o *gate.Outcome) error {
	s := view.SectionsOf(o)
	p := outcomePage{guide: view.GuideTo(o), page: page{
		Kind: "Test report", Tone: "good", Mark: "✓", Title: view.Headline(o), Facts: view.ConfigLines(o),
		Noun: "test", Total: len(o.Tests), Counts: true,
	}}
	if !o.Passed() {
		p.Tone, p.Mark = "bad", "✗"
	}
	p.Panels, p.SideCharts = opt.runPanels(o), rateCharts(o)

	var stale []string
	for _, entry := range o.Stale {
		stale = append(stale, view.StaleLine(entry))
	}
	p.addFailures("Introduced", "New with this change", s.Introduced)
	p.addFailures("Unproven", "No evidence clears these", s.Unproven)
	p.add(remarkSection("Broken rules", "!", "bad", p.ruleLines(s.Violations, false)), nil)
	p.add(pageSection{Name: "Inherited", Hint: "Already failing", Mark: "↳", Tone: "warn"}, s.Inherited)
	p.add(pageSection{Name: "Flaky", Hint: "Fail now and then", Mark: "❄", Tone: "cold"}, s.Flaky)
	p.add(pageSection{Name: "Quarantined", Hint: "Set aside", Mark: "⊘", Tone: "warn"}, s.Quarantined)
	p.add(remarkSection("Quarantine entries to look at", "?", "warn", stale), nil)
	p.add(remarkSection("Warnings", "!", "warn", p.ruleLines(s.Violations, true)), nil)
	p.add(pageSection{Name: "Fixed", Hint: "Pass again", Mark: "✓", Tone: "good"}, s.Fixed)
	p.add(pageSection{Name: "Slower", Hint: "Than usual", Mark: "↑", Tone: "warn"}, view.LargestFirst(s.Slower, len(s.Slower)))
	p.add(pageSection{Name: "Removed", Hint: "Not in this run", Mark: "−"}, s.Removed)
	p.add(pageSection{Name: "Newly skipped", Hint: "Passed before", Mark: "−", Tone: "warn"}, s.Skipped)
	p.add(pageSection{Name: "Newly retried", Hint: "Passed only on a retry", Mark: "~", Tone: "cold"}, s.Retried)
	p.add(pageSection{Name: "Not reached", Hint: "A crash stops them", Mark: "−", Tone: "warn"}, s.Unreached)
	p.lists[len(p.lists)-1].row = func(t *gate.Test) pageRow {
		row := testRow(p.guide, t) // its result is its last pass
		row.Status, row.Figure, row.Recent = "not run", "", ""
		return row
	}
	p.add(pageSection{Name: "New", Hint: "First seen here", Mark: "+"}, s.Added)
	p.add(pageSection{Name: "Faster", Hint: "Than usual", Mark: "↓"}, view.LargestFirst(s.Faster, len(s.Faster)))
	p.add(remarkSection("Notes", "i", "", view.OutcomeNotes(o)), nil)
	p.add(pageSection{Name: "Other tests", Hint: "In no section above", Mark: "="}, p.unlisted(o.Tests))
	return p.write(w, p.rows)
}

// outcomePage is a page with the tests of each of its sections.
type outcomePage struct {
	page
	guide view.Guide
	lists []testList
}

type testList struct {
	tests []*gate.Test
	row   func(*gate.Test) pageRow
}

func (p *outcomePage) add(section pageSection, tests []*gate.Test) {
	section.Total = len(tests)
	p.Sections = append(p.Sections, section)
	p.lists = append(p.lists, testList{tests, func(t *gate.Test) pageRow {
		row := testRow(p.guide, t)
		row.Blocks = t.Blocking
		return row
	}})
}

// rows gives the rows of the tests that block, and then the others.
func (p *outcomePage) rows(yield func(pageRow) bool) {
	for _, blocking := range []bool{true, false} {
		for i, list := range p.lists {
			for _, t := range list.tests {
				if t.Blocking != blocking {
					continue
				}
				row := list.row(t)
				if row.Section = i; !yield(row) {
					return
				}
			}
		}
	}
}

// unlisted returns the tests that are in no section yet.
func (p *outcomePage) unlisted(tests []*gate.Test) []*gate.Test {
	listed := map[*gate.Test]bool{}
	for _, list := range p.lists {
		for _, t := range list.tests {
			listed[t] = true
		}
	}
	return view.SortedTests(slices.DeleteFunc(slices.Clone(tests), func(t *gate.Test) bool { return listed[t] }))
}

// ruleLines returns each broken rule, or each warning, with the first of its tests.
func (p *outcomePage) ruleLines(violations []gate.Violation, warning bool) (lines []string) {
	for _, v := range violations {
		if v.Warning != warning {
			continue
		}
		line := view.RuleLine(v)
		for _, t := range v.Tests[:min(len(v.Tests), view.MaxListed)] {
			line += "\n" + pageLine(view.Join(" ", p.guide.Name(t), view.Owned(t)))
		}
		if more := len(v.Tests) - view.MaxListed; more > 0 {
			line += "\n… and " + words.Count(more, "more test")
		}
		lines = append(lines, line)
	}
	return lines
}
