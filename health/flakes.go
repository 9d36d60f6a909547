package health

import (
	"cmp"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
)

// A flake is worth a quarantine entry if it failed so many builds, one of them in the last week,
// and its rate is surely at least so high.
const (
	worthBuilds = 3
	worthRate   = 0.01
)

// Flake is a flaky test and what it has cost, on any branch.
type Flake struct {
	flaky.Tally
	// Builds is how many of its Flakes left a run red. In the others, it passed on a retry within the run.
	Builds int
	// Lost is the time that the tests of those builds took, and that its own retries did.
	Lost time.Duration
	// Quarantined is set if an entry covers it, and Suggested if it is worth one.
	Quarantined, Suggested bool
}

func (st *study) flakes() (flakes []Flake) {
	for _, f := range st.failed {
		if f.tally.Flakes == 0 || f.gone || f.bySubtests {
			continue
		}
		if test, shown := st.test(f.Timeline, f.ownerless); shown {
			flakes = append(flakes, st.cost(f, test.Owners))
		}
	}
	slices.SortStableFunc(flakes, func(a, b Flake) int {
		return cmp.Or(cmp.Compare(b.Builds, a.Builds), cmp.Compare(b.Lost, a.Lost), cmp.Compare(b.Low, a.Low))
	})
	return flakes
}

func (st *study) cost(f *failedTest, owners []string) Flake {
	flake := Flake{Tally: f.tally, Quarantined: st.entryFor(f.ID) != nil}
	flake.Owners = owners
	usual, lately := st.usual(st.timed[f.ID]), false
	for _, s := range f.tally.In {
		if !failedBuild(&s) {
			flake.Lost += time.Duration(len(s.Failures)) * usual
			continue
		}
		flake.Builds, flake.Lost = flake.Builds+1, flake.Lost+s.Run.Duration
		lately = lately || st.Gate.Now.Sub(s.Run.Recorded) < Week
	}
	// An entry for a suite's own failure would hide that its tests do not run.
	flake.Suggested = lately && flake.Builds >= worthBuilds && flake.Low >= worthRate && !flake.Quarantined && !f.skipped && !f.forSuite
	return flake
}

// failedBuild reports whether a flake left a run, or an earlier attempt of it, red.
func failedBuild(s *testdelta.Sample) bool {
	if s.RedBefore || !s.Status.Red() {
		return s.RedBefore
	}
	j := finalFailure(s).Judgement
	return j == nil || j.Here.Passed == 0
}
