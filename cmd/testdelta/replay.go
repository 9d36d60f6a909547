package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/report/listing"
)

func replayCommand() *cobra.Command {
	var (
		j   = newJob()
		out output[*gate.Outcome]
	)
	cmd := &cobra.Command{
		Use:   "replay FOLDER",
		Short: "Say what the gate would have done with past runs",
		Long: `Gate and record each entry of a folder, in name order, in a scratch history. An
entry is a report or a folder of reports, and its name is the run's id. Git, the
CI system and the real history play no part, and failures do not change the exit
status. JSON is one document a line, with the summary on standard error.`,
		Example: `  testdelta replay nightly-reports
  testdelta replay builds --partial -o json`,
		Args: needs("one FOLDER", cobra.ExactArgs(1)),
	}
	j.registerReading(cmd)
	out.register(cmd,
		consoleFormat(listing.Console.Build),
		format[*gate.Outcome]{"json", report.Options.JSON},
	)
	return j.runs(cmd, func(ctx context.Context, args []string) error {
		out.OneLine = true
		return out.open(cmd, func(writers []io.Writer) error {
			var sum listing.Replay
			bar := newProgress(cmd.ErrOrStderr(), "Replaying")
			j.Loader.Progress = nil
			err := j.Replay(ctx, args[0], func(o *gate.Outcome, done, total int) error {
				sum.Add(o)
				bar.clear()
				defer bar.show(int64(done), int64(total))
				return out.writeTo(writers, o)
			})
			if bar.clear(); err != nil {
				return err
			}
			summary := cmd.ErrOrStderr()
			for i, t := range out.targets {
				if t.name == "console" {
					summary = writers[i]
				}
			}
			return listing.Console{}.Replay(summary, sum)
		})
	})
}
