package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/report"
)

func recordCommand() *cobra.Command {
	type receipt struct {
		run   *testdelta.Run
		added bool
	}
	var (
		in  = input{placed: true}
		out output[receipt]
	)
	cmd := &cobra.Command{
		Use:   "record REPORT...",
		Short: "Store a run in the history",
		Long:  "Store reports in the history as one run, red or green. Recording a run again changes nothing.",
		Example: `  testdelta record 'reports/**/*.xml' --run-id 1042 --env linux
  go test -json ./... | testdelta record -`,
		Args: needs("at least one REPORT", cobra.MinimumNArgs(1)),
		RunE: func(cmd *cobra.Command, reports []string) error {
			if i := slices.IndexFunc(reports, isStored); i >= 0 {
				return fmt.Errorf("%s names a run of the history: record takes reports", reports[i])
			}
			runs, err := in.load(cmd, reports)
			if err != nil {
				return err
			}
			added, err := in.record(cmd.Context(), runs[0])
			if err != nil {
				return err
			}
			return out.write(cmd, receipt{runs[0], added})
		},
	}
	in.register(cmd)
	out.register(cmd,
		format[receipt]{"console", func(opt report.Options, w io.Writer, r receipt) error {
			return opt.RecordedConsole(w, r.run, r.added)
		}},
		format[receipt]{"json", func(opt report.Options, w io.Writer, r receipt) error {
			return opt.RecordedJSON(w, r.run, r.added)
		}},
	)
	return cmd
}
