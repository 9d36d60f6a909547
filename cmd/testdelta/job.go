package main

import (
	"context"
	"errors"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/judge"
)

// job is a [judge.Job] that flags fill in.
type job struct {
	*judge.Job
	configFile  string
	allProjects bool
}

func newJob() *job { return &job{Job: new(judge.Job)} }

// runs adds --config to cmd, and makes it load the configuration, call run and close the job.
func (j *job) runs(cmd *cobra.Command, run func(ctx context.Context, args []string) error) *cobra.Command {
	cmd.Flags().StringVar(&j.configFile, "config", "", "configuration `file` (default "+config.DefaultFile+", if there is one)")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if j.allProjects && cmd.Flags().Changed("project") {
			return usageError(cmd, errors.New("give --project or --all-projects, not both"))
		}
		if j.Config, err = config.Load(j.configFile); err != nil {
			return err
		}
		j.Loader.Stdin = cmd.InOrStdin()
		j.Loader.Progress = newProgress(cmd.ErrOrStderr(), "Reading", progressbar.OptionShowBytes(true)).show
		defer j.Close()
		if j.allProjects {
			h, err := j.Open(cmd.Context())
			if err != nil {
				return err
			}
			h.Project, h.Checkout = "", nil
		}
		return run(cmd.Context(), args)
	}
	return cmd
}

// registerAll adds the flags that say where the history is, how to read reports, and which run they are.
func (j *job) registerAll(cmd *cobra.Command) {
	j.registerRun(cmd)
	cmd.Flags().IntVar(&j.Loader.ExitCode, "exit-code", 0, "the test runner's exit `status`; if its red tests do not explain it, that is a failure")
}

// registerRun is registerAll for a command that runs the tests itself.
func (j *job) registerRun(cmd *cobra.Command) {
	j.registerHistory(cmd)
	j.registerReading(cmd)
	flags := cmd.Flags()
	flags.StringVar(&j.Run.ID, "run-id", "", "`id` of the run, shared by its shards and environments (default the CI system's)")
	flags.Func("attempt", "`number` of this try of the run, from 1 (default the CI system's)", positiveInto(&j.Run.Attempt))
	flags.Func("shard", "the `piece` of the run that this is, such as 2/8 (default the CI system's)", shardInto(&j.Run.Shard))
	flags.StringVar(&j.Run.Env, "env", "", "`name` of the environment; each has its own baselines (default the CI job and its system)")
	flags.Func("metric", "a measurement of the run, as `key=value`; may be repeated", metricInto(&j.Run.Metrics))
	flags.StringVar(&j.Run.Commit, "commit", "", "the `commit` that was tested; edits in the work tree are then ignored")
	flags.StringVar(&j.Run.Branch, "branch", "", "the `branch` that was tested (default the CI system's, or git's)")
	flags.StringVar(&j.Run.Base, "base-branch", "", "the `branch` that changes are measured against (default the CI system's, or the repository's)")
}

func (j *job) registerHistory(cmd *cobra.Command) {
	j.registerPlace(cmd)
	cmd.Flags().StringVar(&j.Run.Project, "project", "", "`name` of the project, where a history holds several (default the repository's)")
}

// registerProjects is registerHistory for a command that can take in every project.
func (j *job) registerProjects(cmd *cobra.Command) {
	j.registerHistory(cmd)
	cmd.Flags().BoolVar(&j.allProjects, "all-projects", false, "include every project of the history, not only this one")
}

func (j *job) registerPlace(cmd *cobra.Command) {
	cmd.Flags().StringVar(&j.Place, "history", "",
		"`folder` or postgres:// URL of the history (default $TESTDELTA_HISTORY, or "+judge.DefaultPlace+")")
}

func (j *job) registerReading(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&j.Run.Partial, "partial", false, "only some tests were run, so the others do not count as removed")
	flags.StringVar(&j.Loader.Only, "format", "", "read reports as the format with this `name`, not as their content suggests")
	flags.Func("repeats", "read a repeated test name as this `kind`: tests, which each count (the default), or retries, where the last decides",
		repeatsInto(&j.Loader.RepeatsAreRetries))
}
