package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/history/origin"
)

const storedPrefix = "run:"

// input is the flags that say how to read REPORT arguments, and which run they are.
type input struct {
	project
	loader formats.Loader
	given  testdelta.Info
	// placed asks git and the CI system for what the flags do not say.
	placed bool
}

func (in *input) register(cmd *cobra.Command) {
	in.project.register(cmd)
	in.registerReading(cmd)
	flags := cmd.Flags()
	flags.IntVar(&in.loader.ExitCode, "exit-code", 0, "the test runner's exit `status`; if not 0 with no red test, that is a failure")
	flags.StringVar(&in.given.ID, "run-id", "", "`id` of the run, shared by its shards and environments (default the CI system's)")
	flags.Func("attempt", "`number` of this try of the run, from 1 (default the CI system's)", positiveInto(&in.given.Attempt))
	flags.Func("shard", "the `piece` of the run that this is, such as 2/8 (default the CI system's)", shardInto(&in.given.Shard))
	flags.StringVar(&in.given.Env, "env", "", "`name` of the environment; each has its own baselines (default the CI job and its system)")
	flags.Func("metric", "a measurement of the run, as `key=value`; may be repeated", metricInto(&in.given.Metrics))
	flags.StringVar(&in.given.Commit, "commit", "", "the `commit` that was tested; declares the work tree clean")
	flags.StringVar(&in.given.Branch, "branch", "", "the `branch` that was tested")
	flags.StringVar(&in.given.Base, "base-branch", "", "the `branch` that changes are measured against")
}

func (in *input) registerReading(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&in.given.Partial, "partial", false, "only some tests were run, so the others are not removed")
	flags.StringVar(&in.loader.Only, "format", "", "read reports as the format with this `name`, not as their content suggests")
	flags.Func("repeats", "`what` a name that repeats is: tests that each count (the default), or retries of which the last decides",
		repeatsInto(&in.loader.RepeatsAreRetries))
}

func isStored(report string) bool { return strings.HasPrefix(report, storedPrefix) }

// load reads REPORT arguments as one run for each environment.
func (in *input) load(cmd *cobra.Command, reports []string) ([]*testdelta.Run, error) {
	if slices.ContainsFunc(reports, isStored) {
		return in.loadStored(cmd, reports)
	}
	loader := in.loader
	loader.Stdin = cmd.InOrStdin()
	run, empty := loader.Load(cmd.Context(), reports...)
	if run == nil {
		return nil, empty
	}
	in.describe(run)
	if in.placed {
		own := []string{in.place()}
		if file := cmd.Flag("output-file"); file != nil && file.Changed {
			own = append(own, file.Value.String())
		}
		if err := (origin.Detector{Ignore: own}).Fill(cmd.Context(), run); err != nil {
			return nil, err
		}
	}
	if empty != nil && run.Shard.Total <= 1 { // a shard may have been dealt no tests
		return nil, empty
	}
	return []*testdelta.Run{run}, nil
}

// describe gives a run what the flags say about it.
func (in *input) describe(run *testdelta.Run) {
	read := run.Info
	run.Info = in.given
	if run.Digest = read.Digest; len(read.Metrics) > 0 {
		maps.Copy(read.Metrics, in.given.Metrics)
		run.Metrics = read.Metrics
	}
}

func (in *input) loadStored(cmd *cobra.Command, reports []string) ([]*testdelta.Run, error) {
	if len(reports) > 1 {
		return nil, errors.New("run:ID is a whole run: give it alone, without other reports")
	}
	if g := in.given; g.ID+g.Commit+g.Branch != "" || g.Attempt+g.Shard.Total+len(g.Metrics) != 0 || in.loader.ExitCode != 0 {
		return nil, fmt.Errorf("%s is already recorded: --run-id, --attempt, --shard, --commit, --branch, --metric and --exit-code cannot change it", reports[0])
	}
	h, err := in.history()
	if err != nil {
		return nil, err
	}
	runs, err := h.Load(cmd.Context(), strings.TrimPrefix(reports[0], storedPrefix), slices.DeleteFunc([]string{in.given.Env}, isEmpty)...)
	for _, run := range runs {
		run.Partial, run.Base = run.Partial || in.given.Partial, cmp.Or(in.given.Base, run.Base)
		if in.placed && err == nil {
			err = origin.Detector{}.Trace(cmd.Context(), run)
		}
	}
	return runs, err
}

func isEmpty(s string) bool { return s == "" }
