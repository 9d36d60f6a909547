package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/wildcard"
)

// Timelines returns the timelines of the tests that a person means by a pattern, in which *
// stands for any characters. The first of these that finds a test counts: the whole name, with
// or without the suite; the end of one of its [testdelta.ID.Spellings]; any part of one; and a
// part of the type or message of a failure in the latest 1,000 runs. No match is an error.
func (h *History) Timelines(ctx context.Context, pattern string) ([]*testdelta.Timeline, error) {
	whole, end, part := wildcard.Matcher(pattern), wildcard.Matcher("*"+pattern), wildcard.Matcher("*"+pattern+"*")
	for _, match := range []func(testdelta.ID) bool{
		func(id testdelta.ID) bool { return whole(id.Name) || whole(id.String()) },
		func(id testdelta.ID) bool { return slices.ContainsFunc(id.Spellings(), end) },
		func(id testdelta.ID) bool { return slices.ContainsFunc(id.Spellings(), part) },
	} {
		if timelines, err := h.timelinesOf(ctx, match); err != nil || len(timelines) > 0 {
			return timelines, err
		}
	}
	failed, err := h.FailedTests(ctx)
	if err != nil {
		return nil, err
	}
	ids := map[testdelta.ID]bool{}
	for _, t := range failed {
		if failedWith(t, part) {
			ids[t.ID] = true
		}
	}
	if len(ids) == 0 {
		return nil, fmt.Errorf("history %s has no test named %q, and no failure that says so; * stands for any characters", h.archive, pattern)
	}
	return h.timelinesOf(ctx, func(id testdelta.ID) bool { return ids[id] || ids[id.Unscoped()] })
}

func (h *History) timelinesOf(ctx context.Context, match func(testdelta.ID) bool) ([]*testdelta.Timeline, error) {
	return h.eachEnv(ctx, func(x archive.Index) ([]*testdelta.Timeline, error) { return h.trace(ctx, x, true, match) })
}

// failedWith reports whether the type or the message of one of a test's failures fits.
func failedWith(t *testdelta.Timeline, fits func(string) bool) bool {
	for _, s := range t.Samples {
		for _, f := range s.Failures {
			if fits(f.Message) || f.Fingerprint != nil && fits(f.Fingerprint.Kind) {
				return true
			}
		}
	}
	return false
}

// failedRuns is how many of an environment's latest runs FailedTests looks at.
const failedRuns = 1000

// FailedTests returns the timelines, over each environment's latest 1,000 runs, of
// the tests that failed or were retried in them. Their samples have no durations.
func (h *History) FailedTests(ctx context.Context) ([]*testdelta.Timeline, error) {
	return h.eachEnv(ctx, func(x archive.Index) ([]*testdelta.Timeline, error) {
		x = x[:min(len(x), failedRuns)]
		return h.failedTimelines(ctx, x, x)
	})
}

// eachEnv calls trace with each environment's entries, newest first, and sorts all that it returns.
func (h *History) eachEnv(
	ctx context.Context, trace func(archive.Index) ([]*testdelta.Timeline, error),
) (all []*testdelta.Timeline, err error) {
	err = h.withIndex(ctx, nil, func(index archive.Index) error {
		all = nil
		for _, x := range byEnv(index.Reversed()) {
			timelines, err := trace(x)
			if all = append(all, timelines...); err != nil {
				return err
			}
		}
		return nil
	})
	slices.SortFunc(all, func(a, b *testdelta.Timeline) int {
		return cmp.Or(cmp.Compare(a.Suite, b.Suite), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Env, b.Env),
			cmp.Compare(a.Key, b.Key), cmp.Compare(a.Scope, b.Scope))
	})
	return all, err
}

// failedTimelines returns the timelines, over some runs, of the tests that failed or were retried in others.
func (h *History) failedTimelines(ctx context.Context, failedIn, over archive.Index) ([]*testdelta.Timeline, error) {
	failed, err := h.failedIn(ctx, failedIn)
	if err != nil || len(failed) == 0 {
		return nil, err
	}
	timelines, err := h.trace(ctx, over, false, func(id testdelta.ID) bool { return failed[id.Unscoped()] })
	return slices.DeleteFunc(timelines, neverFailed), err
}

// failedIn returns the tests that failed or were retried in some runs, without their scopes.
func (h *History) failedIn(ctx context.Context, x archive.Index) (map[testdelta.ID]bool, error) {
	failed := map[testdelta.ID]bool{}
	for stored, err := range h.archive.Scan(ctx, x, nil) {
		if err == nil && !stored.Conflicting {
			err = h.archive.FailedNames(ctx, stored, func(id testdelta.ID) { failed[h.Names.Of(id).Unscoped()] = true })
		}
		if err != nil {
			return nil, err
		}
	}
	return failed, nil
}

// neverFailed holds for the namesake of a test that failed.
func neverFailed(t *testdelta.Timeline) bool {
	return !slices.ContainsFunc(t.Samples, func(s testdelta.Sample) bool { return len(s.Failures) > 0 })
}
