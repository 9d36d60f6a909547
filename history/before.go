package history

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/words"
)

// Before returns the past that a run is judged against, in the run's environment.
//
// The candidates are the runs of the commit where the run left the base branch
// and of that commit's first-parent ancestors, and after them any imported runs.
// Where git cannot tell, runs of the base branch that were recorded before the
// commit was made serve; outside git, earlier runs. Package origin supplies
// these facts. No run of the same id, commit or pull request is a candidate, so
// running a red build again cannot turn it green.
func (h *History) Before(ctx context.Context, run *testdelta.Run) (past testdelta.Past, err error) {
	if run.Branched && run.Base == "" && run.Fork == "" {
		return past, errors.New("cannot tell which branch is the base: name it with --base-branch")
	}
	err = h.withIndex(ctx, func(all index) error {
		x := all.inEnv(run.Env)
		id, err := h.identify(ctx, x, &run.Info)
		if err != nil {
			return err
		}
		placed := *run
		if run.Branched && run.Fork == "" {
			placed.Ancestry = testdelta.Ancestry{}
			if placed.Fork, err = h.findFork(ctx, x, run); err != nil {
				return err
			}
		}
		l := lineUp(x, &placed, id)
		if gone, err := h.prunedAway(ctx, x, l); gone || err != nil {
			past = testdelta.Past{Why: "the runs from just before this change were pruned: rebase it, or use verify"}
			return err
		}
		if past, err = h.gather(ctx, run, l.runs); err != nil {
			return err
		}
		if past.Siblings, err = h.siblings(ctx, x, l); err != nil {
			return err
		}
		if past.Baseline != nil {
			past.Why = l.whyChosen(&past.Baseline.Info)
			return nil
		}
		past.Why, err = h.whyNone(ctx, all, run)
		return err
	})
	return past, err
}

// whyNone says what is missing, and how to supply it.
func (h *History) whyNone(ctx context.Context, all index, run *testdelta.Run) (string, error) {
	var others []string
	seen := map[string]bool{shortTag(run.Env): true}
	for _, e := range slices.Backward(all) {
		if !seen[e[0].env()] {
			seen[e[0].env()] = true
			p, err := h.piece(ctx, e[0])
			if err != nil {
				return "", err
			}
			others = append(others, fmt.Sprintf("%q", p.Env))
		}
	}
	why := "there is no baseline run: record a run of the base branch, or use verify"
	if run.Fork != "" {
		why = fmt.Sprintf("there is no baseline run: record one of commit %s, or use verify", words.Commit(run.Fork))
	}
	if len(others) > 0 && len(all.inEnv(run.Env).where(func(n partName) bool { return n.run() != longTag(run.ID) })) == 0 {
		slices.Sort(others)
		why += fmt.Sprintf("; the environment %q has no runs, but these do: %s (see --env)", run.Env, words.Some(others, 10))
	}
	return why, nil
}
