// Package run runs a team's usual test command, and settles each failure by
// running its test again, here and at the base commit. It needs no history, and
// uses one if there is one. docs/run.md describes it.
package run

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/realpath"
	"github.com/testdelta/testdelta/judge"
	"github.com/testdelta/testdelta/rerun"
	"github.com/testdelta/testdelta/runner"
)

// Job says what to run. It needs only a Command. Close it after the last use.
type Job struct {
	// Job has the gate and the history. They are those of the current folder.
	judge.Job
	Tests
	// Base is a commit or branch whose merge base to compare with. The default is the base branch.
	Base string
	// Budget limits the time for reruns. Zero means the longer of five minutes and twice the first run.
	Budget time.Duration
	// Stdout and Stderr, if set, get the output of the command's first run.
	Stdout, Stderr io.Writer
	// Log, if set, is told of each rerun.
	Log func(string)
}

// Settle runs the command and judges it. If ctx ends, so do the command's processes.
// An error means that the change cannot be judged, not that it fails.
func (j *Job) Settle(ctx context.Context) (_ *gate.Outcome, err error) {
	command := j.Command
	if command.Dir, err = realpath.Of(command.Dir); err != nil {
		return nil, err
	}
	j.Outputs = slices.Concat(j.Outputs, j.Reports)
	found, err := j.Origin(ctx)
	if err != nil {
		return nil, err
	}
	r, began := j.Runner(j.Loader), time.Now()
	first, err := runner.Run(ctx, r, command, runner.Request{Stdout: j.Stdout, Stderr: j.Stderr})
	if err != nil {
		return nil, err
	}
	if len(first.Results) == 0 {
		return nil, errors.New("the command passed, but ran no test")
	}
	c, err := j.Compare(ctx, first.Run, found)
	if err != nil {
		return nil, err
	}
	s := &rerun.Session{Runner: r, Command: command, First: first, Setup: j.Setup, Budget: j.Budget, Log: j.Log, Began: began}
	s.Base = &rerun.Base{Names: j.Names}
	losesTests := j.mayLoseMany(ctx, command.Dir, c)
	if first.Counts().Red() > 0 || losesTests {
		j.chooseBase(ctx, s, c)
	}
	defer func() { err = errors.Join(err, s.Base.Close()) }()
	compared := len(first.Results)
	evidence, err := s.Settle(ctx, func() (_ *gate.Outcome, err error) {
		if len(first.Results) > compared {
			if c, err = j.Compare(ctx, first.Run, found); err != nil {
				return nil, err
			}
		}
		return j.Gate.CheckAll(c)
	})
	if err == nil && losesTests {
		err = s.RunAtBase(ctx)
	}
	if err != nil {
		return nil, err
	}
	if c.Past.Baseline() == nil {
		c.Past = s.Base.Past(s.WholeBase())
	}
	c.Reruns = evidence
	o, err := j.Conclude(ctx, c)
	if err != nil {
		return nil, err
	}
	s.Explain(o.Tests, ".")
	if c.Past.Baseline() == nil || s.WholeBase() != nil && c.Past.Pair() && len(j.Baseline) == 0 {
		rerun.DropGuesses(o)
	}
	return o, nil
}
