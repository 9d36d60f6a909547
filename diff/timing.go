package diff

import (
	"cmp"

	"github.com/testdelta/testdelta"
)

// Timing is a change of duration. The empty string is none.
type Timing string

// The changes of duration.
const (
	Slower Timing = "slower"
	Faster Timing = "faster"
)

// pairTolerance is hitspec's: between two runs, ±10% is no change.
const pairTolerance = 10

// Percent is how much longer the test took than Usual, or 0 if that is not known.
// Against a history it is 0 unless the change stands out, as Timing says.
func (c *Change) Percent() float64 {
	if c.Usual == 0 {
		return 0
	}
	return float64(c.Duration-c.Usual) / float64(c.Usual) * 100
}

// time fills in Usual and Timing. Of results that share a name, only the
// slowest is compared, as a sample keeps only the longest duration.
func (d *Delta) time(past testdelta.Past, repeated map[*testdelta.TestHistory][]*Change) {
	slowest := make(map[*testdelta.TestHistory]*Change, len(repeated))
	for i := range d.Changes {
		c := &d.Changes[i]
		if s := slowest[c.History]; repeated[c.History] != nil && (s == nil || slower(c, s)) {
			slowest[c.History] = c
		}
	}
	var judged []*Change
	for i := range d.Changes {
		c := &d.Changes[i]
		switch s := slowest[c.History]; {
		case c.Baseline == nil || s != nil && s != c:
		case past.Pair():
			c.timeAgainstBaseline()
		case c.measurable():
			judged = append(judged, c)
		}
	}
	if len(judged) > 0 {
		m := measureMachines(judged)
		for _, c := range judged {
			c.timeAgainstHistory(m)
		}
	}
}

// slower orders namesakes by duration, and by outcome where that ties.
func slower(a, b *Change) bool {
	return cmp.Or(
		cmp.Compare(a.Duration, b.Duration), cmp.Compare(a.Status, b.Status),
		cmp.Compare(a.Was, b.Was), cmp.Compare(a.Message, b.Message),
	) > 0
}

// timeAgainstBaseline compares like with like: a test that stops failing early is not slower.
func (c *Change) timeAgainstBaseline() {
	if !c.Status.Significant() || c.Status.Red() != c.Was.Red() {
		return
	}
	c.Usual, _ = c.Baseline.Duration()
	switch percent := c.Percent(); {
	case percent > pairTolerance:
		c.Timing = Slower
	case percent < -pairTolerance:
		c.Timing = Faster
	}
}
