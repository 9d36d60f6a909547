package bisect_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/testdelta/testdelta/bisect"
)

// search returns the likeliest position, and the runs that it took. The test has failed once at the bad commit.
func search(random *rand.Rand, commits, culprit int, known, before, after float64) (found, runs int) {
	s := bisect.NewSearch(commits, known)
	for at, ok := s.Next(); ok && runs < 1000; at, ok = s.Next() {
		rate := before
		if runs++; at >= culprit {
			rate = after
		}
		s.Add(at, random.Float64() < rate)
	}
	chances := s.Chances()
	return slices.Index(chances, slices.Max(chances)), runs
}

func TestSearchOnSimulatedCommits(t *testing.T) {
	const commits = 256
	for _, c := range []struct {
		name                 string
		known, before, after float64
		noCulprit            bool
		trials               int
		right, runs          float64
	}{
		{"a break in a test that flakes", 0.1, 0.1, 1, false, 1000, 0.97, 12},
		{"the same with no history", bisect.UnknownRate, 0.1, 1, false, 100, 0.96, 15},
		{"a break in a steady test", bisect.UnknownRate, 0, 1, false, 20, 1, 13},
		{"a new flake", bisect.UnknownRate, 0, 0.4, false, 100, 0.9, 75},
		{"an old flake", 0.1, 0.1, 1, true, 100, 0.9, 30},
		{"a frequent old flake with no history", bisect.UnknownRate, 0.33, 1, true, 100, 0.9, 60},
	} {
		random, right, runs := rand.New(rand.NewPCG(1, 2)), 0.0, 0.0
		for range c.trials {
			culprit := 1 + random.IntN(commits)
			if c.noCulprit {
				culprit = commits + 1
			}
			found, n := search(random, commits, culprit, c.known, c.before, c.after)
			if runs += float64(n); found == culprit {
				right++
			}
		}
		right, runs = right/float64(c.trials), runs/float64(c.trials)
		if t.Logf("%s: %.1f%% right in %.1f runs", c.name, 100*right, runs); right < c.right || runs > c.runs {
			t.Errorf("%s: want %.0f%% right in at most %.0f runs", c.name, 100*c.right, c.runs)
		}
	}
}

func TestSearchEndsAtCommitsThatCannotBeRun(t *testing.T) {
	s := bisect.NewSearch(16, 0)
	for at, ok := s.Next(); ok; at, ok = s.Next() {
		if at == 8 || at == 9 {
			s.Skip(at)
		} else {
			s.Add(at, at >= 9)
		}
	}
	if c := s.Chances(); c[8]+c[9]+c[10] < 0.95 || c[8] != c[10] {
		t.Errorf("the chances are %.2f, want them even over 8 to 10", c)
	}
}

func ExampleSearch() {
	s := bisect.NewSearch(100, 0.05)
	for at, ok := s.Next(); ok; at, ok = s.Next() {
		s.Add(at, at >= 42)
	}
	chances := s.Chances()
	fmt.Println(slices.Index(chances, slices.Max(chances)))
	// Output: 42
}
