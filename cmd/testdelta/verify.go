package main

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/testdelta/testdelta/run"
	"github.com/testdelta/testdelta/verify"
)

func verifyCommand() *cobra.Command {
	var (
		j     = newJob()
		v     verify.Job
		tests run.Tests
		out   verdictOutput
	)
	cmd := &cobra.Command{
		Use:   "verify [--base REF] [-- COMMAND...]",
		Short: "Run your checks before a push, and block only on what is new",
		Long: `Run the command, or the checks in testdelta.yaml. With neither, build, vet and
test what changed in a Go module. What fails is run again, here and at the base
commit, as "testdelta run" does.`,
		Example: `  testdelta verify
  testdelta verify --base origin/main -- golangci-lint run
  testdelta verify --report junit.xml -- pytest --junitxml=junit.xml`,
		Args: commandAfterDash,
	}
	cmd.SetFlagErrorFunc(flagOfCommand)
	flags := cmd.Flags()
	flags.StringVar(&v.Base, "base", "", "compare with the commit where the change left this `ref` (default the base branch)")
	flags.StringVar(&v.Base, "base-branch", "", "the same as --base, for a `branch`")
	flags.StringVar(&v.Commit, "commit", "", "verify this `commit`, not the work tree")
	prePush := flags.Bool("pre-push", false, "verify the commits being pushed, which git lists on a hook's standard input")
	flags.Func("budget", "spend at most this `period` on each check's reruns (default 5m, or twice its first run if that is longer)", periodInto(&v.Budget))
	registerTests(cmd, &tests)
	flags.BoolVar(&v.NoCache, "no-cache", false, "run the base even if its results are known")
	checks := flags.Bool("checks", true, "run the configured checks, or go build and go vet; if false, only the Go tests")
	atBase := flags.Bool("baseline-on-failure", true, "run what failed at the base; if false, every failure blocks")
	out.register(cmd)
	return j.runs(cmd, func(ctx context.Context, command []string) error {
		ctx, stop := untilInterrupted(ctx)
		defer stop()
		v.Config, v.Command, v.NoChecks, v.NoBase, v.Log = j.Config, command, !*checks, !*atBase, cmd.ErrOrStderr()
		v.Reports, v.Rerun, v.Setup, v.Timeout = tests.Reports, tests.Rerun, tests.Setup, tests.Command.Timeout
		commits := []string{v.Commit}
		if *prePush {
			commits = pushedCommits(cmd.InOrStdin())
		}
		for _, v.Commit = range commits {
			outcome, err := v.Verify(ctx)
			if err := out.conclude(cmd, outcome, err); err != nil {
				return err
			}
		}
		return nil
	})
}

// pushedCommits returns the tip of each branch that is being pushed and not deleted.
// The pre-commit framework reads git's list itself, and names one.
func pushedCommits(stdin io.Reader) (commits []string) {
	if os.Getenv("PRE_COMMIT") != "" {
		return []string{cmp.Or(os.Getenv("PRE_COMMIT_TO_REF"), os.Getenv("PRE_COMMIT_LOCAL_BRANCH"), "HEAD")}
	}
	for lines := bufio.NewScanner(stdin); lines.Scan(); {
		f := strings.Fields(lines.Text()) // local ref, local id, remote ref, remote id
		if len(f) == 4 && strings.Trim(f[1], "0") != "" && strings.HasPrefix(f[2], "refs/heads/") && !slices.Contains(commits, f[1]) {
			commits = append(commits, f[1])
		}
	}
	return commits
}
