package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/wildcard"
	"github.com/testdelta/testdelta/internal/words"
)

// OwnedBy picks the tests that have an owner who fits a pattern. Letter case and a leading @
// do not count. A gate with no Owners blocks if a rule uses it, since that rule would check nothing.
func OwnedBy(pattern string) Filter {
	fits := wildcard.Owners(pattern)
	return func(t *Test) bool {
		if t.lookup != nil {
			t.lookup.filtered = true
		}
		t.findOwners()
		return fits(t.Owners)
	}
}

// ownerLookup finds owners on demand, so that a large green run pays nothing for them.
type ownerLookup struct {
	find     func(*testdelta.Result) []string // nil if owners are unknown
	filtered bool                             // OwnedBy has asked
}

func (t *Test) findOwners() {
	if t.lookup != nil && t.lookup.find != nil {
		t.Owners, t.lookup = t.lookup.find(t.Result), nil
	}
}

// lookUpOwners sets the owners of the tests that reports show. It returns a rule to check
// after all others, which is broken if those wanted owners and there are none to be had.
func (o *Outcome) lookUpOwners(find func(*testdelta.Result) []string) Rule {
	lookup := &ownerLookup{find: find}
	for _, t := range o.Tests {
		if t.lookup = lookup; t.Verdict != "" || t.Transition != "" || t.Timing != "" || len(t.Retries) > 0 || NewlySkipped(t) {
			t.findOwners()
		}
	}
	for _, t := range slices.Concat(o.Removed, o.Unreached) {
		t.lookup = lookup
		t.findOwners()
	}
	return Rule{Name: "ownersKnown", Check: func(*Outcome) []Violation {
		if find == nil && lookup.filtered {
			return violation("a rule picks tests by their owner, but there is no CODEOWNERS file to read")
		}
		return nil
	}}
}

// FindOwners sets the Owners of every test, also of those that pass as before.
func (o *Outcome) FindOwners() {
	for _, t := range o.Tests {
		t.findOwners()
	}
}

// ForOwners returns the outcome with only the tests of some owners, to show to them. It keeps
// every violation, so it passes only if the whole outcome does, and a note says what it leaves out.
// With no owner named, it returns o.
func (o *Outcome) ForOwners(patterns ...string) *Outcome {
	if len(patterns) == 0 || len(o.Comparisons) == 0 {
		return o
	}
	fits := wildcard.Owners(patterns...)
	owned := Filter(func(t *Test) bool {
		t.findOwners()
		return fits(t.Owners)
	})
	some := *o
	some.Tests, some.Removed, some.Unreached = owned.of(o.Tests), owned.of(o.Removed), owned.of(o.Unreached)
	some.Violations = nil
	for _, v := range o.Violations {
		own, others := owned.of(v.Tests), len(v.Tests)
		if others -= len(own); len(own) > 0 || others == 0 {
			v.Tests = own
			some.Violations = append(some.Violations, v)
		}
		if others > 0 {
			message := fmt.Sprintf("the rule %s is broken by %s of other owners, or of none", v.Rule, words.Count(others, "test"))
			some.Violations = append(some.Violations, Violation{Rule: "otherOwners", Message: message, Warning: v.Warning})
		}
	}
	run := *o.Comparisons[0].Run
	run.Notes = append(slices.Clip(run.Notes), fmt.Sprintf("only the tests of %s are shown: %d of %d",
		strings.Join(patterns, ", "), len(some.Tests), len(o.Tests)))
	some.Comparisons = slices.Clone(o.Comparisons)
	some.Comparisons[0].Run = &run
	return &some
}
