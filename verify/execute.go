package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/git"
)

var errCannotStart = errors.New("the command cannot start")

// exit is how a command ended.
type exit struct {
	code     int // -1 if it was killed
	timedOut bool
	took     time.Duration
	output   string // the file with all that it printed, which the caller discards
}

// discard removes the output if it can: Windows refuses while a daemon that the command started has it open.
func (e exit) discard() { _ = os.Remove(e.output) }

// execute runs argv or, if that is empty, a shell line. It ends all the command's
// processes if ctx ends or the time is up. Output goes to a file, which holds any
// amount and does not wait, as a pipe would, for a daemon that the command starts.
func execute(ctx context.Context, dir string, argv []string, line string, timeout time.Duration) (e exit, err error) {
	output, err := os.CreateTemp("", "testdelta-output-")
	if err != nil {
		return e, err
	}
	defer func() {
		if err = errors.Join(err, output.Close()); err != nil {
			_ = os.Remove(output.Name())
		}
	}()
	limited := ctx
	if timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	cmd := command(limited, argv, line)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, output, output
	cmd.Env = git.WithoutRepository(cmd.Environ())
	began := time.Now()
	err = cmd.Run()
	e = exit{code: cmd.ProcessState.ExitCode(), timedOut: limited.Err() != nil, took: time.Since(began), output: output.Name()}
	switch _, exited := errors.AsType[*exec.ExitError](err); {
	case ctx.Err() != nil:
		return e, context.Cause(ctx)
	case err != nil && !exited && !e.timedOut:
		return e, fmt.Errorf("%w: %w", errCannotStart, err)
	case cannotStart(e):
		said, _ := findings(e.output)
		return e, fmt.Errorf("%w (status %d): %s", errCannotStart, e.code, failtext.Excerpt(said))
	}
	return e, nil
}

// output runs a command that must succeed, within a task's time, and returns what it said.
func output(ctx context.Context, dir string, argv []string, line string, t *task) (string, error) {
	e, err := execute(ctx, dir, argv, line, t.Timeout)
	if err != nil {
		return "", err
	}
	defer e.discard()
	said, err := findings(e.output)
	if err == nil && e.code != 0 {
		err = fmt.Errorf("status %d: %s", e.code, said)
	}
	return said, err
}
