package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/git"
)

var errCannotStart = errors.New("the command cannot start")

// exit is how a command ended.
type exit struct {
	code     int // -1 if it was killed
	timedOut bool
	took     time.Duration
	output   string // the file with all that it printed, which the caller removes
}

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
	case cannotStart(e.code):
		said, _ := findings(e.output)
		return e, fmt.Errorf("%w (status %d): %s", errCannotStart, e.code, failtext.Excerpt(said))
	}
	return e, nil
}

// run runs a task in a work tree, and returns its tests or, failing that, one result for it all.
func (s *session) run(ctx context.Context, t *task, top string) (_ []testdelta.Result, code int, err error) {
	dir := filepath.Join(top, t.dir)
	before, err := listReports(dir, t.Report)
	if err != nil {
		return nil, 0, err
	}
	e, err := execute(ctx, dir, t.argv, t.Run, t.Timeout)
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = os.Remove(e.output) }()
	whole := testdelta.Result{ID: t.id(), Status: testdelta.Broken, Ownerless: true, Duration: e.took}
	if e.timedOut { // with no message, a time-out at the base too proves nothing
		whole.Trace = fmt.Sprintf("it did not end within %s", t.Timeout)
		return []testdelta.Result{whole}, e.code, nil
	}
	results, err := s.readTests(ctx, t, dir, before, e)
	if err != nil {
		return nil, 0, err
	}
	switch run := (testdelta.Run{Results: results}); {
	case e.code == 0 && len(results) == 0:
		whole.Status, whole.Ownerless = testdelta.Passed, false
		results = append(results, whole)
	case e.code < 0 || e.code > 0 && run.Counts().Red() == 0:
		if whole.Message, err = findings(e.output); e.code < 0 || e.code > 128 && whole.Message != "" {
			whole.Message += "\nthe command was killed"
		}
		if noPackages().MatchString(whole.Message) && t.argv != nil && len(s.Command)+len(s.Checks) == 0 {
			whole.Status, whole.Ownerless = testdelta.Skipped, false // a module that only lists tools
		}
		whole.Trace = fmt.Sprintf("it exited with status %d", e.code)
		results = append(results, whole)
	}
	return withoutPath(results, top), e.code, err
}

// readTests reads the reports that a command wrote, or the go test -json in its output.
func (s *session) readTests(ctx context.Context, t *task, dir string, before reports, e exit) ([]testdelta.Result, error) {
	loader, paths := formats.Loader{PassOver: true, Only: "gotest"}, []string{e.output}
	if len(t.Report) > 0 {
		after, err := listReports(dir, t.Report)
		if err != nil {
			return nil, err
		}
		loader.Only, paths = "", after.since(before)
	}
	run, err := (*testdelta.Run)(nil), formats.ErrNoReport
	if len(paths) > 0 {
		run, err = loader.Load(ctx, paths...)
	}
	switch none := errors.Is(err, formats.ErrNoReport) || errors.Is(err, formats.ErrNoTests); {
	case none && len(t.Report) > 0 && e.code == 0:
		return nil, fmt.Errorf("it passed, but wrote no report with a test to %s; files from before it ran are not read", strings.Join(t.Report, ", "))
	case none:
		return nil, nil
	case err != nil:
		return nil, err
	}
	return run.Results, nil
}

// withoutPath takes a work tree's own path out of results, so that two trees' can be compared.
func withoutPath(results []testdelta.Result, top string) []testdelta.Result {
	slashed := filepath.ToSlash(top)
	strip := strings.NewReplacer(top+string(filepath.Separator), "", slashed+"/", "", top, ".", slashed, ".").Replace
	for i := range results {
		r := &results[i]
		for _, text := range []*string{&r.Suite, &r.Name, &r.Message, &r.Trace, &r.File} {
			*text = strip(*text)
		}
	}
	return results
}
