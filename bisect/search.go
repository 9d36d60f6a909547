package bisect

import (
	"math"
	"slices"
)

// Search weighs the commits between a good one and a bad one by what a test did
// there. It is a pure function of the results so far. Commits have positions from 0,
// the good one, to the bad one.
//
// It follows Henderson and others, "Flake Aware Culprit Finding" (ICST 2023), and also
// weighs how often the test fails before the culprit and from it on.
type Search struct {
	models  []model
	skipped []bool // by position
}

// model is one pair of failure rates, with the chance of each culprit under them.
type model struct {
	before, after float64
	// chances are by position. The last is that there is no culprit.
	chances []float64
}

type weighted struct{ rate, weight float64 }

var (
	// Most culprits break a test outright. The others make it flaky.
	ratesAfter = []weighted{{1, 0.88}, {0.6, 0.04}, {0.35, 0.05}, {0.15, 0.03}}
	// ratesBefore serve for a test whose flake rate is not known.
	ratesBefore = []weighted{{leastRate, 0.6}, {0.1, 0.3}, {0.3, 0.1}}
)

const (
	// leastRate leaves room for a flake in a test that has shown none.
	leastRate = 0.005
	// noCulprit is the chance, before any result, that the failure is an old flake.
	noCulprit = 0.05
	// UnknownRate is the flake rate of a test that has no history.
	UnknownRate = -1
)

// NewSearch returns a search whose bad commit is at the given position. The flake
// rate is how often the test fails in this way at good commits, or [UnknownRate].
func NewSearch(bad int, flakeRate float64) *Search {
	s, befores := &Search{skipped: make([]bool, bad+1)}, ratesBefore
	if flakeRate != UnknownRate {
		befores = []weighted{{min(max(flakeRate, leastRate), 0.45), 1}}
	}
	for _, before := range befores {
		for _, after := range ratesAfter {
			if after.rate > 2*before.rate {
				// Position 0 means that the good commit is bad already.
				m := model{before.rate, after.rate, slices.Repeat([]float64{before.weight * after.weight / float64(bad+1)}, bad+2)}
				m.chances[bad+1] = before.weight * after.weight * noCulprit
				s.models = append(s.models, m)
			}
		}
	}
	s.scale()
	return s
}

// Add takes in a result at a position.
func (s *Search) Add(position int, failed bool) {
	for _, m := range s.models {
		for culprit := range m.chances {
			rate := m.before
			if culprit <= position {
				rate = m.after
			}
			if !failed {
				rate = 1 - rate
			}
			m.chances[culprit] *= rate
		}
	}
	s.scale()
}

func (s *Search) scale() {
	total := 0.0
	for _, chance := range s.Chances() {
		total += chance
	}
	for _, m := range s.models {
		for i := range m.chances {
			m.chances[i] /= total
		}
	}
}

// Skip notes that the test cannot be run at a position.
func (s *Search) Skip(position int) { s.skipped[position] = true }

// Chances returns the chance that each position is the culprit. One more follows
// them: that there is none, and the failure is as frequent at the good commit.
func (s *Search) Chances() []float64 {
	chances := make([]float64, len(s.skipped)+1)
	for _, m := range s.models {
		for i, chance := range m.chances {
			if i == 0 && m.after < 1 { // it is flaky at the good commit already
				i = len(chances) - 1
			}
			chances[i] += chance
		}
	}
	return chances
}

// Rate returns how often the test is likely to fail from the culprit on.
func (s *Search) Rate() (rate float64) {
	for _, m := range s.models {
		for _, chance := range m.chances {
			rate += chance * m.after
		}
	}
	return rate
}

// sure is the chance at which a search ends.
const sure = 0.97

// Next returns the position at which a result would tell most. It reports false once
// one answer is sure, or one stretch of commits that no result can tell apart.
func (s *Search) Next() (position int, ok bool) {
	stretch := 0.0
	for i, chance := range s.Chances() {
		if stretch += chance; stretch >= sure {
			return 0, false
		}
		if i < len(s.skipped) && !s.skipped[i] {
			stretch = 0
		}
	}
	// Start as if no commit were bad, and move one culprit after the other to before the position.
	var fails, doubt, best float64 // the chance of a failure, and how unsure of it the models are
	for _, m := range s.models {
		for _, chance := range m.chances {
			fails, doubt = fails+chance*m.before, doubt+chance*entropy(m.before)
		}
	}
	for i, skipped := range s.skipped {
		for _, m := range s.models {
			fails, doubt = fails+m.chances[i]*(m.after-m.before), doubt+m.chances[i]*(entropy(m.after)-entropy(m.before))
		}
		if gain := entropy(fails) - doubt; !skipped && (!ok || gain > best) {
			position, best, ok = i, gain, true
		}
	}
	return position, ok
}

func entropy(p float64) float64 {
	if p <= 0 || p >= 1 {
		return 0
	}
	return -p*math.Log(p) - (1-p)*math.Log(1-p)
}
