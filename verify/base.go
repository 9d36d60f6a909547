package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
)

// worktree is a temporary work tree of the base commit.
type worktree struct {
	of     *checkout
	parent string // the temporary folder
	top    string
	ready  map[string]bool // by folder and command
}

// worktree makes the base's work tree when it is first needed. It has the
// checkout's own name, which some tools print.
func (s *session) worktree(ctx context.Context) (*worktree, error) {
	if s.base != nil {
		return s.base, nil
	}
	parent, err := os.MkdirTemp("", "testdelta-base-")
	if err == nil {
		parent, err = filepath.EvalSymlinks(parent)
	}
	if err != nil {
		return nil, err
	}
	s.base = &worktree{s.checkout, parent, filepath.Join(parent, filepath.Base(s.top)), map[string]bool{}}
	// It is left to finish, since git cannot clear up after being killed.
	_, err = s.git(context.WithoutCancel(ctx), "-c", "core.hooksPath="+os.DevNull, "worktree", "add", "--quiet", "--detach", s.base.top, s.baseCommit)
	return s.base, err
}

// setUp runs a task's setup, once.
func (w *worktree) setUp(ctx context.Context, t *task) error {
	if key := t.dir + "\x00" + t.Setup; t.Setup != "" && !w.ready[key] {
		if _, err := output(ctx, filepath.Join(w.top, t.dir), nil, t.Setup, t); err != nil {
			return fmt.Errorf("setup: %w", err)
		}
		w.ready[key] = true
	}
	return nil
}

// remove takes the work tree away, if there is one, even after an interruption.
func (w *worktree) remove() error {
	if w == nil {
		return nil
	}
	_ = filepath.WalkDir(w.parent, func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // tools leave read-only caches; removal reports what is left
		}
		return nil
	})
	_, statErr := os.Stat(w.top)
	err := os.RemoveAll(w.parent)
	if _, gitErr := w.of.git(context.Background(), "worktree", "remove", "--force", w.top); statErr == nil {
		err = errors.Join(err, gitErr)
	}
	return err
}

// runAtBase finds out what the base does with a task that failed. Where the
// base cannot say, the task is left unanswered, and its failures unproven.
func (s *session) runAtBase(ctx context.Context, t *task) error {
	switch {
	case s.NoBase:
		t.unanswered = "the base was not run: leave --baseline-on-failure on"
		return nil
	case s.baseCommit == "":
		t.unanswered = s.why
		return nil
	}
	units := t.failedUnits()
	units = slices.DeleteFunc(units, func(unit string) bool {
		known, ok := s.cached(t, unit)
		t.atBase = append(t.atBase, known...)
		return ok
	})
	if len(units) == 0 {
		s.logf("Using what %s gave at %s before", t.Name, words.Commit(s.baseCommit))
		return s.followRenames(ctx, t)
	}
	s.logf("Running %s at the base, %s", t.Name, words.Commit(s.baseCommit))
	w, err := s.worktree(ctx)
	if err != nil {
		return err
	}
	results, err := s.runUnits(ctx, t, w, units)
	if err != nil {
		t.unanswered = "the base cannot answer: " + failtext.Excerpt(err.Error())
		return context.Cause(ctx)
	}
	t.atBase = append(t.atBase, results...)
	s.cache(t, units, results)
	return s.followRenames(ctx, t)
}

// followRenames has the base's findings name the files as they are called now.
func (s *session) followRenames(ctx context.Context, t *task) error {
	if !slices.ContainsFunc(t.atBase, func(r testdelta.Result) bool { return r.Ownerless }) {
		return nil
	}
	renames, err := s.renames(ctx, t.dir)
	for i := range t.atBase {
		t.atBase[i].Message = renames.Replace(t.atBase[i].Message)
	}
	return err
}

// failedUnits returns what has to run again: Go packages, or the whole task as "".
func (t *task) failedUnits() (units []string) {
	for _, r := range t.results {
		if isRed(r) {
			if t.goTest == nil || r.ID == t.id() || r.Suite == "" || r.Suite == "command-line-arguments" ||
				strings.HasPrefix(r.Suite, ".") || strings.Contains(r.Suite, "...") {
				return []string{""}
			}
			units = append(units, r.Suite)
		}
	}
	slices.Sort(units)
	return slices.Compact(units)
}

func (s *session) runUnits(ctx context.Context, t *task, w *worktree, units []string) ([]testdelta.Result, error) {
	dir := filepath.Join(w.top, t.dir)
	if _, err := os.Stat(dir); errors.Is(err, os.ErrNotExist) {
		return nil, nil // all in it is new
	}
	if err := w.setUp(ctx, t); err != nil {
		return nil, err
	}
	some := *t
	if units[0] != "" {
		packages, err := t.goTest.existing(ctx, dir, units, t)
		if err != nil || len(packages) == 0 {
			return nil, err
		}
		some.argv = t.goTest.command(packages)
	}
	results, code, err := s.run(ctx, &some, w.top)
	t.baseCode = code
	if n := len(results); n > 0 && isRed(results[n-1]) && results[n-1].ID == t.id() && !slices.ContainsFunc(t.results, func(r testdelta.Result) bool { return r.ID == t.id() }) {
		return nil, fmt.Errorf("it failed outside any test (does it need a setup?): %s %s", results[n-1].Trace, results[n-1].Message)
	}
	return results, err
}

// output runs a command that must succeed, within a task's time, and returns what it said.
func output(ctx context.Context, dir string, argv []string, line string, t *task) (string, error) {
	e, err := execute(ctx, dir, argv, line, t.Timeout)
	if err != nil {
		return "", err
	}
	said, err := findings(e.output)
	if err = errors.Join(err, os.Remove(e.output)); err == nil && e.code != 0 {
		err = fmt.Errorf("status %d: %s", e.code, said)
	}
	return said, err
}
