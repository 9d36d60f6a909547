package main

import (
	"context"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report"
)

func replayCommand() *cobra.Command {
	var (
		j   job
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
		format[*gate.Outcome]{"console", report.Options.BuildConsole},
		format[*gate.Outcome]{"json", report.Options.JSON},
	)
	return j.runs(cmd, func(ctx context.Context, args []string) error {
		out.OneLine = true
		return out.stream(cmd, func(w io.Writer) error {
			var sum report.Replay
			bar := progress(cmd.ErrOrStderr(), 1)
			err := j.Replay(ctx, args[0], func(o *gate.Outcome, done, total int) error {
				sum.Add(o)
				_ = bar.Clear() // a bar that cannot be drawn harms nothing
				err := out.writeTo(w, o)
				bar.ChangeMax(total)
				_ = bar.Set(done)
				return err
			})
			if _ = bar.Clear(); err != nil {
				return err
			}
			if out.String() == "json" {
				w = cmd.ErrOrStderr()
			}
			return out.ReplayConsole(w, sum)
		})
	})
}

// progress returns a bar that shows only on a terminal.
func progress(w io.Writer, steps int) *progressbar.ProgressBar {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		w = io.Discard
	}
	return progressbar.NewOptions(max(steps, 1), progressbar.OptionSetWriter(w), progressbar.OptionSetVisibility(w != io.Discard),
		progressbar.OptionSetDescription("Replaying"), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
}
