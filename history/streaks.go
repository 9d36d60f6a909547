package history

import (
	"cmp"
	"context"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// failureIn names a test's failure in one run.
type failureIn struct {
	run  string
	test testdelta.ID
}

// saveStreaks prepares one base branch's runs, newest first, for a prune. A gate works
// out when a failure began, and whether it has blocked, from the runs before, unless
// the failure has a judgement. So those that would lose these runs get one.
func (h *History) saveStreaks(ctx context.Context, x archive.Index, kept map[archive.Name]bool) error {
	staying, stays := x.Where(func(e archive.Entry) bool { return kept[e.Name] }), map[string]bool{}
	for _, e := range staying {
		stays[e.Run()] = true
	}
	timelines, err := h.failedTimelines(ctx, staying, x)
	if err != nil {
		return err
	}
	judgements := map[failureIn]*testdelta.Judgement{}
	for _, t := range timelines {
		judgeStreaks(t, func(run string) bool { return stays[archive.LongTag(run)] }, judgements)
	}
	if len(judgements) == 0 {
		return nil
	}
	for stored, err := range h.archive.Scan(ctx, staying, nil) {
		if err == nil {
			err = h.archive.AddVerdicts(ctx, stored, func(r *testdelta.Result) *testdelta.Judgement {
				return judgements[failureIn{stored.ID, unscoped(h.Names.Of(r.ID))}]
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// The default detector takes a streak of up to shortStreak runs for a flake, and excuses none for more than longestFlake.
const shortStreak, longestFlake = 2, 10

// judgeStreaks adds the judgements that one test's failures need. Where a failure
// may have been excused as a flake, it is taken not to have blocked yet.
func judgeStreaks(t *testdelta.Timeline, stays func(run string) bool, into map[failureIn]*testdelta.Judgement) {
	var (
		flakes      []*testdelta.Failure // before the streak
		lostFailure bool                 // the prune removes an earlier failure
		streak      []*testdelta.Failure
		state       testdelta.Judgement
		follows     bool // the streak's last run is removed
	)
	for _, s := range slices.Backward(t.Samples) {
		n := len(s.Failures)
		if s.Status == testdelta.Passed {
			if len(streak) <= shortStreak {
				flakes = append(flakes, streak...)
			}
			if streak, follows = nil, false; n > 0 {
				flakes, lostFailure = append(flakes, &s.Failures[0]), lostFailure || !stays(s.Run.ID)
			}
		}
		if !s.Status.Red() || n == 0 {
			continue
		}
		f := &s.Failures[n-1]
		switch streak = append(streak, f); {
		case f.Judgement != nil:
			state = testdelta.Judgement{Reported: f.Judgement.Reported, Since: cmp.Or(f.Judgement.Since, &s.Run.Info)}
		case len(streak) == 1:
			now := fingerprint.Of(f)
			known := slices.ContainsFunc(flakes, func(old *testdelta.Failure) bool { return now.Resembles(fingerprint.Of(old)) })
			state = testdelta.Judgement{Reported: !known, Since: &s.Run.Info}
		case len(streak) > longestFlake:
			state.Reported = true
		}
		stay := stays(s.Run.ID)
		if stay && f.Judgement == nil && (follows || lostFailure && !state.Reported) {
			// Of namesakes, the one that has not blocked decides, or else the oldest.
			key := failureIn{s.Run.ID, unscoped(t.ID)}
			if other := into[key]; other == nil || other.Reported && (!state.Reported || state.Since.Recorded.Before(other.Since.Recorded)) {
				into[key] = new(state)
			}
		}
		follows, lostFailure = !stay, lostFailure || !stay
	}
}
