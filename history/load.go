package history

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// batch is how many runs are held in memory at once by what walks a whole history.
const batch = 32

// Runs lists the stored runs, oldest first, once for each of their environments.
func (h *History) Runs(ctx context.Context) (summaries []Summary, err error) {
	err = h.withIndex(ctx, func(x index) error {
		summaries = make([]Summary, 0, len(x))
		return h.walk(ctx, x, func(_ entry, s *stored) error {
			summaries = append(summaries, s.Summary)
			return nil
		})
	})
	return summaries, err
}

// Parts visits what was recorded, oldest first: each environment, shard and
// attempt of each run by itself, as [History.Restore] takes it.
func (h *History) Parts(ctx context.Context, visit func(*testdelta.Run) error) error {
	f, err := filesOf(ctx, h.store)
	if err != nil {
		return err
	}
	for _, name := range f.parts {
		p, err := h.piece(ctx, name)
		if err != nil {
			return err
		}
		run, err := h.unfold(ctx, p.Info, []*piece{p}, true)
		if err != nil {
			return err
		}
		if err := visit(run); err != nil {
			return err
		}
	}
	return nil
}

// walk visits runs in the order of their entries.
func (h *History) walk(ctx context.Context, x index, visit func(entry, *stored) error) error {
	for some := range slices.Chunk(x, batch) {
		runs, err := h.open(ctx, some)
		if err != nil {
			return err
		}
		for i, s := range runs {
			if err := visit(some[i], s); err != nil {
				return err
			}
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
	x, err := h.index(ctx)
	if err != nil {
		return nil, err
	}
	tag := longTag(id)
	var (
		runs   []*testdelta.Run
		others []string
	)
	err = h.walk(ctx, x.where(func(n partName) bool { return n.run() == tag }), func(_ entry, s *stored) error {
		if len(envs) > 0 && !slices.Contains(envs, s.Env) {
			others = append(others, s.Env)
			return nil
		}
		if s.Problem != "" {
			return fmt.Errorf("run %s cannot be judged: %s", describe(&s.Info), s.Problem)
		}
		run, err := h.unfold(ctx, s.Info, s.current, true)
		runs = append(runs, run)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(runs) == 0 && len(others) > 0 {
		return nil, fmt.Errorf("run %s has no environment %q: it has %q", id, envs[0], others)
	}
	if len(runs) == 0 {
		return nil, fmt.Errorf("history %s has no run %q", h.store, id)
	}
	slices.SortFunc(runs, func(a, b *testdelta.Run) int { return cmp.Compare(a.Env, b.Env) })
	return runs, nil
}

// unfold returns the run that holds the results of some parts.
func (h *History) unfold(ctx context.Context, info testdelta.Info, pieces []*piece, labelled bool) (*testdelta.Run, error) {
	total := 0
	for _, p := range pieces {
		total += len(p.Marks)
	}
	run := &testdelta.Run{Info: info, Results: make([]testdelta.Result, 0, total)}
	for _, p := range pieces {
		names, err := h.slots(ctx, p)
		if err != nil {
			return nil, err
		}
		durations, err := p.Durations(nil)
		if err != nil {
			return nil, h.fault(string(p.name), err)
		}
		for i, mark := range p.Marks {
			if part.Mark(mark) != part.Absent {
				e := names.at(i)
				run.Results = append(run.Results, testdelta.Result{ID: e.ID, Duration: durations[i]})
				r := &run.Results[len(run.Results)-1]
				if p.Outcome(i, r); labelled {
					r.Labels = e.Labels()
				}
			}
		}
	}
	return run, nil
}

// describe names one environment of a run in a message.
func describe(info *testdelta.Info) string {
	if info.Env == "" {
		return info.ID
	}
	return fmt.Sprintf("%s (%s)", info.ID, info.Env)
}
