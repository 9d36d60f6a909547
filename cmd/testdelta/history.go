package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/envname"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/html"
	"github.com/testdelta/testdelta/report/listing"
)

func historyCommand() *cobra.Command {
	return group(&cobra.Command{
		Use:     "history",
		Short:   "Look after the history",
		Example: "  testdelta history list",
	}, historyListCommand(), historyTestCommand(), historyPruneCommand(), historyForgetCommand(), historyCheckCommand(),
		historyMergeCommand(), historyImportCommand(), historyExportCommand(), historyPullCommand(), historyPushCommand())
}

// onHistory adds flags to cmd with register, and makes it open the history and call run.
func onHistory(cmd *cobra.Command, register func(*job, *cobra.Command), run func(h *history.History, args []string) error) *cobra.Command {
	j := newJob()
	register(j, cmd)
	return j.runs(cmd, func(ctx context.Context, args []string) error {
		h, err := j.Open(ctx)
		if err != nil {
			return err
		}
		return run(h, args)
	})
}

// onProject is onHistory for a command that keeps to one project. It says so if there are others.
func onProject(cmd *cobra.Command, run func(h *history.History, args []string) error) *cobra.Command {
	return onHistory(cmd, (*job).registerProjects, func(h *history.History, args []string) error {
		others, err := h.OtherProjects(cmd.Context())
		if err != nil {
			return err
		}
		if n := len(others); n > 0 {
			which := words.Count(n, "other project")
			if names := slices.DeleteFunc(others, func(name string) bool { return name == "" }); len(names) > 0 {
				which += " (" + words.Some(names, 5) + ")"
			}
			warn(cmd, "the runs of "+which+" are left out; see --project and --all-projects")
		}
		return run(h, args)
	})
}

// warnIfEmpty keeps a mistyped --history from passing for a sound history or a whole backup.
func warnIfEmpty(cmd *cobra.Command, h *history.History) {
	if others, err := h.OtherProjects(cmd.Context()); err != nil || len(others) > 0 {
		return
	}
	if runs, err := h.Runs(cmd.Context()); err == nil && len(runs) == 0 {
		warn(cmd, "the history has no runs: pull it, or name it with --history")
	}
}

func warn(cmd *cobra.Command, text string) {
	_ = report.Message(cmd.ErrOrStderr(), "testdelta: "+text) // there is nowhere else to say it
}

func historyListCommand() *cobra.Command {
	var out output[[]testdelta.Summary]
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the recorded runs, oldest first",
		Example: `  testdelta history list
  testdelta history list --env linux -o json`,
		Args: needs("no arguments", cobra.NoArgs),
	}
	env := cmd.Flags().String("env", "", "list only the runs of the environment with this `name`")
	out.register(cmd,
		consoleFormat(listing.Console.History),
		fixedFormat("json", listing.JSON{}.History),
		pageFormat(cmd, html.Options.History),
	)
	return onProject(cmd, func(h *history.History, _ []string) error {
		runs, err := h.Runs(cmd.Context())
		if err != nil {
			return err
		}
		return out.write(cmd, slices.DeleteFunc(runs, func(r testdelta.Summary) bool { return *env != "" && !envname.Is(r.Env, *env) }))
	})
}

func historyTestCommand() *cobra.Command {
	var out output[[]*testdelta.Timeline]
	cmd := &cobra.Command{
		Use:   "test NAME",
		Short: "Show one test's results, and the commits between which it broke",
		Long: `Show one test's results, and the commits between which it broke. NAME is the
test's name or a part of it, as in CartTest.adds, CartTest#adds or 'CartTest adds';
* stands for any characters. If no test has that name, failures are searched for it.`,
		Example: `  testdelta history test TestCheckout
  testdelta history test 'shop.CartTest checkout*' -o json`,
		Args: needs("one NAME (quote it)", cobra.ExactArgs(1)),
	}
	env := cmd.Flags().String("env", "", "show only the environment with this `name`")
	out.register(cmd,
		consoleFormat(listing.Console.Timelines),
		fixedFormat("json", listing.JSON{}.Timelines),
		pageFormat(cmd, html.Options.Timelines),
	)
	return onProject(cmd, func(h *history.History, args []string) error {
		lines, err := h.Timelines(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		if lines = slices.DeleteFunc(lines, func(t *testdelta.Timeline) bool { return *env != "" && !envname.Is(t.Env, *env) }); len(lines) == 0 {
			return errors.New("the test has no result in the environment " + *env)
		}
		return out.write(cmd, lines)
	})
}

func historyPruneCommand() *cobra.Command {
	var keep history.Keep
	cmd := &cobra.Command{
		Use:   "prune",
		Short: "Remove old runs",
		Long: `Remove the runs that neither --keep nor --max-age covers. The run with each current
test's last pass or failure on the base branch stays, so no baseline is lost.`,
		Example: `  testdelta history prune --keep 500
  testdelta history prune --max-age 90d && testdelta history push`,
		Args: needs("no arguments", cobra.NoArgs),
	}
	cmd.Flags().Func("keep", "keep this `number` of the latest runs of each environment, and of each base branch in it", positiveInto(&keep.Runs))
	cmd.Flags().Func("max-age", "keep the runs of this last `period`, such as 90d", periodInto(&keep.Age))
	return onProject(cmd, func(h *history.History, _ []string) error {
		if !cmd.Flags().Changed("keep") && !cmd.Flags().Changed("max-age") {
			return usageError(cmd, errors.New("say what to keep, with --keep or --max-age"))
		}
		n, err := h.Prune(cmd.Context(), keep)
		return done(cmd, err, "Removed "+words.Count(n, "run"))
	})
}

// done prints what a command did, or returns err if it failed.
func done(cmd *cobra.Command, err error, what string) error {
	if err != nil {
		return err
	}
	return report.Message(cmd.OutOrStdout(), what)
}
