package gate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
)

// Rule is a condition that a run must meet.
type Rule struct {
	// Name identifies the rule in reports and in the configuration.
	Name string
	// Check returns what breaks the rule. It is given the verdicts, without any
	// other rule's violations, and must not change them.
	Check func(*Outcome) []Violation
	// Needs is the history that Check reads, beyond what every past holds.
	Needs testdelta.Needs
}

func (r Rule) apply(o *Outcome) []Violation {
	if r.Check == nil {
		return []Violation{{Rule: r.Name, Message: "the rule has no Check function"}}
	}
	violations := slices.Clone(r.Check(o))
	for i := range violations {
		violations[i].Rule = cmp.Or(violations[i].Rule, r.Name)
	}
	return violations
}

// Forbid returns a rule that each test matching the filter breaks. The message
// is the number of those tests and then what, as in "2 tests took too long".
// The filter never sees removed tests, whose results are old: use [ForbidRemoved] for those.
func Forbid(name, what string, filter Filter) Rule {
	return Rule{Name: name, Check: func(o *Outcome) []Violation { return blame(filter.of(o.Tests), what) }}
}

// ForbidRemoved returns a rule that each removed test matching the filter breaks.
// The filter sees the test's result in the last full run.
func ForbidRemoved(name string, filter Filter) Rule {
	return Rule{Name: name, Check: func(o *Outcome) []Violation { return blame(filter.of(o.Removed), "removed") }}
}

// blame returns a violation by some tests, if there are any.
func blame(tests []*Test, what string) []Violation {
	if len(tests) == 0 {
		return nil
	}
	own := Filter(func(t *Test) bool { return !t.Folded }).of(tests) // a parent is not one more failure
	return []Violation{{Message: words.Count(cmp.Or(len(own), len(tests)), "test") + " " + what, Tests: tests}}
}

func needsOf(rules []Rule) (needs testdelta.Needs) {
	for _, rule := range rules {
		needs = needs.With(rule.Needs)
	}
	return needs
}

// All holds if every one of the rules does.
func All(rules ...Rule) Rule {
	return Rule{Name: "all", Needs: needsOf(rules), Check: func(o *Outcome) (violations []Violation) {
		for _, rule := range rules {
			violations = append(violations, rule.apply(o)...)
		}
		return violations
	}}
}

// Any holds if at least one of the rules does. Otherwise it has the violations of them all.
func Any(rules ...Rule) Rule {
	return Rule{Name: "any", Needs: needsOf(rules), Check: func(o *Outcome) (violations []Violation) {
		if len(rules) == 0 {
			return violation("there is no rule that could hold")
		}
		for _, rule := range rules {
			own := rule.apply(o)
			if !blocks(own) {
				return own
			}
			violations = append(violations, own...)
		}
		return violations
	}}
}

// Only applies a rule to the tests that match a filter, as if there were no others.
// It does not narrow the rules about the run as a whole: those on metrics, on the
// baseline and on vanished tests.
func Only(filter Filter, rule Rule) Rule {
	return Rule{Name: rule.Name, Needs: rule.Needs, Check: func(o *Outcome) []Violation {
		some := *o
		some.Tests, some.Removed, some.Unreached = filter.of(o.Tests), filter.of(o.Removed), filter.of(o.Unreached)
		return rule.apply(&some)
	}}
}

// Warn reports a rule's violations without blocking on them.
func Warn(rule Rule) Rule {
	return Rule{Name: rule.Name, Needs: rule.Needs, Check: func(o *Outcome) []Violation {
		violations := rule.apply(o)
		for i := range violations {
			violations[i].Warning = true
		}
		return violations
	}}
}

// eachEnvironment returns a rule that checks the environments of a run one by one.
func eachEnvironment(name string, check func(*Outcome, Comparison) []Violation) Rule {
	return Rule{Name: name, Check: func(o *Outcome) (violations []Violation) {
		for _, c := range o.Comparisons {
			for _, v := range check(o, c) {
				if len(o.Comparisons) > 1 {
					v.Message = envName(c.Run.Env) + ": " + v.Message
				}
				violations = append(violations, v)
			}
		}
		return violations
	}}
}

// violation is the result of a rule about the run as a whole.
func violation(format string, args ...any) []Violation {
	return []Violation{{Message: fmt.Sprintf(format, args...)}}
}

// envName gives the unnamed environment Allure's name for it.
func envName(env string) string { return cmp.Or(env, "default") }
