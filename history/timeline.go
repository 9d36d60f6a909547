package history

import (
	"cmp"
	"context"
	"fmt"
	"maps"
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
	// Samples are its results on every branch, newest first. What failed in an
	// earlier attempt of a run is a retried failure of that run's sample.
	Samples []testdelta.Sample
}

// Break returns the two runs of the base branch between which the test last
// broke: the last that passed, and the first that was red. Good is nil if it has
// been red from the start, and both are if it never was.
func (t *Timeline) Break() (good, bad *testdelta.Earlier) {
	for _, s := range t.Samples {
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
		t := tracer{h: h, timed: true, match: func(id testdelta.ID, _ string) bool { return fits(id.Name) || fits(id.String()) }}
		timelines, err = t.trace(ctx, x)
		return err
	})
	if err == nil && len(timelines) == 0 {
		err = fmt.Errorf("history %s has no test named %q; * stands for any characters", h.store, pattern)
	}
	return timelines, err
}

// testIn is a test's identity in an environment.
type testIn struct {
	id  testdelta.ID
	env string
}

// spot is the slot of a part that belongs to a timeline.
type spot struct {
	slot int
	line *Timeline
}

// tracer follows the tests that match through runs.
type tracer struct {
	h     *History
	match func(id testdelta.ID, env string) bool
	timed bool // samples get their durations

	lines  map[testIn]*Timeline
	shared map[[2]string][]spot // by environment and roster, so that each is searched once
}

func (t *tracer) trace(ctx context.Context, x index) ([]*Timeline, error) {
	t.lines, t.shared = map[testIn]*Timeline{}, map[[2]string][]spot{}
	err := t.h.walk(ctx, x, func(_ entry, s *stored) error {
		if s.spoiled {
			return nil
		}
		run := &testdelta.Earlier{Info: s.Info, Counts: s.Counts}
		for i, p := range slices.Concat(s.current, s.replaced) {
			spots, err := t.spots(ctx, p)
			if err != nil {
				return err
			}
			if i >= len(s.current) {
				addAttempt(run, p, spots)
			} else if err := t.addResults(run, p, spots); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	all := slices.DeleteFunc(slices.Collect(maps.Values(t.lines)), func(l *Timeline) bool { return len(l.Samples) == 0 })
	for _, l := range all {
		slices.Reverse(l.Samples)
		slices.SortStableFunc(l.Samples, func(a, b testdelta.Sample) int { return when(&b.Run.Info).Compare(when(&a.Run.Info)) })
	}
	slices.SortFunc(all, func(a, b *Timeline) int {
		return cmp.Or(cmp.Compare(a.Suite, b.Suite), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Env, b.Env), cmp.Compare(a.Key, b.Key))
	})
	return all, nil
}

// spots returns where a part has results of the tests that match.
func (t *tracer) spots(ctx context.Context, p *piece) ([]spot, error) {
	names, err := t.h.slots(ctx, p)
	if err != nil {
		return nil, err
	}
	roster := [2]string{p.Env, p.Roster}
	if _, known := t.shared[roster]; !known {
		t.shared[roster] = t.search(names.shared, 0, p.Env)
	}
	spots := slices.Concat(t.shared[roster], t.search(names.extras, p.Shared, p.Env))
	absent := func(at spot) bool { return at.slot >= len(p.Marks) || part.Mark(p.Marks[at.slot]) == part.Absent }
	return slices.DeleteFunc(spots, absent), nil
}

func (t *tracer) search(entries []part.Entry, firstSlot int, env string) (found []spot) {
	for i := range entries {
		if id := t.h.Names.of(entries[i].ID); t.match(id, env) {
			k := testIn{id.Identity(), env}
			if t.lines[k] == nil {
				t.lines[k] = &Timeline{Env: env}
			}
			t.lines[k].ID, found = id, append(found, spot{firstSlot + i, t.lines[k]})
		}
	}
	return found
}

func (t *tracer) addResults(run *testdelta.Earlier, p *piece, spots []spot) (err error) {
	var durations []time.Duration
	if t.timed && len(spots) > 0 {
		if durations, err = p.Durations(nil); err != nil {
			return t.h.fault(string(p.name), err)
		}
	}
	for _, at := range spots {
		var r testdelta.Result
		if p.Outcome(at.slot, &r); t.timed {
			r.Duration = durations[at.slot]
		}
		sampleOf(&at.line.Samples, run).Add(&r)
	}
	return nil
}

// addAttempt puts the failures of a replaced part before those that the run's
// samples have. A test that the last attempt lacks has no sample to take them.
func addAttempt(run *testdelta.Earlier, p *piece, spots []spot) {
	for _, at := range spots {
		n := len(at.line.Samples)
		if n == 0 || at.line.Samples[n-1].Run != run {
			continue
		}
		var (
			r       testdelta.Result
			attempt testdelta.Sample
		)
		p.Outcome(at.slot, &r)
		attempt.Add(&r)
		for i := range attempt.Failures {
			attempt.Failures[i].Retried = true
		}
		last := &at.line.Samples[n-1]
		last.Failures = append(attempt.Failures, last.Failures...)
	}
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
