package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/report/html"
	"github.com/testdelta/testdelta/report/listing"
)

func flakyCommand() *cobra.Command {
	var (
		j   = newJob()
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
	j.registerProjects(cmd)
	cmd.Flags().StringVar(&j.Run.Env, "env", "", "rank only the tests of the environment with this `name`")
	out.register(cmd,
		consoleFormat(listing.Console.Flaky),
		fixedFormat("json", listing.JSON{}.Flaky),
		pageFormat(cmd, html.Options.Flaky),
	)
	return j.runs(cmd, func(ctx context.Context, _ []string) error {
		tallies, err := j.Flaky(ctx)
		if err != nil {
			return err
		}
		return out.write(cmd, tallies)
	})
}
