package gate

import (
	"cmp"
	"fmt"

	"github.com/testdelta/testdelta/internal/words"
)

// Rule is a condition that a run must meet.
type Rule struct {
	// Name identifies the rule in reports and in the configuration.
	Name string
	// Check returns what breaks the rule. It is given the verdicts, without any
	// other rule's violations, and must not change them.
	Check func(*Outcome) []Violation
}

func (r Rule) apply(o *Outcome) []Violation {
	violations := r.Check(o)
	for i := range violations {
		violations[i].Rule = cmp.Or(violations[i].Rule, r.Name)
	}
	return violations
}

// Forbid returns a rule that each test matching the filter breaks. The message
// is the number of those tests and then what, as in "2 tests took too long".
func Forbid(name, what string, filter Filter) Rule {
	return Rule{name, func(o *Outcome) []Violation {
		at := filter.of(o.Tests)
		if len(at) == 0 {
			return nil
		}
		return []Violation{{Message: words.Count(len(at), "test") + " " + what, Tests: at}}
	}}
}

// Filter picks tests.
type Filter func(*Test) bool

func (f Filter) of(tests []*Test) []*Test {
	var picked []*Test
	for _, t := range tests {
		if f(t) {
			picked = append(picked, t)
		}
	}
	return picked
}

// violation is the result of a rule about the run as a whole.
func violation(format string, args ...any) []Violation {
	return []Violation{{Message: fmt.Sprintf(format, args...)}}
}
