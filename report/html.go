package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/words"
)

// How much of a page is readable without JavaScript.
const (
	pageCauses     = 20 // in each section
	pageCauseTests = 5
	pageRemarks    = 50 // lines in each list of rules, entries or notes
)

// HTML is [Options.HTML] with the default options.
func HTML(w io.Writer, o *gate.Outcome) error { return Options{}.HTML(w, o) }

// HTML writes an outcome as one page that loads nothing from elsewhere. The page
// stays under 5 MB, even with [Options.All]: it spends its room on blocking
// failures first, and says what it left out.
func (opt Options) HTML(w io.Writer, o *gate.Outcome) error {
	s := sectionsOf(o)
	current, baselines := runsOf(o)
	p := webPage{Kind: "Test report", Tone: "good", Mark: "✓", Title: headline(o), Lead: s.tally(), Noun: "test"}
	if !o.Passed() {
		p.Tone, p.Mark = "bad", "✗"
	}
	if len(baselines) > 0 {
		p.Runs = append(p.Runs, runPanelOf("Baseline", opt.BaselineName, baselines))
	}
	p.Runs = append(p.Runs, runPanelOf("This run", opt.CurrentName, current))
	for _, c := range o.Comparisons {
		p.Facts = append(p.Facts, baselineLine(c, opt.BaselineName))
		if len(c.Past.Runs()) > 1 {
			runs := []testdelta.PastRun{{Info: c.Run.Info, Counts: c.Run.Counts()}}
			for _, r := range c.Past.Runs() {
				runs = append(runs, *r)
			}
			slices.Reverse(runs)
			p.plot(c.Run.Env, runs)
		}
	}
	p.Facts = append(configLines(o), firstRemarks(p.Facts, maxBrief)...)

	var lists [][]*gate.Test // of each section
	add := func(section pageSection, tests []*gate.Test) {
		section.Total = len(tests)
		p.Sections, lists = append(p.Sections, section), append(lists, tests)
	}
	add(failureSection("Introduced", "New with this change", s.introduced))
	add(failureSection("Unproven", "No evidence clears these", s.unproven))
	add(ruleSection("Broken rules", "bad", s.violations, false), nil)
	add(pageSection{Name: "Inherited", Hint: "Already failing", Mark: "↳", Tone: "warn", Card: true}, s.inherited)
	add(pageSection{Name: "Flaky", Hint: "Fail now and then", Mark: "❄", Tone: "cold", Card: true}, s.flaky)
	add(pageSection{Name: "Quarantined", Hint: "Set aside", Mark: "⊘", Tone: "warn"}, s.quarantined)
	var stale []string
	for _, entry := range o.Stale {
		stale = append(stale, staleLine(entry))
	}
	add(remarkSection("Quarantine entries to look at", "?", "warn", stale), nil)
	add(ruleSection("Warnings", "warn", s.violations, true), nil)
	add(pageSection{Name: "Fixed", Hint: "Pass again", Mark: "✓", Tone: "good", Card: true}, s.fixed)
	add(pageSection{Name: "Slower", Hint: "Than usual", Mark: "↑", Tone: "warn"}, s.slower)
	add(pageSection{Name: "Removed", Hint: "Not in this run", Mark: "−"}, s.removed)
	add(pageSection{Name: "Newly skipped", Hint: "Passed before", Mark: "−", Tone: "warn"}, s.skipped)
	add(pageSection{Name: "Newly retried", Hint: "Passed only on a retry", Mark: "~", Tone: "cold"}, s.retried)
	add(pageSection{Name: "Not reached", Hint: "A crash stops them", Mark: "−", Tone: "warn"}, s.unreached)
	add(pageSection{Name: "New", Hint: "First seen here", Mark: "+"}, s.added)
	add(pageSection{Name: "Faster", Hint: "Than usual", Mark: "↓"}, s.faster)
	add(remarkSection("Notes", "i", "", outcomeNotes(o)), nil)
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
	return sortedTests(slices.DeleteFunc(slices.Clone(tests), func(t *gate.Test) bool { return listed[t] }))
}

// failureSection spells out the largest causes, and returns the tests by cause.
func failureSection(name, hint string, tests []*gate.Test) (pageSection, []*gate.Test) {
	section := pageSection{Name: name, Hint: hint, Mark: "✗", Tone: "bad"}
	causes := causesOf(tests)
	for _, alike := range causes[:min(len(causes), pageCauses)] {
		cause := pageCause{Total: len(alike)}
		for _, t := range alike[:min(len(alike), pageCauseTests)] {
			cause.Tests = append(cause.Tests, testRow(0, t).cleaned(true))
		}
		section.Causes = append(section.Causes, cause)
		section.Spelled += len(cause.Tests)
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
		for _, t := range v.Tests[:min(len(v.Tests), maxBrief)] {
			line += "\n" + pageLine(title(t.ID, t.Env))
		}
		if more := len(v.Tests) - maxBrief; more > 0 {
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

func testRow(section int, t *gate.Test) pageRow {
	row := pageRow{
		Section: section, Status: t.Status.String(), Env: t.Env, Suite: t.Suite, Name: t.Name,
		Remark: standing(t), Strip: strip(t), At: location(t.Result), Message: t.Message,
		Trace: strings.TrimPrefix(t.Trace, t.Message),
	}
	if t.Duration > 0 {
		row.Figure = roughly(t.Duration)
	}
	switch {
	case t.Folded:
		row.Remark = "fails through its subtests"
	case t.Transition == diff.Removed:
		row.Remark = t.Status.String() + " in the last full run, and missing now"
	case row.Remark == "" && t.Timing != "":
		row.Remark = timingChange(t)
	}
	if t.History != nil {
		row.durations = t.History.Durations
		row.samples, row.took = t.History.Samples, t.Duration
	}
	return row
}

// runPanel is one side of the comparison.
type runPanel struct {
	Label, About, Rate, Counts string
	Bar                        []barPart
}

type barPart struct {
	Status      string
	From, Width float64 // in percent
}

func runPanelOf(label, name string, runs []*testdelta.PastRun) runPanel {
	counts := countsOf(runs)
	panel := runPanel{Label: label, About: name, Rate: passRate(counts), Counts: tally(byStatus(counts))}
	if len(runs) == 1 {
		if name == "" && runs[0].ID != "" {
			name = "run " + runs[0].ID
		}
		panel.About = join(" · ", name, runs[0].Branch, words.Commit(runs[0].Commit))
	} else {
		panel.About = join(" · ", name, strconv.Itoa(len(runs))+" environments")
	}
	from := 0.0
	for _, a := range byStatus(counts) {
		if a.n > 0 {
			width := 100 * float64(a.n) / float64(counts.Total)
			panel.Bar, from = append(panel.Bar, barPart{a.what, from, width}), from+width
		}
	}
	return panel
}

func recordedAt(run *testdelta.Info) string {
	if run.Recorded.IsZero() {
		return ""
	}
	return run.Recorded.UTC().Format("2006-01-02 15:04 MST")
}
