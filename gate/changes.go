package gate

import (
	"fmt"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/internal/period"
)

// NoRegressed is broken by each test that is [diff.Regressed] and not quarantined, even if it is a flake.
func NoRegressed() Rule {
	return Forbid("noRegressed", "regressed", WithTransition(diff.Regressed).And(WithVerdict(Quarantined).Not()))
}

// NoMalfunctioned is [NoRegressed] for [diff.Malfunctioned].
func NoMalfunctioned() Rule {
	return Forbid("noMalfunctioned", "malfunctioned", WithTransition(diff.Malfunctioned).And(WithVerdict(Quarantined).Not()))
}

// NoChanged is broken by each inherited failure whose values or lines are not all the baseline's.
func NoChanged() Rule {
	return Forbid("noChanged", "failed in another way than in the baseline", func(t *Test) bool { return t.Changed })
}

// MaxSlowdown is broken by each test that took more than the given percentage
// longer than usual. Against a history, a change within the test's noise is none.
func MaxSlowdown(percent float64) Rule {
	return Forbid("maxSlowdown", fmt.Sprintf("slowed by more than %g%%", percent), func(t *Test) bool {
		return t.Percent() > percent && t.Verdict != Quarantined
	})
}

// MaxFailureAge is broken by each inherited failure that began longer ago than
// age. It warns of a failure whose beginning it cannot see.
func MaxFailureAge(age time.Duration) Rule {
	const name = "maxFailureAge"
	return Rule{Name: name, Needs: testdelta.Needs{Streaks: true}, Check: func(o *Outcome) []Violation {
		var old Filter = func(t *Test) bool {
			return t.Since != nil && !t.Since.Recorded.IsZero() && o.Now.Sub(t.Since.Recorded) > age
		}
		unknown := old.Not().And(func(t *Test) bool { return t.Since != nil && (t.Since.Recorded.IsZero() || t.Older) })
		return All(
			Forbid(name, "stayed red for over "+period.Format(age), old),
			Warn(Forbid(name, "stayed red for an unknown time", unknown)),
		).Check(o)
	}}
}

// MaxBaselineAge is broken by a baseline run that was recorded longer ago than age.
func MaxBaselineAge(age time.Duration) Rule {
	return eachEnvironment("maxBaselineAge", func(o *Outcome, c Comparison) []Violation {
		b := c.Past.Baseline()
		if b == nil || b.Recorded.IsZero() || o.Now.Sub(b.Recorded) <= age {
			return nil
		}
		return violation("the baseline, run %s of %s, is over %s old", b.ID, b.Recorded.Format(time.DateOnly), period.Format(age))
	})
}

// BaselineRequired is broken by a run with no baseline, even if nothing in it is red.
func BaselineRequired() Rule {
	return eachEnvironment("baselineRequired", func(_ *Outcome, c Comparison) []Violation {
		if c.Past.Baseline() != nil {
			return nil
		}
		return violation("there is no baseline run")
	})
}

// MaxFlakyShare limits the share, from 0 to 1, of the tests that flaked among
// those that ran: failures that were excused, and passes on a retry.
func MaxFlakyShare(most float64) Rule {
	flaked := WithVerdict(Flaky).Or(passedOnRetry)
	return Rule{Name: "maxFlakyShare", Check: func(o *Outcome) []Violation {
		if n, ran := len(flaked.of(o.Tests)), o.counted().Ran(); n > 0 && float64(n)/float64(ran) > most {
			return violation("%d of %d tests flaked, over the limit of %.6g%%", n, ran, most*100)
		}
		return nil
	}}
}
