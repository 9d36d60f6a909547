package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/bisect"
	"github.com/testdelta/testdelta/report/listing"
)

func bisectCommand() *cobra.Command {
	var (
		b   bisect.Job
		j   = job{Job: &b.Job}
		out output[*testdelta.Culprit]
	)
	cmd := &cobra.Command{
		Use:   "bisect TEST [--good REF] [--bad REF] [-- COMMAND...]",
		Short: "Find the commit where a failure or a flake began",
		Long: `Run one test at commit after commit, in a temporary work tree, until it is clear
where it began to fail or to be flaky. TEST is its suite, a space and its name, or
any part that matches one test. Exit with 1 if there is no clear answer.`,
		Example: `  testdelta bisect TestCheckout
  testdelta bisect 'cart pays' --good v1.4.0 -- npm test`,
		Args: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash != 1 && (dash >= 0 || len(args) != 1) {
				return usageError(cmd, errors.New("give one TEST (quote it), and any test command after --"))
			}
			return nil
		},
	}
	j.registerHistory(cmd)
	registerTests(cmd, &b.Tests)
	flags := cmd.Flags()
	flags.StringVar(&b.Good, "good", "", "a `commit` from before the failure (default the history's)")
	flags.StringVar(&b.Bad, "bad", "", "a `commit` that has the failure (default the history's, or HEAD)")
	flags.StringVar(&b.Run.Env, "env", "", "take the defaults from the environment with this `name`")
	flags.Func("budget", "spend at most this `period` (default 1h)", periodInto(&b.Budget))
	out.register(cmd, consoleFormat(listing.Console.Culprit), fixedFormat("json", listing.JSON{}.Culprit))
	return j.runs(cmd, func(ctx context.Context, args []string) error {
		ctx, stop := untilInterrupted(ctx)
		defer stop()
		b.Test, b.Command.Argv, b.Log = args[0], args[1:], logTo(cmd)
		culprit, err := b.Find(ctx)
		if err != nil {
			return err
		}
		if err := out.write(cmd, culprit); err != nil || culprit.Commit != "" || culprit.Flake {
			return err
		}
		return errBlocked
	})
}
