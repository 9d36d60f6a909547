package gate

import "github.com/testdelta/testdelta"

// Defaults returns the rules of the default gate:
//
//   - noIntroduced: no failure is [Introduced];
//   - noUnproven: no failure is [Unproven];
//   - noUnknown: no test goes from passed to unknown;
//   - someTestsRan: not every test was skipped;
//   - maxVanished: [MaxVanished] with 10 tests and 2%.
//
// To tune one, name it in [Gate.Off] and add your own.
func Defaults() []Rule {
	return []Rule{
		Forbid("noIntroduced", "failed because of this change", WithVerdict(Introduced)),
		Forbid("noUnproven", "failed with nothing to compare with", WithVerdict(Unproven)),
		Forbid("noUnknown", "went from passed to unknown", wentUnknown),
		eachEnvironment("someTestsRan", someTestsRan),
		MaxVanished(10, 2),
	}
}

// wentUnknown spares a test that was already unknown in the baseline run.
func wentUnknown(t *Test) bool {
	return t.Status == testdelta.Unknown && t.Was == testdelta.Passed && !t.Record.Samples[0].Unknown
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
		if c.Past.Full == nil || !c.Run.Whole() {
			return nil
		}
		before, now := c.Past.Full.Counts().Ran(), c.Run.Counts().Ran()
		if lost := before - now; lost <= tests || float64(lost)*100 <= percent*float64(before) {
			return nil
		}
		return violation("%d tests ran, down from %d; if only some were meant to run, say --partial", now, before)
	})
}
