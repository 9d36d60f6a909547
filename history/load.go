package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/envname"
)

// Runs lists the stored runs, oldest first, once for each of their environments.
func (h *History) Runs(ctx context.Context) (summaries []testdelta.Summary, err error) {
	err = h.withIndex(ctx, nil, func(x archive.Index) error {
		summaries = make([]testdelta.Summary, 0, len(x))
		for stored, err := range h.archive.Scan(ctx, x, nil) {
			if err != nil {
				return err
			}
			summaries = append(summaries, stored.Summary)
		}
		return nil
	})
	return summaries, err
}

// Parts visits what was recorded, oldest first: each environment, shard and
// attempt of each run by itself, as [History.Restore] takes it.
func (h *History) Parts(ctx context.Context, visit func(*testdelta.Run) error) error {
	var each archive.Index
	err := h.withIndex(ctx, nil, func(x archive.Index) error {
		for _, e := range x {
			for i, name := range e.Parts {
				one := e
				one.Name, one.Parts = name, e.Parts[i:i+1]
				each = append(each, one)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	keptAlone, err := h.archive.KeptAlone(ctx)
	if err != nil {
		return err
	}
	slices.SortFunc(each, func(a, b archive.Entry) int { return cmp.Or(a.Time().Compare(b.Time()), cmp.Compare(a.Name, b.Name)) })
	for stored, err := range h.archive.Scan(ctx, each, nil) {
		if err != nil {
			return err
		}
		info := stored.Current[0].Info
		info.KeptAlone = info.KeptAlone || keptAlone(stored.Entry)
		run, err := h.archive.Decode(ctx, stored, info, stored.Current)
		if err == nil {
			err = visit(run)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Load returns a stored run, once for each of its environments or of those that
// are named. A run that lacks a shard, or whose parts contradict each other, is an error.
//
// Results come back in no set order, and without what a history does not keep:
// traces, all but the first lines of failures, and the messages and locations
// of tests that neither failed nor were retried.
func (h *History) Load(ctx context.Context, id string, envs ...string) ([]*testdelta.Run, error) {
	var (
		runs   []*testdelta.Run
		others []string
	)
	err := h.withIndex(ctx, nil, func(x archive.Index) error {
		runs, others = nil, nil
		for stored, err := range h.archive.Scan(ctx, h.nearest(x.OfRun(id)), nil) {
			switch {
			case err != nil:
				return err
			case len(envs) > 0 && !slices.ContainsFunc(envs, func(name string) bool { return envname.Is(stored.Env, name) }):
				others = append(others, stored.Env)
			case slices.ContainsFunc(runs, func(run *testdelta.Run) bool { return run.Env == stored.Env }):
				return fmt.Errorf("history %s has a run %q in several projects: use its own checkout, or --project", h.archive, id)
			case stored.Problem != "":
				return fmt.Errorf("run %s cannot be judged: %s", archive.Describe(&stored.Info), stored.Problem)
			default:
				run, err := h.archive.Decode(ctx, stored, stored.Info, stored.Current)
				if runs = append(runs, run); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 && len(others) > 0 {
		return nil, fmt.Errorf("run %s has no environment %q: it has %q", id, envs[0], others)
	}
	if len(runs) == 0 {
		return nil, fmt.Errorf("history %s has no run %q", h.archive, id)
	}
	slices.SortFunc(runs, func(a, b *testdelta.Run) int { return cmp.Compare(a.Env, b.Env) })
	return runs, nil
}
