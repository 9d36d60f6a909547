// Command testdelta reads test reports and says what a change broke.
//
// It exits with 0 if nothing blocks, 1 if something does, and 2 if it cannot
// judge. Run "testdelta --help" for the commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/internal/secret"
	"github.com/testdelta/testdelta/judge"
	"github.com/testdelta/testdelta/report"
)

// errBlocked means that a command wrote a failing outcome, and so exits with 1.
var errBlocked = errors.New("something blocks")

func main() {
	delayFirstGC(os.Args[1:])
	os.Exit(execute(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// execute carries out a command line and returns its exit status.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return judge.ExitPassed
	case errors.Is(err, errBlocked):
		return judge.ExitBlocked
	default:
		_ = report.Message(stderr, "testdelta: "+secret.In(os.Environ()).Text(err.Error())) // there is nowhere else to say it
		return judge.ExitCannotJudge
	}
}

func rootCommand() *cobra.Command {
	root := group(&cobra.Command{
		Use:   "testdelta",
		Short: "Say what a change broke",
		Long: `testdelta tells the test failures that a change introduced from flakes and from
those it inherited. Start with "run", which needs no setup. Where tests are too
slow to run again, "gate" judges their reports against a history of earlier runs.

A REPORT is a file, a folder, a glob, - for standard input, or run:ID for a run
in the history. Its format is detected from its content.

Exit status: 0 nothing blocks, 1 something blocks, 2 cannot judge.`,
		Example: `  testdelta run -- go test ./...
  testdelta diff main.xml change.xml
  go test -json ./... | testdelta gate - --record`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}, runCommand(), showCommand(), diffCommand(), recordCommand(), gateCommand(), verifyCommand(), statusCommand(), quarantineCommand(), flakyCommand(), bisectCommand(), replayCommand(), historyCommand(), completionCommand())
	root.SetFlagErrorFunc(usageError)
	return root
}

// completionCommand replaces cobra's own, which exits with 0 for a shell that it does not know.
func completionCommand() *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print a script that completes commands and flags",
		Long: `Print a script that completes commands and flags in bash, zsh, fish or
powershell. Load it from the shell's start-up file. Bash needs the package
bash-completion, and zsh needs compinit.`,
		Example: `  eval "$(testdelta completion bash)"
  eval "$(testdelta completion zsh)"
  testdelta completion fish > ~/.config/fish/completions/testdelta.fish
  testdelta completion powershell > testdelta.ps1`,
		ValidArgs: shells,
		Args:      needs("one shell", cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch root, out := cmd.Root(), cmd.OutOrStdout(); args[0] {
			case "bash":
				return root.GenBashCompletionV2(out, true)
			case "zsh":
				return root.GenZshCompletion(out)
			case "fish":
				return root.GenFishCompletion(out, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(out)
			}
			return fmt.Errorf("unknown shell %q: choose one of %s", args[0], strings.Join(shells, ", "))
		},
	}
}

// group adds subcommands to cmd. Giving none of them is a usage error, so that a script that lost
// its arguments does not pass.
func group(cmd *cobra.Command, commands ...*cobra.Command) *cobra.Command {
	cmd.AddCommand(commands...)
	cmd.Args = cobra.ArbitraryArgs
	cmd.SuggestionsMinimumDistance = 2
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			cmd.PrintErrln(cmd.UsageString())
			return errors.New("name a command")
		}
		if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
			return fmt.Errorf("unknown command %q: did you mean %q?", args[0], near[0])
		}
		return usageError(cmd, fmt.Errorf("unknown command %q", args[0]))
	}
	return cmd
}

// needs wraps a check of arguments, so that its error says what the command expects.
func needs(what string, check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) != nil {
			return usageError(cmd, fmt.Errorf("%s takes %s, and got %d", cmd.Name(), what, len(args)))
		}
		return nil
	}
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
}
