package worktree

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/runner"
)

// Tree is a commit in a temporary folder.
type Tree struct {
	// Top is its top folder. It has the checkout's own name, which some tools print.
	Top    string
	Commit string

	repo   *Repo
	parent string // the temporary folder
}

// Checkout checks out a commit in a temporary folder. The caller removes the tree.
func (r *Repo) Checkout(ctx context.Context, commit string) (*Tree, error) {
	parent, err := os.MkdirTemp("", "testdelta-base-")
	if err == nil {
		parent, err = filepath.EvalSymlinks(parent)
	}
	if err != nil {
		return nil, err
	}
	t := &Tree{Top: filepath.Join(parent, filepath.Base(r.Top)), Commit: commit, repo: r, parent: parent}
	// It is left to finish, since git cannot clear up after being killed.
	// Under the temporary folder, paths may pass the length at which git stops on Windows.
	if _, err = r.git(context.WithoutCancel(ctx), "-c", "core.hooksPath="+os.DevNull, "-c", "core.longpaths=true",
		"worktree", "add", "--quiet", "--detach", t.Top, commit); err != nil {
		return nil, errors.Join(err, t.Remove())
	}
	return t, nil
}

// Switch checks out another commit in the same folder.
func (t *Tree) Switch(ctx context.Context, commit string) error {
	t.Commit = commit
	_, err := git.Repo(t.Top).Run(ctx, "-c", "core.hooksPath="+os.DevNull, "checkout", "--quiet", "--force", "--detach", commit)
	return err
}

// Adapt returns a command of the user's checkout as it is to run in the tree, and
// supplies what the command needs there. Its Dir must be absolute.
func (t *Tree) Adapt(_ context.Context, c runner.Command) (runner.Command, error) {
	dir, err := filepath.Rel(t.repo.Top, c.Dir)
	c.Dir = filepath.Join(t.Top, dir)
	return c, err
}

// Doubt says why a failure in the tree may not be the commit's own, so that it
// excuses nothing. It is empty if there is no such doubt.
func (t *Tree) Doubt(*testdelta.Failure) string { return "" }

// Remove takes the tree away, even after an interruption. The tree may be nil.
func (t *Tree) Remove() error {
	if t == nil {
		return nil
	}
	_ = filepath.WalkDir(t.parent, func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // tools leave read-only caches; removal reports what is left
		}
		return nil
	})
	_, statErr := os.Stat(t.Top)
	err := os.RemoveAll(t.parent)
	if _, gitErr := t.repo.git(context.Background(), "worktree", "remove", "--force", t.Top); statErr == nil {
		err = errors.Join(err, gitErr)
	}
	return err
}
