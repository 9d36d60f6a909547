package gate

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/wildcard"
	"github.com/testdelta/testdelta/internal/words"
)

// OwnedBy picks the tests that have an owner who fits a pattern. Letter case and a leading @
// do not count. A gate with no Owners blocks if a rule uses it, since that rule would check nothing.
func OwnedBy(pattern string) Filter {
	fits := wildcard.Owners(pattern)
	return func(t *Test) bool {
		if t.owners != nil && t.owners.find == nil {
			t.owners.missed.Store(true)
		}
		return fits(t.Owners())
	}
}

// Owners returns the test's owners, by [Gate.Owners]. They are looked up on each
// call, so that a large green run pays nothing for them.
func (t *Test) Owners() []string {
	if t.owners == nil || t.owners.find == nil {
		return nil
	}
	return t.owners.find(t.Result)
}

// SetOwners gives the test other owners.
func (t *Test) SetOwners(owners ...string) {
	t.owners = &ownerLookup{find: func(*testdelta.Result) []string { return owners }}
}

// ownerLookup is shared by the tests of an outcome.
type ownerLookup struct {
	find   func(*testdelta.Result) []string // nil if owners are unknown
	missed atomic.Bool                      // OwnedBy has asked for them in vain
}

// rule returns a rule to check after all others, which is broken if those wanted owners and there are none to be had.
func (l *ownerLookup) rule() Rule {
	return Rule{Name: "ownersKnown", Check: func(*Outcome) []Violation {
		if l.missed.Load() {
			return violation("a rule picks tests by their owner, but there is no CODEOWNERS file to read")
		}
		return nil
	}}
}

// ForOwners returns the outcome with only the tests of some owners, to show to them. It keeps
// every violation, so it passes only if the whole outcome does, and a note says what it leaves out.
// With no owner named, it returns o.
func (o *Outcome) ForOwners(patterns ...string) *Outcome {
	if len(patterns) == 0 || len(o.Comparisons) == 0 {
		return o
	}
	fits := wildcard.Owners(patterns...)
	owned := Filter(func(t *Test) bool { return fits(t.Owners()) })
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
