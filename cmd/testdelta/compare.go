package main

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// againstBaseline reads a run and its baseline at the same time. Of the flags
// that describe a run, only --env applies to the baseline.
func (in *input) againstBaseline(cmd *cobra.Command, baseline, reports []string) ([]gate.Comparison, error) {
	if slices.Contains(baseline, "-") && slices.Contains(reports, "-") {
		return nil, errors.New("standard input can be the baseline or the current run, but not both")
	}
	c, err := in.config()
	if err != nil {
		return nil, err
	}
	base := input{project: in.project, loader: in.loader, given: testdelta.Info{Env: in.given.Env}}
	base.loader.ExitCode = 0
	var (
		bases   []*testdelta.Run
		baseErr error
		loading sync.WaitGroup
	)
	loading.Go(func() { bases, baseErr = base.load(cmd, baseline) })
	runs, err := in.load(cmd, reports)
	loading.Wait()
	if err := cmp.Or(baseErr, err); err != nil {
		return nil, err
	}
	comparisons := make([]gate.Comparison, len(runs))
	for i, run := range runs {
		comparisons[i] = gate.Comparison{Run: run, Past: testdelta.Past{Why: "the baseline lacks this environment: choose one with --env"}}
		for _, base := range bases {
			if base.Env == run.Env || len(bases) == 1 && len(runs) == 1 {
				comparisons[i].Past = c.Names.PastOf(run, base)
			}
		}
	}
	return comparisons, nil
}

// againstHistory reads a run, and what the history knew before it.
func (in *input) againstHistory(cmd *cobra.Command, reports []string) ([]gate.Comparison, error) {
	runs, err := in.load(cmd, reports)
	if err != nil {
		return nil, err
	}
	return in.withPasts(cmd.Context(), runs...)
}
