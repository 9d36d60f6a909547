package health

import (
	"slices"
	"time"

	"github.com/testdelta/testdelta"
)

// Point is one run in a trend.
type Point struct {
	*testdelta.PastRun
	// Flakes is how many tests flaked in it.
	Flakes int
}

// Period sums up some runs.
type Period struct {
	// Green is how many of the Runs had no red test.
	Runs, Green int
	// Counts and Flakes are sums over the runs.
	Counts testdelta.Counts
	Flakes int
	// Duration is the median of the time that a run's tests took, added up.
	Duration time.Duration
}

// Sum sums up some runs.
func Sum(points []Point) Period {
	p, times := Period{Runs: len(points)}, make([]time.Duration, len(points))
	for i, point := range points {
		p.Counts, p.Flakes, times[i] = p.Counts.Plus(point.Counts), p.Flakes+point.Flakes, point.Duration
		if point.Counts.Red() == 0 && point.Counts.Ran() > 0 {
			p.Green++
		}
	}
	slices.Sort(times)
	p.Duration = median(times)
	return p
}

// FlakeRate is the share of flakes among the tests that ran, or 0 if none did.
func (p Period) FlakeRate() float64 { return float64(p.Flakes) / float64(max(p.Counts.Ran(), 1)) }

func (st *study) trend() (points []Point, lastWeek, weekBefore Period) {
	flakes := map[*testdelta.PastRun]int{}
	for _, f := range st.failed {
		for i := 0; i < len(f.tally.In) && !f.bySubtests; i++ {
			flakes[f.tally.In[i].Run]++
		}
	}
	for _, run := range slices.Backward(st.Runs) {
		if run.Whole() || st.lastWhole == never {
			points = append(points, Point{run, flakes[run]})
		}
	}
	after := func(back int) int {
		at, _ := slices.BinarySearchFunc(points, back, func(p Point, back int) int {
			if p.Back < back {
				return 1
			}
			return -1
		})
		return at
	}
	week, before := after(st.weekAgo), after(backAt(st.Runs, st.Gate.Now.Add(-2*Week)))
	return points, Sum(points[week:]), Sum(points[before:week])
}
