package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/html"
	"github.com/testdelta/testdelta/report/listing"
)

func flakyCommand() *cobra.Command {
	var (
		j      = newJob()
		out    output[[]flaky.Tally]
		owners []string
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
	registerOwners(cmd, &owners, "")
	out.register(cmd,
		consoleFormat(listing.Console.Flaky),
		fixedFormat("json", listing.JSON{}.Flaky),
		format[[]flaky.Tally]{"markdown", func(opt report.Options, w io.Writer, tallies []flaky.Tally) error {
			return opt.FlakyMarkdown(w, tallies, origin.Detector{}.Forge(cmd.Context()))
		}},
		pageFormat(cmd, html.Options.Flaky),
	)
	return j.runs(cmd, func(ctx context.Context, _ []string) error {
		tallies, err := j.Flaky(ctx, owners...)
		if err != nil {
			return err
		}
		return out.write(cmd, tallies)
	})
}
