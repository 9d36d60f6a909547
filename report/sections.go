package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/words"
)

// sections is an outcome sorted for people to read, whatever the medium.
type sections struct {
	introduced, unproven          []*gate.Test
	inherited, flaky, quarantined []*gate.Test
	skipped, retried, unreached   []*gate.Test // that passed before
	fixed, added, removed         []*gate.Test
	slower, faster                []*gate.Test // the largest change first

	// violations are those that introduced and unproven do not already show.
	violations []gate.Violation
}

func sectionsOf(o *gate.Outcome) sections {
	s := sections{unreached: sortedTests(o.Unreached)}
	byVerdict := map[gate.Verdict]*[]*gate.Test{
		gate.Introduced: &s.introduced, gate.Unproven: &s.unproven,
		gate.Inherited: &s.inherited, gate.Flaky: &s.flaky, gate.Quarantined: &s.quarantined,
	}
	// With no baseline every test is new, which tells nobody anything.
	compared := map[string]bool{}
	for _, c := range o.Comparisons {
		compared[c.Run.Env] = c.Past.Baseline() != nil
	}
	for _, t := range sortedTests(append(noteworthy(o.Tests), o.Removed...)) {
		switch section := byVerdict[t.Verdict]; {
		case t.Folded: // its subtests stand for it
		case section != nil:
			*section = append(*section, t)
		case t.Transition == diff.Removed:
			s.removed = append(s.removed, t)
		case gate.NewlySkipped(t):
			s.skipped = append(s.skipped, t)
		case gate.NewlyRetried(t):
			s.retried = append(s.retried, t)
		case t.Transition == diff.Fixed && t.Was.Red():
			s.fixed = append(s.fixed, t)
		case t.Transition == diff.New && compared[t.Env]:
			s.added = append(s.added, t)
		case t.Timing == diff.Slower:
			s.slower = append(s.slower, t)
		case t.Timing == diff.Faster:
			s.faster = append(s.faster, t)
		}
	}
	for _, timed := range [][]*gate.Test{s.slower, s.faster} {
		slices.SortStableFunc(timed, func(a, b *gate.Test) int {
			return cmp.Compare((b.Duration - b.Usual).Abs(), (a.Duration - a.Usual).Abs())
		})
	}
	for _, v := range o.Violations {
		if v.Warning || v.Rule != "noIntroduced" && v.Rule != "noUnproven" {
			v.Tests = sortedTests(v.Tests)
			s.violations = append(s.violations, v)
		}
	}
	return s
}

// causesOf groups failures that have one fingerprint, the largest group first. A
// failure with no message and no place stands alone.
func causesOf(tests []*gate.Test) [][]*gate.Test {
	var causes [][]*gate.Test
	at := map[string]int{}
	for _, t := range tests {
		id := causeID(t)
		if i, ok := at[id]; ok && id != "" {
			causes[i] = append(causes[i], t)
		} else {
			at[id], causes = len(causes), append(causes, []*gate.Test{t})
		}
	}
	slices.SortStableFunc(causes, func(a, b []*gate.Test) int { return cmp.Compare(len(b), len(a)) })
	return causes
}

// causeID is a short hash of a failure's fingerprint, or empty if it cannot be told from others.
func causeID(t *gate.Test) string {
	if !t.Status.Red() {
		return ""
	}
	if cause := fingerprint.OfResult(t.Result).Cause(); cause != 0 {
		return fmt.Sprintf("%016x", cause)[:12]
	}
	return ""
}

// noteworthy returns the tests that are red, that changed, or that block.
func noteworthy(tests []*gate.Test) []*gate.Test {
	var picked []*gate.Test
	for _, t := range tests {
		if t.Status.Red() || t.Transition != "" || t.Timing != "" || t.Blocking || gate.NewlySkipped(t) || gate.NewlyRetried(t) {
			picked = append(picked, t)
		}
	}
	return picked
}

// tally is the size of each section, as in "1 introduced, 2 fixed".
func (s *sections) tally() string {
	return tally([]amount{
		{len(s.introduced), "introduced"}, {len(s.unproven), "unproven"}, {len(s.fixed), "fixed"},
		{len(s.inherited), "inherited"}, {len(s.flaky), "flaky"}, {len(s.quarantined), "quarantined"},
		{len(s.added), "new"}, {len(s.removed), "removed"}, {len(s.skipped), "newly skipped"}, {len(s.retried), "newly retried"},
		{len(s.unreached), "not reached"}, {len(s.slower), "slower"}, {len(s.faster), "faster"},
	})
}

// headline is the verdict on the whole run, with what decided it.
func headline(o *gate.Outcome) string {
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

// runsOf returns the judged runs and those of their baselines that exist.
func runsOf(o *gate.Outcome) (current, baselines []*testdelta.PastRun) {
	for _, c := range o.Comparisons {
		current = append(current, overviews([]*testdelta.Run{c.Run})...)
		if c.Past.Baseline() != nil {
			baselines = append(baselines, c.Past.Baseline())
		}
	}
	return current, baselines
}

func overviews(runs []*testdelta.Run) (all []*testdelta.PastRun) {
	for _, run := range runs {
		all = append(all, &testdelta.PastRun{Info: run.Info, Counts: run.Counts(), Duration: run.Duration()})
	}
	return all
}

func countsOf(runs []*testdelta.PastRun) testdelta.Counts {
	var sum testdelta.Counts
	for _, run := range runs {
		sum = sum.Plus(run.Counts)
	}
	return sum
}

// configLines says that the change edits the gate's configuration, and what that let through.
func configLines(o *gate.Outcome) []string {
	if o.ConfigFile == "" {
		return nil
	}
	if len(o.LetThrough) == 0 {
		return []string{"This change edits " + o.ConfigFile + ". That let nothing through."}
	}
	lines := []string{"This change edits " + o.ConfigFile + ". As it was, this would block:"}
	for _, v := range o.LetThrough[:min(len(o.LetThrough), maxBrief)] {
		var names []string
		for _, t := range sortedTests(v.Tests) {
			names = append(names, title(t.ID, t.Env))
		}
		if len(names) > 0 {
			v.Message = words.Some(names, maxAside)
		}
		lines = append(lines, v.Rule+": "+v.Message)
	}
	return lines
}

func outcomeNotes(o *gate.Outcome) []string {
	var runs []*testdelta.Run
	for _, c := range o.Comparisons {
		runs = append(runs, c.Run)
	}
	return notesOf(runs)
}

func notesOf(runs []*testdelta.Run) []string {
	var notes []string
	for _, run := range runs {
		notes = append(notes, run.Notes...)
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

// baselineLine says which run c was judged against and why, or that there is none.
func baselineLine(c gate.Comparison, name string) string {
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
	if text := join(", ", append(facts, c.Past.Origin().Why)...); text != "" {
		line += ": " + text
	}
	return line
}
