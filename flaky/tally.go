package flaky

import (
	"cmp"
	"math"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// usualFlakes is how many of the latest flakes show what a test usually says.
const usualFlakes = 12

// Tally is how flaky one test is.
type Tally struct {
	testdelta.ID
	Env string
	// Owners are those that CODEOWNERS names for the test's file. [Count] leaves them empty.
	Owners []string
	// Flakes is the number of runs, of Runs, in which it failed and then passed on
	// a retry, on the same commit, or within two runs of the base branch.
	Flakes, Runs int
	// Rate is Flakes over Runs, and Low and High bound it with 95% confidence.
	Rate, Low, High float64
	// In are the samples that have the flakes, newest first.
	In []testdelta.Sample
	// LastSeen is the latest run with a flake.
	LastSeen *testdelta.PastRun
	// Message is the latest of the flakes with the cause that is most frequent among the latest 12.
	Message string
	// Samples are those that were counted, newest first.
	Samples []testdelta.Sample
}

// Count tallies a test's flakes from its samples on any branch, newest first.
// One short red streak alone is not counted, as a break and its fix look the same.
func Count(id testdelta.ID, env string, samples []testdelta.Sample) Tally {
	base, offBase := samples, func(s testdelta.Sample) bool { return !s.Run.OnBase() }
	if slices.ContainsFunc(samples, offBase) {
		base = slices.DeleteFunc(slices.Clone(samples), offBase)
	}
	flakes := map[*testdelta.PastRun]*testdelta.Failure{}
	for _, p := range retryPasses(samples) {
		flakes[p.run] = p.failure
	}
	streaks, _ := endedStreaks(base)
	if streaks = slices.DeleteFunc(streaks, func(s streak) bool { return !s.short() }); len(streaks) > 1 || len(flakes) > 0 {
		for _, s := range streaks {
			for _, red := range s.samples {
				if n := len(red.Failures); n > 0 {
					flakes[red.Run] = &red.Failures[n-1]
				}
			}
		}
	}
	t := Tally{ID: id, Env: env, Samples: samples, In: slices.Grow([]testdelta.Sample(nil), len(flakes))}
	times, latest, most := map[uint64]int{}, map[uint64]string{}, 0
	for i := range samples {
		s := &samples[i]
		if s.Status.Significant() && !s.Cached && !s.Run.Dirty {
			t.Runs++
		}
		if len(s.Failures) == 0 {
			continue
		}
		if f, ok := flakes[s.Run]; ok {
			if t.In, t.Flakes, t.LastSeen = append(t.In, *s), t.Flakes+1, cmp.Or(t.LastSeen, s.Run); t.Flakes > usualFlakes {
				continue
			}
			cause := fingerprint.Of(f).Cause()
			latest[cause] = cmp.Or(latest[cause], f.Message)
			if times[cause]++; times[cause] > most {
				t.Message, most = latest[cause], times[cause]
			}
		}
	}
	if t.Runs > 0 {
		t.Rate = float64(t.Flakes) / float64(t.Runs)
		t.Low, t.High = wilson(t.Rate, float64(t.Runs))
	}
	return t
}

// wilson is Wilson's 95% interval of a rate that was seen in n trials.
func wilson(rate, n float64) (low, high float64) {
	const z = 1.96
	centre, spread := rate+z*z/(2*n), z*math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n))
	return max((centre-spread)/(1+z*z/n), 0), min((centre+spread)/(1+z*z/n), 1)
}

// Rank returns the tallies that have flakes, worst first. It goes by the low end
// of the rate's interval, so that 30 flakes in 100 runs come before 1 in 2.
func Rank(tallies []Tally) []Tally {
	ranked := slices.DeleteFunc(slices.Clone(tallies), func(t Tally) bool { return t.Flakes == 0 })
	slices.SortStableFunc(ranked, func(a, b Tally) int {
		return cmp.Or(cmp.Compare(b.Low, a.Low), cmp.Compare(a.Suite, b.Suite), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Env, b.Env))
	})
	return ranked
}
