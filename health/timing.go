package health

import (
	"cmp"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
)

const maxSlowest = 20

// Timing is how long a test takes.
type Timing struct {
	Test
	// Duration is the median of its latest runs.
	Duration time.Duration
}

// slowest keeps a short sorted list, since sorting every test would take longer than reading them.
func (st *study) slowest() (slowest []Timing) {
	order := func(a, b Timing) int {
		if a.Duration != b.Duration {
			return cmp.Compare(b.Duration, a.Duration)
		}
		return compareIDs(a.ID, b.ID)
	}
	for _, t := range st.Timed {
		if t.Samples[0].Run.Back > st.lastWhole {
			continue
		}
		timing := Timing{Test{ID: t.ID}, st.usual(t)}
		if timing.Duration == 0 || len(slowest) == maxSlowest && order(timing, slowest[maxSlowest-1]) >= 0 {
			continue
		}
		if test, shown := st.test(t, ownerless(t)); shown {
			at, _ := slices.BinarySearchFunc(slowest, timing, order)
			slowest = slices.Insert(slowest[:min(len(slowest), maxSlowest-1)], at, Timing{test, timing.Duration})
		}
	}
	return slowest
}

// usual returns the median duration of a timed test in the last week or, if it has none there, before.
func (st *study) usual(t *testdelta.Timeline) time.Duration {
	if t == nil {
		return 0
	}
	ran := func(s *testdelta.Sample) bool { return s.Status.Significant() }
	times := durations(t, func(s *testdelta.Sample) bool { return ran(s) && s.Run.Back < st.weekAgo })
	if len(times) == 0 {
		times = durations(t, ran)
	}
	return median(times)
}

// passTimes returns the sorted durations of a test's passes, in the runs from one Back up to another.
func passTimes(t *testdelta.Timeline, from, to int) []time.Duration {
	return durations(t, func(s *testdelta.Sample) bool {
		return s.Status == testdelta.Passed && from <= s.Run.Back && s.Run.Back < to
	})
}

// durations returns the sorted durations of some of a test's samples. Cached results have none.
func durations(t *testdelta.Timeline, wanted func(*testdelta.Sample) bool) []time.Duration {
	times := make([]time.Duration, 0, len(t.Samples))
	for i := range t.Samples {
		if d, known := t.Samples[i].Duration(); known && !t.Samples[i].Cached && wanted(&t.Samples[i]) {
			times = append(times, d)
		}
	}
	slices.Sort(times)
	return times
}

func median(sorted []time.Duration) time.Duration {
	if len(sorted) == 0 {
		return 0
	}
	return sorted[len(sorted)/2]
}
