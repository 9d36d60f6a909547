package gate

import (
	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
)

// Defaults returns the rules of the default gate:
//
//   - noIntroduced: no failure is [Introduced];
//   - noUnproven: no test is [Unproven];
//   - noUnknown: no test goes from passed to unknown;
//   - someTestsRan: not every test was skipped;
//   - noStaleReport: the failures behind an exit status were not left from an earlier build;
//   - maxVanished: [MaxVanished] with 10 tests and 2%, and with 2 tests and 25%.
//
// To tune one, name it in [Gate.Off] and add your own.
func Defaults() []Rule {
	return []Rule{
		Forbid("noIntroduced", "failed because of this change", WithVerdict(Introduced)),
		{Name: "noUnproven", Check: noUnproven},
		Forbid("noUnknown", "went from passed to unknown", wentUnknown),
		eachEnvironment("someTestsRan", someTestsRan),
		eachEnvironment("noStaleReport", noStaleReport),
		{Name: "maxVanished", Check: func(o *Outcome) []Violation {
			if many := MaxVanished(10, 2).Check(o); len(many) > 0 {
				return many
			}
			return MaxVanished(2, 25).Check(o)
		}},
	}
}

func noUnproven(o *Outcome) []Violation {
	var red Filter = func(t *Test) bool { return t.Status.Red() }
	unproven := WithVerdict(Unproven)
	return append(blame(unproven.And(red).of(o.Tests), "failed with nothing to compare with"),
		blame(append(unproven.And(red.Not()).of(o.Tests), unproven.of(o.Removed)...), "stopped running")...)
}

func noStaleReport(_ *Outcome, c Comparison) []Violation {
	if left := c.Past.Origin().LeftBy; left != nil && c.Run.ExitCode != 0 {
		return violation("the runner exited with status %d, but the failures in its reports were left by run %s: see its log",
			c.Run.ExitCode, left.ID)
	}
	return nil
}

// wentUnknown spares a test that was already unknown in the baseline run.
func wentUnknown(t *Test) bool {
	return t.Status == testdelta.Unknown && t.Was == testdelta.Passed && !t.History.Samples[0].Unknown
}

func someTestsRan(_ *Outcome, c Comparison) []Violation {
	if c.Run.Shard.Total > 1 || c.Run.Counts().Ran() > 0 {
		return nil
	}
	return violation("no test passed or failed: all were skipped or unknown")
}

// MaxVanished is broken when the number of tests that ran falls, from the last
// full run, by more than the given number and by more than the given
// percentage. Skipped tests did not run. Partial runs and shards are exempt.
func MaxVanished(tests int, percent float64) Rule {
	return eachEnvironment("maxVanished", func(_ *Outcome, c Comparison) []Violation {
		if c.Past.Full() == nil || !c.Run.Whole() {
			return nil
		}
		before, now := c.Past.Full().Counts.Ran(), c.Run.Counts().Ran()
		if lost := before - now; lost <= tests || float64(lost)*100 <= percent*float64(before) {
			return nil
		}
		return violation("%s ran, down from %d; if only some were meant to run, say --partial", words.Count(now, "test"), before)
	})
}
