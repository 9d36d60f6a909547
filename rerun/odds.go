package rerun

import "github.com/testdelta/testdelta"

// Before any rerun, a flake that has just struck is taken to be old seven times in
// eight, and each of these rates to be as likely as the next. A new flake is mostly a
// frequent one, or it would not have struck in the change's own run.
var (
	oldRates = []float64{0.01, 0.02, 0.04, 0.07, 0.12, 0.2, 0.35, 0.6}
	newRates = []float64{0.1, 0.17, 0.25, 0.35, 0.5, 0.75}
)

const (
	priorOdds = 1.0 / 7
	// burst is the least chance that a flake which has just struck does so again.
	burst = 0.25
)

// oddsOfNewFlake weighs two accounts of a failure that the base has not shown: the
// change made it, or it is as frequent at the base and did not strike there by chance.
// Only tries of the given extent or a wider one count. It also returns their numbers.
func oddsOfNewFlake(tries []testdelta.Try, extent testdelta.Extent) (odds float64, here, atBase int) {
	likelihood := func(rates []float64, baseFlakes bool) (mean float64) {
		for _, rate := range rates {
			p, struck := 1.0, true
			here, atBase = 0, 0
			for _, try := range tries {
				if try.Extent > extent || !try.Status.Significant() {
					continue
				}
				chance := rate
				if struck {
					chance = max(rate, burst)
				}
				if try.AtBase {
					atBase++
				} else {
					here++
				}
				switch struck = try.Status.Red() && !try.AtBase; {
				case struck:
					p *= chance
				case baseFlakes || !try.AtBase:
					p *= 1 - chance
				}
			}
			mean += p / float64(len(rates))
		}
		return mean
	}
	odds = priorOdds * likelihood(newRates, false) / likelihood(oldRates, true)
	return odds, here, atBase
}
