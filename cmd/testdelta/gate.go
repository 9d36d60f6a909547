package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/gate"
)

func gateCommand() *cobra.Command {
	var (
		in       input
		out      verdictOutput
		limit    threshold
		baseline []string
		record   bool
	)
	compare := func(cmd *cobra.Command, reports []string) ([]gate.Comparison, error) {
		if in.placed = record || len(baseline) == 0; len(baseline) > 0 {
			return in.againstBaseline(cmd, baseline, reports)
		}
		return in.againstHistory(cmd, reports)
	}
	cmd := &cobra.Command{
		Use:   "gate REPORT...",
		Short: "Judge a run against the history",
		Long: `Judge a run against the history, or against --baseline. Exit with 1 if it
introduced a failure, has one with nothing to compare it with, or lost tests.
Failures that it inherited are shown, and do not block.`,
		Example: `  testdelta gate 'reports/**/*.xml' --record
  testdelta gate change.xml --baseline main.xml
  pytest --junitxml=out.xml; testdelta gate out.xml --exit-code $?`,
		Args: needs("at least one REPORT", cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, reports []string) error {
			comparisons, err := compare(cmd, reports)
			if err != nil {
				return err
			}
			outcome, err := in.judge(cmd.Context(), comparisons, limit.rules(), record && !isStored(reports[0]))
			if err != nil {
				return err
			}
			out.BaselineName, out.CurrentName = strings.Join(baseline, " "), strings.Join(reports, " ")
			out.Threshold = float64(limit)
			return out.conclude(cmd, outcome)
		},
	}
	in.register(cmd)
	out.register(cmd)
	limit.register(cmd)
	cmd.Flags().StringArrayVar(&baseline, "baseline", nil, "judge against this `REPORT`, not the history; may be repeated")
	cmd.Flags().BoolVar(&record, "record", false, "store the run in the history, whether it passes or not")
	return cmd
}
