package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/report/listing"
)

func showCommand() *cobra.Command {
	type runs = []*testdelta.Run
	var (
		j   = newJob()
		out output[runs]
	)
	cmd := &cobra.Command{
		Use:   "show REPORT...",
		Short: "Print what was read from reports",
		Long:  "Print what was read from reports, as one run. Failures do not change the exit status.",
		Example: `  testdelta show 'build/test-results/**/*.xml'
  testdelta show run:1042 -o json`,
		Args: needs("at least one REPORT", cobra.MinimumNArgs(1)),
	}
	j.registerAll(cmd)
	out.register(cmd,
		consoleFormat(func(c listing.Console, w io.Writer, r runs) error { return c.Run(w, r...) }),
		fixedFormat("json", func(w io.Writer, r runs) error { return listing.JSON{}.Run(w, r...) }),
	)
	return j.runs(cmd, func(ctx context.Context, reports []string) error {
		read, err := j.Load(ctx, reports...)
		if err != nil {
			return err
		}
		return out.write(cmd, read)
	})
}
