package view

import (
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
)

// Sections is an outcome's tests, sorted into the lists that reports show.
type Sections struct {
	Introduced, Unproven          []*gate.Test
	Inherited, Flaky, Quarantined []*gate.Test
	Skipped, Retried, Unreached   []*gate.Test // tests that passed before
	Fixed, Added, Removed         []*gate.Test
	Slower, Faster                []*gate.Test // in no order; see [LargestFirst]

	// Violations leaves out the two rules that Introduced and Unproven already show.
	Violations []gate.Violation
}

// SectionsOf sorts an outcome's tests into sections. It leaves out tests that are green and
// unchanged.
func SectionsOf(o *gate.Outcome) Sections {
	s := Sections{Unreached: SortedTests(o.Unreached)}
	byVerdict := map[gate.Verdict]*[]*gate.Test{
		gate.Introduced: &s.Introduced, gate.Unproven: &s.Unproven,
		gate.Inherited: &s.Inherited, gate.Flaky: &s.Flaky, gate.Quarantined: &s.Quarantined,
	}
	// With no baseline every test is new, so new tests are not listed.
	compared := map[string]bool{}
	for _, c := range o.Comparisons {
		compared[c.Run.Env] = c.Past.Baseline() != nil
	}
	for _, t := range append(RedOrChanged(o.Tests), o.Removed...) {
		switch section := byVerdict[t.Verdict]; {
		case t.Folded: // its failed subtests are listed instead
		case section != nil:
			*section = append(*section, t)
		case t.Transition == diff.Removed:
			s.Removed = append(s.Removed, t)
		case gate.NewlySkipped(t):
			s.Skipped = append(s.Skipped, t)
		case gate.NewlyRetried(t):
			s.Retried = append(s.Retried, t)
		case t.Transition == diff.Fixed && t.Was.Red():
			s.Fixed = append(s.Fixed, t)
		case t.Transition == diff.New && compared[t.Env]:
			s.Added = append(s.Added, t)
		case t.Timing == diff.Slower:
			s.Slower = append(s.Slower, t)
		case t.Timing == diff.Faster:
			s.Faster = append(s.Faster, t)
		}
	}
	for _, list := range []*[]*gate.Test{
		&s.Introduced, &s.Unproven, &s.Inherited, &s.Flaky, &s.Quarantined, &s.Skipped, &s.Retried, &s.Fixed, &s.Added, &s.Removed,
	} {
		*list = SortedTests(*list)
	}
	for _, v := range o.Violations {
		if v.Warning || v.Rule != "noIntroduced" && v.Rule != "noUnproven" {
			v.Tests = SortedTests(v.Tests)
			s.Violations = append(s.Violations, v)
		}
	}
	return s
}

// RedOrChanged returns the tests that are red, that changed, or that block.
func RedOrChanged(tests []*gate.Test) []*gate.Test {
	var picked []*gate.Test
	for _, t := range tests {
		if t.Status.Red() || t.Transition != "" || t.Timing != "" || t.Blocking || gate.NewlySkipped(t) || gate.NewlyRetried(t) {
			picked = append(picked, t)
		}
	}
	return picked
}

// Summary gives the size of each section, as in "1 introduced, 2 fixed".
func (s *Sections) Summary() string {
	return ListAmounts([]Amount{
		{len(s.Introduced), "introduced"}, {len(s.Unproven), "unproven"}, {len(s.Fixed), "fixed"},
		{len(s.Inherited), "inherited"}, {len(s.Flaky), "flaky"}, {len(s.Quarantined), "quarantined"},
		{len(s.Added), "new"}, {len(s.Removed), "removed"}, {len(s.Skipped), "newly skipped"}, {len(s.Retried), "newly retried"},
		{len(s.Unreached), "not reached"}, {len(s.Slower), "slower"}, {len(s.Faster), "faster"},
	})
}
