package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/report"
)

func replayCommand() *cobra.Command {
	var (
		in  input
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
		RunE: func(cmd *cobra.Command, args []string) error {
			if _, err := in.config(); err != nil {
				return err
			}
			out.OneLine = true
			return out.stream(cmd, func(w io.Writer) error {
				var sum report.Replay
				err := in.replay(cmd, args[0], func(o *gate.Outcome) error {
					sum.Add(o)
					return out.writeTo(w, o)
				})
				if err != nil {
					return err
				}
				if out.String() == "json" {
					w = cmd.ErrOrStderr()
				}
				return out.ReplayConsole(w, sum)
			})
		},
	}
	in.registerConfig(cmd)
	in.registerReading(cmd)
	in.keepIn(func() (history.Store, error) { return &history.Memory{}, nil })
	out.register(cmd,
		format[*gate.Outcome]{"console", report.Options.BuildConsole},
		format[*gate.Outcome]{"json", report.Options.JSON},
	)
	return cmd
}

// replay gates and records the entries of a folder, and shows each outcome.
func (in *input) replay(cmd *cobra.Command, folder string, show func(*gate.Outcome) error) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("replay takes a folder of runs: %w", err)
	}
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	bar := progress(cmd.ErrOrStderr(), len(entries))
	defer func() { _ = bar.Clear() }() // a bar that cannot be drawn harms nothing
	replayed := false
	for load := range in.loadAhead(ctx, folder, entries) {
		run, err := load()
		if err != nil {
			return err
		}
		if run != nil {
			outcome, err := in.gateAndRecord(ctx, run)
			if err != nil {
				return fmt.Errorf("run %s: %w", run.ID, err)
			}
			_ = bar.Clear()
			if err := show(outcome); err != nil {
				return err
			}
			replayed = true
		}
		_ = bar.Add(1)
	}
	if !replayed {
		return fmt.Errorf("%s: no entry is a test report", folder)
	}
	return ctx.Err()
}

func (p *project) gateAndRecord(ctx context.Context, run *testdelta.Run) (*gate.Outcome, error) {
	comparisons, err := p.withPasts(ctx, run)
	if err != nil {
		return nil, err
	}
	return p.judge(ctx, comparisons, nil, true)
}

// progress returns a bar that shows only on a terminal.
func progress(w io.Writer, steps int) *progressbar.ProgressBar {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		w = io.Discard
	}
	return progressbar.NewOptions(max(steps, 1), progressbar.OptionSetWriter(w), progressbar.OptionSetVisibility(w != io.Discard),
		progressbar.OptionSetDescription("Replaying"), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
}
