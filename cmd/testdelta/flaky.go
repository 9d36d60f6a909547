package main

import (
	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/report"
)

func flakyCommand() *cobra.Command {
	var out output[[]flaky.Tally]
	cmd := &cobra.Command{
		Use:   "flaky",
		Short: "Rank flaky tests, worst first",
		Long:  "Rank the tests that flaked in each environment's latest 1,000 runs, with the counts behind each.",
		Example: `  testdelta flaky
  testdelta flaky --env linux -o json`,
		Args: needs("no arguments", cobra.NoArgs),
	}
	env := cmd.Flags().String("env", "", "rank only the tests of the environment with this `name`")
	out.register(cmd,
		format[[]flaky.Tally]{"console", report.Options.FlakyConsole},
		format[[]flaky.Tally]{"json", report.Options.FlakyJSON},
		format[[]flaky.Tally]{"html", report.Options.FlakyHTML},
	)
	return onHistory(cmd, func(h *history.History, _ []string) error {
		lines, err := h.Troubled(cmd.Context())
		if err != nil {
			return err
		}
		var tallies []flaky.Tally
		for _, t := range lines {
			if *env == "" || t.Env == *env {
				tallies = append(tallies, flaky.Count(t.ID, t.Env, t.Samples))
			}
		}
		return out.write(cmd, flaky.Rank(tallies))
	})
}
