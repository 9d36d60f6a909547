package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/findings"
	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/tempdir"
)

// ErrCannotStart is wrapped by the error for a command that could not be found or started.
var ErrCannotStart = errors.New("the command cannot start")

// Exit is how a command ended.
type Exit struct {
	// Code is its exit status, or -1 if it was killed.
	Code     int
	TimedOut bool
	Took     time.Duration
	// Output is the file with all that it printed. It is empty if a terminal got that.
	Output string
}

// daemonWait is how long output is still copied after a command has ended, since a daemon may keep the pipe open.
const daemonWait = time.Second

// execute runs a plan's command. It ends all the command's processes if ctx ends or the time is up.
func execute(ctx context.Context, plan Plan, req Request) (e Exit, err error) {
	output, err := os.OpenFile(filepath.Join(req.Scratch, "output"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return e, err
	}
	defer func() { err = errors.Join(err, output.Close()) }()
	limited, c := ctx, plan.Command
	if c.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, c.Timeout)
		defer cancel()
	}
	cmd := command(c.withProgramPath(), c.Shell)
	cmd.Dir, cmd.WaitDelay = c.Dir, daemonWait
	cmd.Env = append(git.WithoutRepository(cmd.Environ()), c.Env...)
	stdout := req.Stdout
	if stdout != nil && plan.Show != nil {
		shown := plan.Show(stdout)
		defer func() { err = errors.Join(err, shown.Close()) }()
		stdout = shown
	}
	var writing sync.Mutex // the two streams may have one writer
	cmd.Stdout, cmd.Stderr = copyTo(output, stdout, &writing, plan.NeedsOutput), copyTo(output, req.Stderr, &writing, plan.NeedsOutput)
	began := time.Now()
	stopped, err := runUntil(limited, cmd)
	e = Exit{Code: cmd.ProcessState.ExitCode(), TimedOut: stopped, Took: time.Since(began), Output: output.Name()}
	if stopped {
		e.Code = -1 // it may have caught the signal, and exited with 0
	}
	switch {
	case ctx.Err() != nil:
		return e, context.Cause(ctx)
	case cmd.ProcessState == nil && !e.TimedOut:
		return e, fmt.Errorf("%w: %w", ErrCannotStart, err)
	case cannotStart(e):
		said, _ := findings.InFile(e.Output, nil)
		return e, fmt.Errorf("%w (status %d): %s", ErrCannotStart, e.Code, failtext.Excerpt(said))
	}
	return e, nil
}

// signalWait is how long this process may learn of a Ctrl-C after the command has.
const signalWait = 50 * time.Millisecond

// runUntil runs a command. If ctx ends first, it ends all the command's processes, and reports true.
func runUntil(ctx context.Context, cmd *exec.Cmd) (stopped bool, err error) {
	if ctx.Err() != nil {
		return true, nil
	}
	p, err := start(cmd)
	if err != nil {
		return false, err
	}
	defer p.release()
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case <-ctx.Done():
		p.stop(context.Cause(ctx))
		return true, <-ended
	case err = <-ended:
	}
	if err != nil && p.sharesSignals() {
		select {
		case <-ctx.Done():
		case <-time.After(signalWait):
		}
	}
	// A command that was killed had no chance to end what it started.
	if cause := context.Cause(ctx); cause != nil || cmd.ProcessState.ExitCode() < 0 {
		p.stop(cause)
	}
	return false, err
}

// isInterrupt reports whether a context of [signal.NotifyContext] ended with Ctrl-C. Only its text tells.
func isInterrupt(cause error) bool {
	return cause != nil && strings.HasPrefix(cause.Error(), os.Interrupt.String())
}

// copyTo returns where a stream goes: to the file, and to the user if there is one.
// A terminal gets it directly unless the file is needed, so that colours and progress bars stay.
func copyTo(file *os.File, user io.Writer, writing *sync.Mutex, needed bool) io.Writer {
	if user == nil {
		return file
	}
	if f, ok := user.(*os.File); ok && !needed && term.IsTerminal(int(f.Fd())) {
		return f
	}
	return locked{io.MultiWriter(file, user), writing}
}

type locked struct {
	io.Writer
	*sync.Mutex
}

func (l locked) Write(data []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.Writer.Write(data)
}

// ends returns the start and the end of the output, or nothing if that cannot be read.
func (e Exit) ends() string {
	const size = 32 << 10
	file, err := os.Open(e.Output)
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, size))
	if end, err := file.Seek(0, io.SeekEnd); err != nil || end <= size {
		return string(start)
	} else if _, err := file.Seek(max(end-size, size), io.SeekStart); err != nil {
		return string(start)
	}
	rest, _ := io.ReadAll(io.LimitReader(file, size))
	return string(start) + string(rest)
}

// Output runs a command that must succeed, and returns the lines that it printed, without progress.
func Output(ctx context.Context, c Command) (string, error) {
	scratch, err := tempdir.Make("", "testdelta-run-")
	if err != nil {
		return "", err
	}
	defer func() { _ = scratch.Remove() }()
	e, err := execute(ctx, Plan{Command: c}, Request{Scratch: scratch.Path})
	if err != nil {
		return "", err
	}
	said, err := findings.InFile(e.Output, nil)
	if e.TimedOut {
		err = fmt.Errorf("it did not end within %s", c.Timeout)
	} else if err == nil && e.Code != 0 {
		err = fmt.Errorf("status %d: %s", e.Code, said)
	}
	return said, err
}
