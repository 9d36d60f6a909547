package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
	"github.com/testdelta/testdelta/internal/wildcard"
)

// Timeline is one test's results in one environment.
type Timeline struct {
	testdelta.ID
	Env string
	// Samples are its results on every branch, oldest first.
	Samples []testdelta.Sample
}

// Break returns the two runs of the base branch between which the test last
// broke: the last that passed, and the first that was red. Good is nil if it has
// been red from the start, and both are if it never was.
func (t *Timeline) Break() (good, bad *testdelta.Earlier) {
	for _, s := range slices.Backward(t.Samples) {
		switch {
		case s.Run.Branched || s.Run.Dirty:
		case s.Status.Red():
			bad = s.Run
		case s.Status == testdelta.Passed && bad != nil:
			return s.Run, bad
		}
	}
	return nil, bad
}

// Timelines returns the timelines of the tests whose name, or suite and name,
// fits a pattern in which * stands for any characters. No match is an error.
func (h *History) Timelines(ctx context.Context, pattern string) (timelines []*Timeline, err error) {
	fits := wildcard.Matcher(pattern)
	err = h.withIndex(ctx, func(x index) (err error) {
		timelines, err = h.timelines(ctx, x, func(id testdelta.ID) bool { return fits(id.Name) || fits(id.String()) })
		return err
	})
	if err == nil && len(timelines) == 0 {
		err = fmt.Errorf("history %s has no test named %q; * stands for any characters", h.store, pattern)
	}
	return timelines, err
}

func (h *History) timelines(ctx context.Context, x index, match func(testdelta.ID) bool) ([]*Timeline, error) {
	type hit struct {
		slot int
		line *Timeline
	}
	type key struct {
		id  testdelta.ID
		env string
	}
	var (
		all   []*Timeline
		lines = map[key]*Timeline{}
		hits  = map[string][]hit{} // by environment and slots
	)
	find := func(p *piece) ([]hit, error) {
		names, err := h.slots(ctx, p)
		var found []hit
		for i := 0; err == nil && i < len(p.Marks); i++ {
			if id := h.Names.of(names.at(i).ID); match(id) {
				k := key{id.Identity(), p.Env}
				if lines[k] == nil {
					lines[k] = &Timeline{Env: p.Env}
					all = append(all, lines[k])
				}
				lines[k].ID, found = id, append(found, hit{i, lines[k]})
			}
		}
		return found, err
	}
	err := h.walk(ctx, x, func(_ entry, s *stored) (err error) {
		run := &testdelta.Earlier{Info: s.Info, Counts: s.Counts}
		for _, p := range s.current {
			found, known := hits[p.name.env()+p.name.slots()]
			if !known {
				if found, err = find(p); err != nil {
					return err
				}
				hits[p.name.env()+p.name.slots()] = found
			}
			if len(found) == 0 || s.spoiled {
				continue
			}
			durations, err := p.Durations(nil)
			if err != nil {
				return h.fault(string(p.name), err)
			}
			for _, at := range found {
				if at.slot < len(p.Marks) && part.Mark(p.Marks[at.slot]) != part.Absent {
					r := testdelta.Result{Duration: durations[at.slot]}
					p.Outcome(at.slot, &r)
					sampleOf(&at.line.Samples, run).Add(&r)
				}
			}
		}
		return nil
	})
	all = slices.DeleteFunc(all, func(t *Timeline) bool { return len(t.Samples) == 0 })
	for _, t := range all {
		slices.SortStableFunc(t.Samples, func(a, b testdelta.Sample) int { return when(&a.Run.Info).Compare(when(&b.Run.Info)) })
	}
	slices.SortFunc(all, func(a, b *Timeline) int {
		return cmp.Or(cmp.Compare(a.Suite, b.Suite), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Env, b.Env), cmp.Compare(a.Key, b.Key))
	})
	return all, err
}

// when places a run by its commit, so that an old commit that is run again keeps its place.
func when(run *testdelta.Info) time.Time {
	if run.Committed.IsZero() {
		return run.Recorded
	}
	return run.Committed
}

// sampleOf returns the last sample if it is of the given run, and otherwise adds one that is.
func sampleOf(samples *[]testdelta.Sample, run *testdelta.Earlier) *testdelta.Sample {
	if n := len(*samples); n == 0 || (*samples)[n-1].Run != run {
		*samples = append(*samples, testdelta.Sample{Run: run})
	}
	return &(*samples)[len(*samples)-1]
}
