package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/report"
)

func flakyCommand() *cobra.Command {
	var (
		j   job
		out output[[]flaky.Tally]
	)
	cmd := &cobra.Command{
		Use:   "flaky",
		Short: "Rank flaky tests, worst first",
		Long:  "Rank the tests that flaked in each environment's latest 1,000 runs, with the counts behind each.",
		Example: `  testdelta flaky
  testdelta flaky --env linux -o json`,
		Args: needs("no arguments", cobra.NoArgs),
	}
	j.registerHistory(cmd)
	cmd.Flags().StringVar(&j.Run.Env, "env", "", "rank only the tests of the environment with this `name`")
	out.register(cmd,
		format[[]flaky.Tally]{"console", report.Options.FlakyConsole},
		format[[]flaky.Tally]{"json", report.Options.FlakyJSON},
		format[[]flaky.Tally]{"html", report.Options.FlakyHTML},
	)
	return j.runs(cmd, func(ctx context.Context, _ []string) error {
		tallies, err := j.Flaky(ctx)
		if err != nil {
			return err
		}
		return out.write(cmd, tallies)
	})
}
