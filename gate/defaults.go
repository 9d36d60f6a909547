package gate

import (
	"fmt"

	"github.com/testdelta/testdelta"
)

// Defaults returns the rules of the default gate:
//
//   - noIntroduced: no failure is [Introduced];
//   - noUnproven: no failure is [Unproven];
//   - noUnknown: no test goes from passed to unknown;
//   - someTestsRan: not every test was skipped;
//   - maxVanished: [MaxVanished] with 10 tests and 2%.
func Defaults() []Rule {
	return []Rule{
		Forbid("noIntroduced", "failed because of this change", func(t *Test) bool { return t.Verdict == Introduced }),
		Forbid("noUnproven", "failed with nothing to compare with", func(t *Test) bool { return t.Verdict == Unproven }),
		Forbid("noUnknown", "went from passed to unknown", wentUnknown),
		{"someTestsRan", someTestsRan},
		MaxVanished(10, 2),
	}
}

// wentUnknown spares a test that was already unknown in the baseline run.
func wentUnknown(t *Test) bool {
	return t.Status == testdelta.Unknown && t.Was == testdelta.Passed && !t.Record.Samples[0].Unknown
}

func someTestsRan(o *Outcome) []Violation {
	var violations []Violation
	for _, c := range o.Comparisons {
		if c.Run.Shard.Total <= 1 && c.Run.Counts().Ran() == 0 {
			violations = append(violations, violation("no test passed or failed%s: all were skipped or unknown", in(c.Run.Env))...)
		}
	}
	return violations
}

// MaxVanished is broken when the number of tests that ran falls, from the last
// full run, by more than the given number and by more than the given
// percentage. Skipped tests did not run. Partial runs and shards are exempt.
func MaxVanished(tests int, percent float64) Rule {
	return Rule{"maxVanished", func(o *Outcome) []Violation {
		var violations []Violation
		for _, c := range o.Comparisons {
			if c.Past.Full == nil || !c.Run.Whole() {
				continue
			}
			before, now := c.Past.Full.Counts().Ran(), c.Run.Counts().Ran()
			if lost := before - now; lost > tests && float64(lost)*100 > percent*float64(before) {
				violations = append(violations, violation(
					"%d tests ran%s, down from %d; if only some were meant to run, say --partial",
					now, in(c.Run.Env), before)...)
			}
		}
		return violations
	}}
}

// MaxSlowdown is broken by each test that took more than the given percentage
// longer than usual.
func MaxSlowdown(percent float64) Rule {
	return Forbid("maxSlowdown", fmt.Sprintf("slowed by more than %g%%", percent), func(t *Test) bool {
		return t.Percent() > percent
	})
}

// in names an environment at the end of a clause.
func in(env string) string {
	if env == "" {
		return ""
	}
	return " in " + env
}
