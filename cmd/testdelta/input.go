package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
)

const (
	defaultHistory = ".testdelta/history"
	storedPrefix   = "run:"
)

// historyFlag is where the history is.
type historyFlag struct{ place string }

func (h *historyFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&h.place, "history", "",
		"`folder` of the history (default $TESTDELTA_HISTORY, or "+defaultHistory+")")
}

func (h *historyFlag) open() *history.History {
	return history.New(history.Folder(cmp.Or(h.place, os.Getenv("TESTDELTA_HISTORY"), defaultHistory)))
}

// input is the flags that say how to read REPORT arguments, and which run they are.
type input struct {
	history    historyFlag
	runID, env string
	partial    bool
	exitCode   int
	format     string
	repeats    repeats
}

func (in *input) register(cmd *cobra.Command) {
	in.history.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&in.runID, "run-id", "", "`id` of the run")
	flags.StringVar(&in.env, "env", "", "`name` of the run's environment; each has its own baselines")
	flags.BoolVar(&in.partial, "partial", false, "only some tests were run, so the others are not removed")
	flags.IntVar(&in.exitCode, "exit-code", 0, "the test runner's exit `status`; if not 0 with no red test, that is a failure")
	flags.StringVar(&in.format, "format", "", "read reports as the format with this `name`, not as their content suggests")
	flags.Var(&in.repeats, "repeats", "what a name that repeats is: tests that each count (the default), or retries of which the last decides")
}

// repeats is the value of --repeats: whether they are retries.
type repeats bool

func (r *repeats) Type() string   { return "tests|retries" }
func (r *repeats) String() string { return "" }

func (r *repeats) Set(text string) error {
	if *r = repeats(strings.EqualFold(text, "retries")); !bool(*r) && !strings.EqualFold(text, "tests") {
		return errors.New("use tests or retries")
	}
	return nil
}

func isStored(report string) bool { return strings.HasPrefix(report, storedPrefix) }

// load reads REPORT arguments as one run for each environment.
func (in *input) load(ctx context.Context, stdin io.Reader, reports []string) ([]*testdelta.Run, error) {
	if slices.ContainsFunc(reports, isStored) {
		return in.loadStored(ctx, reports)
	}
	run, err := formats.Loader{Only: in.format, ExitCode: in.exitCode, RepeatsAreRetries: bool(in.repeats), Stdin: stdin}.Load(ctx, reports...)
	if err != nil {
		return nil, err
	}
	run.ID, run.Env = cmp.Or(in.runID, run.ID), cmp.Or(in.env, run.Env)
	run.Partial = run.Partial || in.partial
	return []*testdelta.Run{run}, nil
}

func (in *input) loadStored(ctx context.Context, reports []string) ([]*testdelta.Run, error) {
	if len(reports) > 1 {
		return nil, errors.New("run:ID is a whole run: give it alone, without other reports")
	}
	if in.runID != "" || in.exitCode != 0 {
		return nil, fmt.Errorf("%s is already recorded: --run-id and --exit-code cannot change it", reports[0])
	}
	stored, err := in.history.open().Load(ctx, strings.TrimPrefix(reports[0], storedPrefix))
	if err != nil {
		return nil, err
	}
	var runs []*testdelta.Run
	var others []string
	for _, run := range stored {
		if in.env != "" && run.Env != in.env {
			others = append(others, run.Env)
			continue
		}
		run.Partial = run.Partial || in.partial
		runs = append(runs, run)
	}
	if len(runs) == 0 {
		return nil, fmt.Errorf("%s has no environment %q: it has %q", reports[0], in.env, others)
	}
	return runs, nil
}

// againstBaseline reads a run and its baseline at the same time. Of the flags,
// only --history, --env, --format and --repeats apply to the baseline.
func (in *input) againstBaseline(cmd *cobra.Command, baseline, reports []string) ([]gate.Comparison, error) {
	if slices.Contains(baseline, "-") && slices.Contains(reports, "-") {
		return nil, errors.New("standard input can be the baseline or the current run, but not both")
	}
	ctx, stdin := cmd.Context(), cmd.InOrStdin()
	var (
		pasts   []testdelta.Past
		baseErr error
		loading sync.WaitGroup
	)
	loading.Go(func() {
		var bases []*testdelta.Run
		bases, baseErr = (&input{history: in.history, env: in.env, format: in.format, repeats: in.repeats}).load(ctx, stdin, baseline)
		for _, base := range bases {
			pasts = append(pasts, testdelta.PastOf(base))
		}
	})
	runs, err := in.load(ctx, stdin, reports)
	loading.Wait()
	if err := cmp.Or(baseErr, err); err != nil {
		return nil, err
	}
	comparisons := make([]gate.Comparison, len(runs))
	for i, run := range runs {
		comparisons[i] = gate.Comparison{Run: run, Past: testdelta.Past{Why: "the baseline lacks this environment: choose one with --env"}}
		for _, past := range pasts {
			if past.Baseline.Env == run.Env || len(pasts) == 1 && len(runs) == 1 {
				comparisons[i].Past = past
			}
		}
	}
	return comparisons, nil
}

// againstHistory reads a run, and what the history knew before it.
func (in *input) againstHistory(cmd *cobra.Command, reports []string) ([]gate.Comparison, error) {
	runs, err := in.load(cmd.Context(), cmd.InOrStdin(), reports)
	if err != nil {
		return nil, err
	}
	h := in.history.open()
	comparisons := make([]gate.Comparison, len(runs))
	for i, run := range runs {
		past, err := h.Before(cmd.Context(), run)
		if err != nil {
			return nil, err
		}
		comparisons[i] = gate.Comparison{Run: run, Past: past}
	}
	return comparisons, nil
}
