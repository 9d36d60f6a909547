package history

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// A wish is how much more of one test's history is wanted: a number of
// significant samples, or anySample.
type wish int32

// anySample is the wish of a skipped test, which only needs to know that it is not new.
const anySample wish = -1

// addSamples adds the wished samples in some parts, and returns the seats that lie beyond their rosters.
func (g *gatherer) addSamples(ctx context.Context, run *testdelta.Earlier, pieces []*piece) (extras []seat, err error) {
	g.touched = g.touched[:0]
	for _, p := range pieces {
		seats, err := g.seating(ctx, p)
		if err != nil {
			return nil, err
		}
		for _, at := range g.wished(seats) {
			if int(at.slot) >= p.Shared {
				extras = append(extras, at)
			}
			if part.Mark(p.Marks[at.slot]) != part.Absent {
				var r testdelta.Result
				p.Outcome(int(at.slot), &r)
				g.sample(at.test, run).Add(&r)
			}
		}
	}
	for _, t := range g.touched {
		g.count(t)
	}
	return extras, nil
}

// sample returns a test's sample of a run, which it starts if need be.
func (g *gatherer) sample(t int32, run *testdelta.Earlier) *testdelta.Sample {
	samples := &g.records[t].Samples
	if n := len(*samples); n == 0 || (*samples)[n-1].Run != run {
		if n == 1 && g.wishes[t] > 1 {
			*samples = slices.Grow(*samples, min(int(g.wishes[t]), g.depth))
		}
		g.touched = append(g.touched, t)
	}
	return sampleOf(samples, run)
}

// count sets a test's newest sample against its wish.
func (g *gatherer) count(t int32) {
	record, w := &g.records[t], &g.wishes[t]
	n := len(record.Samples)
	last := &record.Samples[n-1]
	g.passed[t] = g.passed[t] || last.Status == testdelta.Passed
	switch {
	case *w == anySample:
		*w = 0
	case n == 1 && *w == 1 && last.Status.Red():
		*w = recentRuns - 1 // just fixed: show how long it was red
	case *w == 1 && g.WholeStreaks && n > recentRuns && last.Status.Red() && !g.passed[t]:
	case last.Status.Significant():
		*w--
	case n > recentRuns:
		record.Samples = record.Samples[:n-1] // years of skips say no more than weeks
	}
	if *w == 0 {
		record.More = true
		g.wishing--
	}
}
