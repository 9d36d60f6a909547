package rerun_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/rerun"
)

// fault is how a test fails on one side.
type fault struct {
	rate  float64
	needs testdelta.Extent // it strikes only at this extent or a wider one
}

// simulate settles one failure, and returns the verdict and the number of tests run, with five for each start.
func simulate(random *rand.Rand, base, here fault) (verdict gate.Verdict, work int) {
	failure := testdelta.Failure{Status: testdelta.Failed, Message: "the queue is empty"}
	c, struck := rerun.Case{Failure: failure, Tests: 1000}, true
	for {
		d := rerun.Decide(c)
		if d.Verdict != "" {
			return d.Verdict, work
		}
		f, try := here, testdelta.Try{AtBase: d.Next.AtBase, Extent: d.Next.Extent, Failure: testdelta.Failure{Status: testdelta.Passed}}
		if try.AtBase {
			f = base
		}
		if struck && f.rate > 0 { // flakes come in bursts
			f.rate = max(f.rate, 0.25)
		}
		if struck = try.Extent <= f.needs && random.Float64() < f.rate; struck {
			try.Failure = failure
		}
		c.Tries, work = append(c.Tries, try), work+5+[]int{1000, 20, 1}[try.Extent]
	}
}

func TestVerdictsOnSimulatedFaults(t *testing.T) {
	const builds = 1000
	random := rand.New(rand.NewPCG(1, 2))
	flake := func(needs testdelta.Extent) fault { return fault{0.01 * math.Pow(40, random.Float64()), needs} }
	newFlake := func(needs testdelta.Extent) fault { return fault{0.15 + 0.45*random.Float64(), needs} }
	both := func(f fault) (fault, fault) { return f, f }
	for _, c := range []struct {
		name      string
		faults    func() (base, here fault)
		blocks    bool
		mostWrong float64
	}{
		{"old flake", func() (fault, fault) { return both(flake(testdelta.Alone)) }, false, 0.025},
		{"old flake among its neighbours", func() (fault, fault) { return both(flake(testdelta.WithGroup)) }, false, 0.03},
		{"inherited", func() (fault, fault) { return both(fault{1, testdelta.Alone}) }, false, 0},
		{"old order", func() (fault, fault) { return both(fault{1, testdelta.WithAll}) }, false, 0},
		{"regression", func() (fault, fault) { return fault{}, fault{1, testdelta.Alone} }, true, 0},
		{"new order in its group", func() (fault, fault) { return fault{}, fault{1, testdelta.WithGroup} }, true, 0},
		{"new order", func() (fault, fault) { return fault{}, fault{1, testdelta.WithAll} }, true, 0},
		{"a flake that now always fails", func() (fault, fault) { return flake(testdelta.Alone), fault{1, testdelta.Alone} }, true, 0.02},
		{"new flake", func() (fault, fault) { return fault{}, newFlake(testdelta.Alone) }, true, 0.04},
		{"new flake among its neighbours", func() (fault, fault) { return fault{}, newFlake(testdelta.WithGroup) }, true, 0.15},
	} {
		wrong, work := 0, 0
		for range builds {
			base, here := c.faults()
			verdict, done := simulate(random, base, here)
			if work += done; (verdict == gate.Introduced) != c.blocks {
				wrong++
			}
		}
		share := float64(wrong) / builds
		if t.Logf("%s: %.1f%% wrong, %d tests run", c.name, 100*share, work/builds); share > c.mostWrong {
			t.Errorf("%s: %.1f%% of the verdicts are wrong, want at most %.0f%%", c.name, 100*share, 100*c.mostWrong)
		}
	}
}
