package main

import (
	"context"

	"github.com/spf13/cobra"
)

func diffCommand() *cobra.Command {
	var (
		j     = newJob()
		out   verdictOutput
		limit threshold
	)
	cmd := &cobra.Command{
		Use:   "diff BASE CURRENT",
		Short: "Compare two runs",
		Long: `Compare two runs, each of which is a REPORT. Exit with 1 if CURRENT has a failure
that BASE did not, or a test slower than --threshold allows.`,
		Example: `  testdelta diff main.xml change.xml
  testdelta diff run:1041 allure-results -o json
  testdelta diff before.json after.json --threshold 10%`,
		Args: needs("two reports, BASE and CURRENT (quote a glob)", cobra.ExactArgs(2)),
	}
	j.registerAll(cmd)
	out.register(cmd)
	limit.register(cmd)
	return j.runs(cmd, func(ctx context.Context, reports []string) error {
		outcome, err := j.Diff(ctx, reports[0], reports[1], limit.rules()...)
		out.BaselineName, out.CurrentName, out.Threshold = reports[0], reports[1], float64(limit)
		return out.conclude(cmd, outcome, err)
	})
}
