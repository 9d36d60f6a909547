package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/report"
	"github.com/testdelta/testdelta/run"
)

func runCommand() *cobra.Command {
	var (
		r     run.Job
		j     = job{Job: &r.Job}
		out   verdictOutput
		limit threshold
	)
	cmd := &cobra.Command{
		Use:   "run [flags] -- COMMAND...",
		Short: "Run the tests, and settle each failure by running it again",
		Long: `Run your usual test command. Run each test that fails again, here and at the base
commit, until it is clear whether the failure is introduced, inherited or flaky.
Exit with 1 if the change introduced one. A history is used if there is one.`,
		Example: `  testdelta run -- go test ./...
  testdelta run --record -o html=report.html -- npm test
  testdelta run --report out.xml --rerun ./rerun.sh -- make test`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError(cmd, errNoCommand)
			}
			return commandAfterDash(cmd, args)
		},
	}
	j.registerRun(cmd)
	out.register(cmd)
	limit.register(cmd)
	cmd.SetFlagErrorFunc(flagOfCommand)
	registerTests(cmd, &r.Tests)
	flags := cmd.Flags()
	flags.StringVar(&r.Base, "base", "", "compare with the commit where the change left this `ref` (default the base branch)")
	flags.Func("budget", "spend at most this `period` on reruns (default 5m, or twice the first run if that is longer)", periodInto(&r.Budget))
	flags.StringArrayVar(&r.Baseline, "baseline", nil, "judge against this `REPORT`, not the history; may be repeated")
	flags.BoolVar(&r.Record, "record", false, "store the run and its reruns in the history, whether it passes or not")
	return j.runs(cmd, func(ctx context.Context, command []string) error {
		ctx, stop := untilInterrupted(ctx)
		defer stop()
		r.Command.Argv, r.Log, r.Stdout, r.Stderr = command, logTo(cmd), cmd.OutOrStdout(), cmd.ErrOrStderr()
		if out.standard() != "console" {
			r.Stdout = r.Stderr
		}
		r.Gate.Rules, r.Outputs = append(r.Gate.Rules, limit.rules()...), out.files()
		outcome, err := r.Settle(ctx)
		if err == nil && out.standard() == "console" {
			cmd.PrintErrln()
		}
		return out.conclude(cmd, outcome, err)
	})
}

var errNoCommand = errors.New("give the test command after --")

// commandAfterDash checks that any arguments come after --, and that they are not one quoted command line.
func commandAfterDash(cmd *cobra.Command, args []string) error {
	if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
		return usageError(cmd, errNoCommand)
	}
	if len(args) == 1 && strings.Contains(args[0], " ") {
		if _, err := exec.LookPath(args[0]); errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("there is no program %q: leave out the quotes or, for a shell, put sh -c before them", args[0])
		}
	}
	return nil
}

// flagOfCommand explains a bad flag that follows an argument: it is most likely the test command's.
func flagOfCommand(cmd *cobra.Command, err error) error {
	if cmd.Flags().NArg() > 0 {
		err = fmt.Errorf("%w: %w", err, errNoCommand)
	}
	return usageError(cmd, err)
}

// registerTests adds the flags that say how to run tests.
func registerTests(cmd *cobra.Command, tests *run.Tests) {
	flags := cmd.Flags()
	flags.StringArrayVar(&tests.Reports, "report", nil, "file, folder or `glob` of the reports that the command writes; may be repeated")
	flags.StringVar(&tests.Rerun, "rerun", "", "shell `command` that runs the tests listed in the file $TESTDELTA_TESTS")
	flags.StringVar(&tests.Setup, "setup", "", "shell `command` that prepares the checkout of another commit, such as a build")
	flags.Func("timeout", "end each command after this `period`, such as 10m", periodInto(&tests.Command.Timeout))
}

// untilInterrupted lets a command end its processes and remove its work tree on a signal.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
}

// logTo returns a function that shows progress on standard error.
func logTo(cmd *cobra.Command) func(string) {
	return func(text string) { _ = report.Message(cmd.ErrOrStderr(), "testdelta: "+text) } // a lost line changes no verdict
}
