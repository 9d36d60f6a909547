package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"
)

func gateCommand() *cobra.Command {
	var (
		j     = newJob()
		out   verdictOutput
		limit threshold
	)
	cmd := &cobra.Command{
		Use:   "gate REPORT...",
		Short: "Judge a run against the history",
		Long: `Judge a run against the history, or against --baseline. Exit with 1 if it
introduced a failure, has one with nothing to compare it with, or lost tests.
Failures that it inherited are shown, and do not block.`,
		Example: `  testdelta gate 'reports/**/*.xml' --record
  testdelta gate change.xml --baseline main.xml -o html=report.html -o junit=verdicts.xml
  pytest --junitxml=out.xml; testdelta gate out.xml --exit-code $?`,
		Args: needs("at least one REPORT", cobra.MinimumNArgs(1)),
	}
	j.registerAll(cmd)
	out.register(cmd)
	limit.register(cmd)
	cmd.Flags().StringArrayVar(&j.Baseline, "baseline", nil, "judge against this `REPORT`, not the history; may be repeated")
	cmd.Flags().BoolVar(&j.Record, "record", false, "store the run in the history, whether it passes or not")
	return j.runs(cmd, func(ctx context.Context, reports []string) error {
		if err := out.refuseOverwrite(j.Baseline); err != nil {
			return err
		}
		j.Gate.Rules, j.Outputs = append(j.Gate.Rules, limit.rules()...), out.files()
		outcome, err := j.Check(ctx, reports...)
		out.BaselineName, out.CurrentName, out.Threshold = strings.Join(j.Baseline, " "), strings.Join(reports, " "), float64(limit)
		return out.conclude(cmd, outcome, err)
	})
}
