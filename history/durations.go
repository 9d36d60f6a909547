package history

import (
	"context"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
	"github.com/testdelta/testdelta/internal/timed"
)

// stopwatch is a gatherer's state for reading durations.
type stopwatch struct {
	now   []time.Duration // by test: its longest pass in the run being judged
	laps  []lap           // by test, in the earlier run being read
	tests []int32         // those that are long enough to judge
	slots []time.Duration // of the part being read
}

// lap is as much of a [testdelta.Sample] as timing needs.
type lap struct {
	longest time.Duration
	status  testdelta.Status
	cached  bool
}

// note takes in a result of the run being judged. Tests come in the order of their numbers.
func (w *stopwatch) note(t int, r *testdelta.Result) {
	if t == len(w.now) {
		w.now = append(w.now, 0)
	}
	if r.Status == testdelta.Passed && !r.Cached {
		w.now[t] = max(w.now[t], r.Duration)
	}
}

func (l lap) duration() time.Duration {
	if l.status != testdelta.Passed || l.cached {
		return 0
	}
	return l.longest
}

// time notes the durations of one of the recent runs, the last in g.past.Runs.
func (g *gatherer) time(ctx context.Context, s *stored) error {
	w, run := &g.watch, len(g.past.Runs)-1
	if run == 0 {
		w.laps = make([]lap, len(g.records))
	} else if len(w.tests) == 0 || run >= timed.Runs {
		return nil
	}
	clear(w.laps)
	for _, p := range s.current {
		if err := g.timePart(ctx, p); err != nil {
			return err
		}
	}
	if run == 0 {
		g.chooseTimed()
	}
	for _, t := range w.tests {
		record := &g.records[t]
		record.Durations = append(record.Durations, w.laps[t].duration())
	}
	return nil
}

// chooseTimed makes room for the durations of the tests that are long enough to judge.
func (g *gatherer) chooseTimed() {
	w := &g.watch
	for t, now := range w.now {
		if now > 0 && timed.Worth(now, w.laps[t].duration()) {
			w.tests = append(w.tests, int32(t))
		}
	}
	runs := min(g.depth, timed.Runs)
	slab := make([]time.Duration, len(w.tests)*runs)
	for _, t := range w.tests {
		g.records[t].Durations, slab = slab[:0:runs], slab[runs:]
	}
}

func (g *gatherer) timePart(ctx context.Context, p *piece) error {
	w := &g.watch
	seating, err := g.seating(ctx, p)
	if err != nil {
		return err
	}
	if w.slots, err = p.Durations(w.slots[:0]); err != nil {
		return g.fault(string(p.name), err)
	}
	for _, seats := range seating.all {
		for _, at := range seats {
			if mark := part.Mark(p.Marks[at.slot]); mark != part.Absent {
				l := &w.laps[at.test]
				*l = lap{max(l.longest, w.slots[at.slot]), max(l.status, mark.Status()), l.cached || mark.Cached()}
			}
		}
	}
	return nil
}
