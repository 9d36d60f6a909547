package history

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/envname"
)

// How many runs a survey reads, besides the failedRuns in which it looks for failures.
const (
	timedRuns    = 5  // whole runs for every test's duration, both now and earlier
	partialRuns  = 24 // partial runs among the latest of those
	followedRuns = 40
)

// Scope says what [History.Survey] reads. The zero value is every environment of the base branch with the most runs.
type Scope struct {
	// Branch is the base branch. Runs that name none count for any.
	Branch string
	// Env, if set, is the one environment to read.
	Env string
	// Earlier, if set, adds the last few runs up to that time to [testdelta.Survey.Timed].
	Earlier time.Time
	// Follow, if set, picks the tests of [testdelta.Survey.Followed].
	Follow func(testdelta.ID) bool
}

// Survey reads the base branch in each environment that has a run of it, in the order of their names.
// It takes in the latest 1,000 runs of the branch, and the runs of changes among the latest 1,000 of all.
func (h *History) Survey(ctx context.Context, scope Scope) (surveys []*testdelta.Survey, err error) {
	err = h.withIndex(ctx, nil, func(all archive.Index) error {
		surveys = nil
		line, unnamed := archive.ShortTag(scope.Branch), archive.ShortTag("")
		if scope.Branch == "" {
			line = busiestLine(all)
		}
		all = all.Where(func(e archive.Entry) bool {
			return e.Kind() != archive.Dirty && (!e.OnBase() || e.Line() == line || e.Line() == unnamed)
		})
		for _, own := range byEnv(all.Where(archive.Entry.OnBase)) {
			p, err := h.archive.Part(ctx, own[len(own)-1].Name)
			if err != nil {
				return err
			}
			if scope.Env != "" && !envname.Is(p.Env, scope.Env) {
				continue
			}
			s, err := h.surveyEnv(ctx, all, p.Env, scope)
			if err != nil {
				return err
			} else if s != nil {
				surveys = append(surveys, s)
			}
		}
		return nil
	})
	slices.SortFunc(surveys, func(a, b *testdelta.Survey) int { return cmp.Compare(a.Env, b.Env) })
	return surveys, err
}

// busiestLine returns the tag of the named base branch with the most runs.
func busiestLine(x archive.Index) (busiest string) {
	runs, unnamed := map[string]int{}, archive.ShortTag("")
	for _, e := range x {
		if line := e.Line(); e.OnBase() && line != unnamed {
			if runs[line]++; runs[line] >= runs[busiest] {
				busiest = line
			}
		}
	}
	return busiest
}

// surveyEnv returns nil for an environment that goes on under a longer name, or whose runs all contradict themselves.
func (h *History) surveyEnv(ctx context.Context, all archive.Index, env string, scope Scope) (*testdelta.Survey, error) {
	if later, err := h.successors(ctx, all, env); err != nil || len(later) > 0 {
		return nil, err
	}
	x, err := h.runsFor(ctx, all, env)
	if err != nil {
		return nil, err
	}
	s := &testdelta.Survey{Env: env}
	x, s.More = latestRuns(x.Reversed())
	if err := h.sortByCommit(ctx, x); err != nil {
		return nil, err
	}
	runs, base := make(map[archive.Name]*testdelta.PastRun, len(x)), archive.Index{}
	for stored, err := range h.archive.Scan(ctx, x, nil) {
		if err != nil {
			return nil, err
		}
		run := pastRunOf(stored)
		if run.Duration, err = h.archive.Duration(stored); err != nil {
			return nil, err
		}
		if runs[stored.Entry.Name] = run; run.OnBase() && !stored.Conflicting {
			s.Runs, s.Branch, base = append(s.Runs, run), cmp.Or(s.Branch, run.Base), append(base, stored.Entry)
		}
	}
	if len(base) == 0 {
		return nil, nil
	}
	runOf := func(stored *archive.Run) *testdelta.PastRun { return runs[stored.Entry.Name] }
	reading, ctx := errgroup.WithContext(ctx)
	reading.Go(func() (err error) {
		s.Failed, err = h.followFailed(ctx, x, s.Runs[0].Counts.Total, runOf)
		return err
	})
	reading.Go(func() (err error) {
		every := func(testdelta.ID) bool { return true }
		s.Timed, err = h.follow(ctx, toTime(base, s.Runs, scope.Earlier), tracing{timed: true, match: every, runOf: runOf})
		if whole := base.Where(func(e archive.Entry) bool { return runs[e.Name].Whole() }); err == nil && scope.Follow != nil {
			s.Followed, err = h.follow(ctx, whole[:min(len(whole), followedRuns)], tracing{match: scope.Follow, runOf: runOf})
		}
		return err
	})
	return s, reading.Wait()
}

// followFailed returns [testdelta.Survey.Failed] for some runs of about so many tests.
func (h *History) followFailed(
	ctx context.Context, x archive.Index, tests int, runOf func(*archive.Run) *testdelta.PastRun,
) (iter.Seq[*testdelta.Timeline], error) {
	var (
		lines []*testdelta.Timeline
		plain = newPasses(len(x))
	)
	defer h.archive.Preload(ctx, x, tests, true)()
	failed, err := h.failedIn(ctx, x)
	if err == nil && len(failed) > 0 {
		lines, err = h.follow(ctx, x, tracing{match: func(id testdelta.ID) bool { return failed[id.Unscoped()] }, runOf: runOf, passes: plain})
	}
	return plain.restore(slices.DeleteFunc(lines, neverFailed)), err
}

// latestRuns takes entries, newest first, and returns those that a survey reads. It reports whether it left out one of the base branch.
func latestRuns(x archive.Index) (latest archive.Index, more bool) {
	base := 0
	for i, e := range x {
		if e.OnBase() {
			if base++; base > failedRuns {
				return latest, true
			}
		}
		if e.OnBase() || i < failedRuns {
			latest = append(latest, e)
		}
	}
	return latest, false
}

// toTime picks, from the entries of some runs, those whose durations are read.
func toTime(x archive.Index, runs []*testdelta.PastRun, earlier time.Time) (picked archive.Index) {
	var now, partial, then int
	for i, run := range runs {
		count, limit := &now, timedRuns
		switch {
		case !run.Whole() && now > 0:
			continue
		case !run.Whole():
			count, limit = &partial, partialRuns
		case now > 0 && (then > 0 || !run.Recorded.After(earlier)):
			count = &then
		}
		if *count < limit {
			*count++
			picked = append(picked, x[i])
		}
	}
	return picked
}
