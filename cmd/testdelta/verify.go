package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/verify"
)

func verifyCommand() *cobra.Command {
	var (
		j   job
		v   verify.Job
		out verdictOutput
	)
	cmd := &cobra.Command{
		Use:   "verify [--base REF] [-- COMMAND...]",
		Short: "Run checks here and, if they fail, at the base commit",
		Long: `Run the command or the configured checks. With neither, build, vet and test what
changed in a Go module. What fails is run again at the base commit, in a temporary
work tree, and blocks only if the base did not fail in the same way.`,
		Example: `  testdelta verify
  testdelta verify --base origin/main -- golangci-lint run
  testdelta verify --report junit.xml -- pytest --junitxml=junit.xml`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
				return usageError(cmd, errors.New("put -- before the command"))
			}
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&v.Base, "base", "", "compare with the merge base with this `ref` (default the base branch)")
	flags.StringVar(&v.Base, "base-branch", "", "the same as --base, for a `branch`")
	flags.StringArrayVar(&v.Reports, "report", nil, "file, folder or `glob` of the reports that the command writes; may be repeated")
	flags.Func("timeout", "end each command after this `period`, such as 10m", periodInto(&v.Timeout))
	flags.BoolVar(&v.NoCache, "no-cache", false, "run the base even if its results are known")
	checks := flags.Bool("checks", true, "run the configured checks, or go build and go vet; if false, only the Go tests")
	atBase := flags.Bool("baseline-on-failure", true, "run what failed at the base; if false, every failure blocks")
	out.register(cmd)
	return j.runs(cmd, func(ctx context.Context, command []string) error {
		ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
		defer stop()
		v.Config, v.Command, v.NoChecks, v.NoBase, v.Log = j.Config, command, !*checks, !*atBase, cmd.ErrOrStderr()
		outcome, err := v.Verify(ctx)
		return out.conclude(cmd, outcome, err)
	})
}
