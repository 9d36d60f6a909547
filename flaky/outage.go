package flaky

import (
	"fmt"

	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/words"
)

const (
	// outageSize is how many tests a failure must hit in one run to look like an outage.
	outageSize = 3
	// outageOdds is how many times more tests must have recovered from its outages
	// than it has hit in any other way.
	outageOdds = 3
)

// outage: this failure has hit several tests at once before and gone away, and
// it hits several now. One outage is enough only if the failure names ports,
// ids or times. Otherwise it looks like a break and its revert.
func (e *evidence) outage() string {
	if e.Spread == nil {
		return ""
	}
	spread := e.Spread()
	if len(spread) == 0 || spread[0].Tests < outageSize {
		return ""
	}
	outages, recovered, otherwise := 0, 0, 0
	for _, s := range spread[1:] {
		switch {
		case s.Back <= e.baseStreak:
		case s.Tests >= outageSize && s.Recovered > 0:
			outages, recovered, otherwise = outages+1, recovered+s.Recovered, otherwise+s.Lasted
		default:
			otherwise += s.Lasted + s.Recovered
		}
	}
	if recovered <= outageSize || recovered < outageOdds*otherwise || outages == 1 && !fingerprint.OfResult(e.Result).HasVolatile() {
		return ""
	}
	return fmt.Sprintf("an outage: it struck %d tests now, and %d in %s that passed in the next",
		spread[0].Tests, recovered, words.Count(outages, "earlier run"))
}
