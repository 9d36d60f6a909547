package archive

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"time"
)

// clockSlack is how far the clocks of two machines may differ before one is taken to be wrong.
const clockSlack = 5 * time.Minute

// Future reports whether a time can only have come from a clock that is wrong.
func Future(t, now time.Time) bool { return t.After(now.Add(clockSlack)) }

// Time returns when the run was recorded or, if its name says that is in the future, the best guess.
func (e Entry) Time() time.Time {
	if e.moved != 0 {
		return time.UnixMicro(e.moved).UTC()
	}
	return e.Name.Time()
}

// LastTime is [Entry.Time] for the run's latest part.
func (e Entry) LastTime(now time.Time) time.Time {
	for _, name := range slices.Backward(e.Parts) {
		if !Future(name.Time(), now) {
			return name.Time()
		}
	}
	return e.Time()
}

// Ahead returns the latest time in the future that one of the entries bears, if any.
func (x Index) Ahead() (latest time.Time) {
	for i := range x {
		if x[i].moved != 0 && x[i].Name.Time().After(latest) {
			latest = x[i].Name.Time()
		}
	}
	return latest
}

// placeFutureRuns gives each run from the future a time that can be true, and sorts x by those.
func (a *Archive) placeFutureRuns(ctx context.Context, x Index, now time.Time) (err error) {
	n := sort.Search(len(x), func(i int) bool { return Future(x[i].Name.Time(), now) })
	if n == len(x) {
		return nil
	}
	sound := map[string][]Name{}
	for _, e := range x[:n] {
		sound[e.Env()] = append(sound[e.Env()], e.Name)
	}
	for i := n; i < len(x); i++ {
		guess, err := a.guessTime(ctx, x[i].Name, sound[x[i].Env()], now)
		if err != nil {
			return err
		}
		x[i].moved = max(guess.UnixMicro(), 1)
	}
	slices.SortStableFunc(x, func(a, b Entry) int { return a.Time().Compare(b.Time()) })
	return nil
}

// guessTime places a part from the future at the time of its commit. Failing that, it comes
// just before the first of the other parts whose writer saw it, or else after them all.
func (a *Archive) guessTime(ctx context.Context, name Name, others []Name, now time.Time) (time.Time, error) {
	p, failed := a.Part(ctx, name)
	if failed == nil && !p.Committed.IsZero() && !Future(p.Committed, now) && !p.Dirty {
		return p.Committed, nil
	}
	failed = UnlessLost(failed)
	next := sort.Search(len(others), func(i int) bool {
		p, err := a.Part(ctx, others[i])
		failed = cmp.Or(failed, UnlessLost(err))
		return err == nil && !p.Ahead.Before(name.Time())
	})
	switch {
	case next < len(others):
		return others[next].Time().Add(-time.Microsecond), failed
	case next > 0 && others[next-1].Time().After(now):
		return others[next-1].Time(), failed
	}
	return now, failed
}

// correctTimes replaces a run's times where they are in the future.
func (s *Run) correctTimes(now time.Time) {
	if s.Entry.moved != 0 {
		s.Recorded = s.Entry.Time()
	}
	if Future(s.Committed, now) {
		s.Committed, s.CommittedAhead = s.Recorded, true
	}
}
