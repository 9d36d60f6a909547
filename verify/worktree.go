package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
func (v *verifier) worktree(ctx context.Context) (*worktree, error) {
	if v.base != nil {
		return v.base, nil
	}
	parent, err := os.MkdirTemp("", "testdelta-base-")
	if err == nil {
		parent, err = filepath.EvalSymlinks(parent)
	}
	if err != nil {
		return nil, err
	}
	v.base = &worktree{v.checkout, parent, filepath.Join(parent, filepath.Base(v.top)), map[string]bool{}}
	// It is left to finish, since git cannot clear up after being killed.
	// Under the temporary folder, paths may pass the length at which git stops on Windows.
	_, err = v.git(context.WithoutCancel(ctx), "-c", "core.hooksPath="+os.DevNull, "-c", "core.longpaths=true",
		"worktree", "add", "--quiet", "--detach", v.base.top, v.baseCommit)
	return v.base, err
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
