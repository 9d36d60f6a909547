package flaky

import (
	"fmt"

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
	// The runs of the present streak are left out, as they are of the test's own record.
	o := w.scene.outages(question{w.signature, w.back, w.back + w.baseStreak})
	if o.struck < outageSize || o.recovered <= outageSize || o.recovered < outageOdds*o.otherwise {
		return ""
	}
	if o.runs == 1 && details(o.message) == details(w.Result.Message) {
		return ""
	}
	return fmt.Sprintf("an outage: it struck %d tests now, and %d in %s that passed in the next",
		o.struck, o.recovered, words.Count(o.runs, "earlier run"))
}

// question asks what a signature did in the run that lies back, and in those before start.
type question struct {
	signature   string
	back, start int
}

// outages answers a question, which all the tests of one outage ask.
type outages struct {
	struck          int // tests, in the run asked about
	runs, recovered int // earlier outages, and the tests that passed after them
	otherwise       int // tests that it struck in any other way
	message         string
}

func (s *Scene) outages(q question) outages {
	o, known := s.answers[q]
	if known {
		return o
	}
	if q.back == 0 {
		o.struck = s.strike(nil, q.signature).tests
	}
	for _, run := range s.past.Runs {
		if run.Back == q.back {
			o.struck = s.strike(run, q.signature).tests
		}
		if run.Back <= q.start || run.Back > q.start+lookback || o.struck < outageSize {
			continue
		}
		k := s.strike(run, q.signature)
		if o.otherwise += k.lasted; k.tests >= outageSize && k.recovered > 0 {
			o.runs, o.recovered, o.message = o.runs+1, o.recovered+k.recovered, k.message
		} else {
			o.otherwise += k.recovered
		}
	}
	s.answers[q] = o
	return o
}
