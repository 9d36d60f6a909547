// Package verify says what a work tree's changes broke, with no history. It runs
// several checks, or the Go tests that the changes can affect, and settles what
// fails as package run does.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/secret"
	"github.com/testdelta/testdelta/internal/source"
	"github.com/testdelta/testdelta/rerun"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/worktree"
)

// Job says what to verify. The zero value builds, vets and tests what changed
// in the Go module of the current folder.
type Job struct {
	// Config has the checks and the gate; see [config.Load].
	config.Config
	// Dir is the folder in which commands run.
	Dir string
	// Commit, if set, is verified in place of the work tree.
	Commit string
	// Base is a commit or branch to compare with. The default is the base branch.
	Base string
	// Command, if set, is run in place of the checks, with no shell.
	Command []string
	// Reports, Rerun and Setup are those of a [config.Check], for Command.
	Reports      []string
	Rerun, Setup string
	// Runners are tried before the built-in ones.
	Runners []runner.Runner
	// Timeout limits each command that has no limit of its own. Zero is none.
	Timeout time.Duration
	// Budget limits each check's reruns. Zero means the longer of five minutes and twice its first run.
	Budget time.Duration

	// NoChecks runs only Command or the Go tests: no configured check, build or vet.
	NoChecks bool
	// NoBase leaves the base alone, so that every failure that stays is unproven.
	NoBase bool
	// NoCache runs the base even if its results are known.
	NoCache bool
	// Log, if set, is told what is being run and why.
	Log io.Writer
}

// verifier is a job under way.
type verifier struct {
	Job
	*checkout
	here *worktree.Tree // set if the commit to verify is not what the checkout holds
	base *rerun.Base
}

// Verify runs the job. It leaves the checkout, the index and the stash as they
// are, but for what the commands themselves write. If ctx ends, so do they.
// An error means that the changes cannot be judged, not that they fail.
func (j Job) Verify(ctx context.Context) (_ *gate.Outcome, err error) {
	v := &verifier{Job: j}
	reports := slices.Clone(j.Reports)
	for _, check := range j.Checks {
		reports = append(reports, check.Report...)
	}
	if v.checkout, err = openCheckout(ctx, j.Dir, j.Commit, j.Base, reports); err != nil {
		return nil, err
	}
	v.base = &rerun.Base{Base: v.from, Repo: v.Repo, Names: j.Names, Cache: !j.NoCache}
	if j.NoBase {
		v.base.Base = worktree.Base{Why: "the base was not run: leave --baseline-on-failure on"}
	}
	defer func() { err = errors.Join(err, v.base.Close(), v.here.Remove()) }()
	if v.other != "" {
		if v.here, err = v.Checkout(ctx, v.other); err != nil {
			return nil, err
		}
	}
	tasks, err := v.plan(ctx)
	if err != nil {
		return nil, err
	}
	err = v.runAll(ctx, tasks)
	if err = cmp.Or(err, v.noteWritten(context.WithoutCancel(ctx))); err != nil {
		return nil, err
	}
	return v.judge(ctx, tasks)
}

// runAll runs each task once, and then settles their failures.
func (v *verifier) runAll(ctx context.Context, tasks []*task) error {
	for _, t := range tasks {
		if err := v.testAndVet(ctx, t); err != nil {
			return fmt.Errorf("%s: %w", t.name(), err)
		}
	}
	for _, t := range tasks {
		if t.First != nil {
			continue
		}
		if err := v.runFirst(ctx, t, t.Command); err != nil {
			return fmt.Errorf("%s: %w", t.name(), err)
		}
	}
	for _, t := range tasks {
		if err := v.settle(ctx, t); err != nil {
			return fmt.Errorf("%s: %w", t.name(), err)
		}
	}
	return nil
}

func (v *verifier) runFirst(ctx context.Context, t *task, command runner.Command) (err error) {
	if t.skipped != "" {
		v.logf("Skipping %s: %s", t.name(), t.skipped)
		t.conclude(testdelta.Skipped, t.skipped)
		return nil
	}
	v.logf("Running %s", t.name())
	if v.here != nil {
		if command, err = rerun.Prepare(ctx, v.here, command, t.Setup); err != nil {
			return err
		}
	}
	t.Began = time.Now()
	if t.First, err = runner.Run(ctx, t.Runner, command, runner.Request{}); err != nil {
		return err
	}
	source.Open(ctx, command.Dir).HashLines(t.First.Run)
	if n := len(t.First.Results); n == 0 || t.mayBeEmpty && noPackages().MatchString(t.First.Results[n-1].Message) {
		t.First.ExitCode, t.First.Results = 0, []testdelta.Result{{ID: t.First.CommandID, Status: testdelta.Skipped, Message: "there is nothing to run"}}
	}
	return nil
}

func (v *verifier) settle(ctx context.Context, t *task) (err error) {
	if t.skipped != "" {
		return nil
	}
	t.evidence, err = t.Settle(ctx, func() (*gate.Outcome, error) { return v.Gate.Check(t.First.Run, testdelta.Past{}) })
	if err != nil || !v.losesTests || v.NoBase {
		return err
	}
	return t.RunAtBase(ctx)
}

func (v *verifier) logf(format string, args ...any) {
	if v.Log != nil {
		line := readtext.Clean(secret.In(os.Environ()).Text(fmt.Sprintf(format, args...)))
		fmt.Fprintln(v.Log, line) // a log that is lost changes no verdict
	}
}
