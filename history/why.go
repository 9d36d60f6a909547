package history

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/history/internal/baseline"
	"github.com/testdelta/testdelta/internal/words"
)

// origin says where a run's past came from. The baseline may be nil.
func (h *History) origin(
	ctx context.Context, all archive.Index, run *testdelta.Run, choice *baseline.Choice, base *testdelta.PastRun,
) (o testdelta.Origin, err error) {
	switch {
	case choice.Pruned:
		o.Why = "the runs from just before this change were pruned: rebase it, or use testdelta run"
	case base == nil:
		o.Why, err = h.whyNone(ctx, all, run)
	default:
		o.Why, o.Untested = choice.Why(&base.Info), choice.Untested(&base.Info)
	}
	if err == nil {
		o.LeftBy, err = h.leftBy(ctx, all, run)
	}
	return o, err
}

// leftBy returns the run that left behind the reports with a run's failures, or nil.
// Each shard of a stored run has its own reports and exit status.
func (h *History) leftBy(ctx context.Context, all archive.Index, run *testdelta.Run) (*testdelta.Info, error) {
	if run.Recorded.IsZero() || run.ExitCode == 0 {
		return h.recordedFrom(ctx, all, &run.Info, run.Written)
	}
	for stored, err := range h.archive.Scan(ctx, all.InEnv(run.Env).OfRun(run.ID), nil) {
		if err != nil {
			return nil, err
		}
		for _, p := range stored.Current {
			if left, err := h.recordedFrom(ctx, all, &p.Info, p.Written); left != nil || err != nil {
				return left, err
			}
		}
	}
	return nil, nil
}

// recordedFrom finds a run of other code that was recorded from one of a run's red
// reports, after the last of those was written.
func (h *History) recordedFrom(ctx context.Context, all archive.Index, run *testdelta.Info, written time.Time) (*testdelta.Info, error) {
	if run.ExitCode == 0 || written.IsZero() {
		return nil, nil
	}
	// A run that came after this one cannot have left it anything.
	between := func(t time.Time) bool { return !t.Before(written) && (run.Recorded.IsZero() || t.Before(run.Recorded)) }
	red := func(report uint64) bool { return slices.Contains(run.RedReports, report) }
	since := all.Where(func(e archive.Entry) bool {
		return slices.ContainsFunc(e.Parts, func(n archive.Name) bool { return between(n.Time()) })
	})
	for stored, err := range h.archive.Scan(ctx, since, nil) {
		if err != nil {
			return nil, err
		}
		for _, p := range stored.Parts() {
			sameReports := p.Digest == run.Digest || slices.ContainsFunc(p.RedReports, red) // format 1 has only the digest
			if sameReports && between(p.Recorded) && (p.Commit != run.Commit || p.Dirty != run.Dirty) {
				return &p.Info, nil
			}
		}
	}
	return nil, nil
}

// whyNone says what is missing, and how to supply it.
func (h *History) whyNone(ctx context.Context, all archive.Index, run *testdelta.Run) (string, error) {
	var others []string
	seen := map[string]bool{archive.ShortTag(run.Env): true}
	for _, e := range slices.Backward(all) {
		if !seen[e.Env()] {
			seen[e.Env()] = true
			p, err := h.archive.Part(ctx, e.Name)
			if err != nil {
				return "", err
			}
			others = append(others, fmt.Sprintf("%q", p.Env))
		}
	}
	why := "there is no baseline run: record a run of the base branch, or use testdelta run"
	if run.Fork != "" {
		why = fmt.Sprintf("there is no baseline run: record one of commit %s, or use testdelta run", words.Commit(run.Fork))
	}
	if x := all.InEnv(run.Env); len(others) > 0 && len(x) == len(x.OfRun(run.ID)) {
		slices.Sort(others)
		own := "the unnamed environment"
		if run.Env != "" {
			own = fmt.Sprintf("the environment %q", run.Env)
		}
		why += fmt.Sprintf("; %s has no runs, but these do: %s (see --env)", own, words.Some(others, 10))
	}
	return why, nil
}
