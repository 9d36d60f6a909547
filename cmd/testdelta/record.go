package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/report/listing"
)

func recordCommand() *cobra.Command {
	type receipt struct {
		run   *testdelta.Run
		added bool
	}
	var (
		j   = newJob()
		out output[receipt]
	)
	cmd := &cobra.Command{
		Use:   "record REPORT...",
		Short: "Store a run in the history",
		Long:  "Store reports in the history as one run, red or green. Recording a run again changes nothing.",
		Example: `  testdelta record 'reports/**/*.xml' --run-id 1042 --env linux
  go test -json ./... | testdelta record -`,
		Args: needs("at least one REPORT", cobra.MinimumNArgs(1)),
	}
	j.registerAll(cmd)
	out.register(cmd,
		consoleFormat(func(c listing.Console, w io.Writer, r receipt) error { return c.Recorded(w, r.run, r.added) }),
		fixedFormat("json", func(w io.Writer, r receipt) error { return listing.JSON{}.Recorded(w, r.run, r.added) }),
	)
	return j.runs(cmd, func(ctx context.Context, reports []string) error {
		j.Outputs = out.files()
		run, added, err := j.Save(ctx, reports...)
		if err != nil {
			return err
		}
		return out.write(cmd, receipt{run, added})
	})
}
