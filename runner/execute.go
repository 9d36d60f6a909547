package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/findings"
	"github.com/testdelta/testdelta/internal/git"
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
	cmd := command(limited, c.withProgramPath(), c.Shell)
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
	err = cmd.Run()
	e = Exit{Code: cmd.ProcessState.ExitCode(), TimedOut: limited.Err() != nil, Took: time.Since(began), Output: output.Name()}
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
	scratch, err := os.MkdirTemp("", "testdelta-run-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	e, err := execute(ctx, Plan{Command: c}, Request{Scratch: scratch})
	if err != nil {
		return "", err
	}
	said, err := findings.InFile(e.Output, nil)
	if err == nil && e.Code != 0 {
		err = fmt.Errorf("status %d: %s", e.Code, said)
	}
	return said, err
}

// withProgramPath returns Argv, with the program looked for on the command's own PATH if it has one.
func (c Command) withProgramPath() []string {
	if len(c.Argv) == 0 || filepath.Base(c.Argv[0]) != c.Argv[0] || c.Getenv("PATH") == os.Getenv("PATH") {
		return c.Argv
	}
	// A program that is only on this process's PATH must not be found.
	argv := slices.Concat([]string{filepath.Join(os.DevNull, c.Argv[0])}, c.Argv[1:])
	for _, dir := range filepath.SplitList(c.Getenv("PATH")) {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(c.Dir, dir)
		}
		if program, err := exec.LookPath(filepath.Join(dir, c.Argv[0])); err == nil {
			argv[0] = program
			break
		}
	}
	return argv
}
