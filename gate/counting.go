package gate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/envname"
)

// The rules in this file are Allure 3's, with its names and meaning. Limits are
// inclusive. As with Allure's muted results, quarantined failures are not counted at all.

func (o *Outcome) counted() (c testdelta.Counts) {
	for _, t := range o.Tests {
		if t.Verdict != Quarantined {
			c.Add(t.Status, 1)
		}
	}
	return c
}

// isShard reports whether what is judged is one piece of a run.
func (o *Outcome) isShard() bool {
	return slices.ContainsFunc(o.Comparisons, func(c Comparison) bool { return c.Run.Shard.Total > 1 })
}

// MaxFailures limits the number of failed and broken tests, whoever's they are.
// Quarantined ones do not count, here or in the other rules that count.
func MaxFailures(n int) Rule {
	return Rule{Name: "maxFailures", Check: func(o *Outcome) []Violation {
		if red := o.counted().Red(); red > n {
			return violation("%d failed or broken, over the limit of %d", red, n)
		}
		return nil
	}}
}

// MinTestsCount requires a number of tests, of any status. A shard is exempt.
func MinTestsCount(n int) Rule {
	return Rule{Name: "minTestsCount", Check: func(o *Outcome) []Violation {
		if total := o.counted().Total; total < n && !o.isShard() {
			return violation("the number of tests is %d, under the minimum of %d", total, n)
		}
		return nil
	}}
}

// SuccessRate requires a share, from 0 to 1, of passes among the tests that ran.
// If none did, the share is 0, though a shard is then exempt.
func SuccessRate(least float64) Rule {
	return Rule{Name: "successRate", Check: func(o *Outcome) []Violation {
		c := o.counted()
		if c.PassRate() >= least || c.Ran() == 0 && o.isShard() {
			return nil
		}
		return violation("%d of %d tests passed, under the minimum of %.6g%%", c.Passed, c.Ran(), least*100)
	}}
}

// MaxDuration limits the duration of each test.
func MaxDuration(limit time.Duration) Rule {
	return Forbid("maxDuration", "took longer than "+limit.String(), func(t *Test) bool {
		return t.Duration > limit && t.Verdict != Quarantined
	})
}

// AllTestsContainEnv requires every test to be in one environment. The unnamed one is "default".
func AllTestsContainEnv(env string) Rule {
	return Rule{Name: "allTestsContainEnv", Check: func(o *Outcome) []Violation {
		if others := Filter(func(t *Test) bool { return !envname.Is(envName(t.Env), env) }).of(o.Tests); len(others) > 0 {
			return violation("%d of %d tests are not in the environment %q", len(others), len(o.Tests), env)
		}
		return nil
	}}
}

// EnvironmentsTested requires a result, if only a skipped one, in each of the environments.
func EnvironmentsTested(envs ...string) Rule {
	return Rule{Name: "environmentsTested", Check: func(o *Outcome) []Violation {
		var missing []string
		for _, env := range envs {
			if !slices.ContainsFunc(o.Tests, func(t *Test) bool { return envname.Is(envName(t.Env), env) }) {
				missing = append(missing, fmt.Sprintf("%q", env))
			}
		}
		if len(missing) > 0 {
			return violation("no test was run in %s", strings.Join(missing, ", "))
		}
		return nil
	}}
}
