package flaky

import (
	"fmt"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
)

const (
	// outageSize is how many tests a signature must strike in one run to look like an outage.
	outageSize = 3
	// outageOdds is how many times more tests must have recovered from its outages
	// than it has struck in any other way.
	outageOdds = 3
)

// outage: the signature has struck several tests at once before and passed off,
// and it strikes several now. One outage with this very message is not enough,
// as that is what a break and its revert look like.
func (w *weighing) outage() string {
	if w.scene == nil || w.signature == "" {
		return ""
	}
	var now *testdelta.Earlier
	for _, run := range w.scene.past.Runs {
		if run.Back == w.back {
			now = run
		}
	}
	struck := w.scene.strike(now, w.signature).tests
	if struck < outageSize || now == nil && w.back > 0 {
		return ""
	}
	outages, recovered, otherwise, verbatim := 0, 0, 0, false
	mine := details(w.Result.Message)
	// The runs of the present streak are left out, as they are of the test's own record.
	start := w.back + w.baseStreak
	for _, run := range w.scene.past.Runs {
		if run.Back <= start || run.Back > start+lookback {
			continue
		}
		k := w.scene.strike(run, w.signature)
		if otherwise += k.lasted; k.tests >= outageSize && k.recovered > 0 {
			outages, recovered = outages+1, recovered+k.recovered
			verbatim = verbatim || details(k.message) == mine
		} else {
			otherwise += k.recovered
		}
	}
	if outages == 1 && verbatim || recovered <= outageSize || recovered < outageOdds*otherwise {
		return ""
	}
	return fmt.Sprintf("an outage: it struck %d tests now, and %d in %s that passed in the next",
		struck, recovered, words.Count(outages, "earlier run"))
}
