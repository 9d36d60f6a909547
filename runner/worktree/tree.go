package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/tempdir"
	"github.com/testdelta/testdelta/runner"
)

// Tree is a commit in a temporary folder. It is a git repository of its own, which
// borrows the checkout's objects. Its methods are not safe for concurrent use.
type Tree struct {
	// Top is its top folder. It has the checkout's own name, which some tools print.
	Top    string
	Commit string

	temp  *tempdir.Dir
	clone *clone
	user  *checkout
	// supplied has the untracked paths that the tree got from the checkout, or made for itself.
	supplied map[string]bool
	// borrowed has the ignored tools that commands use where they are, in the checkout.
	borrowed map[string]bool
	node     nodeModules
	state
}

// state is what a tree knows of its present commit.
type state struct {
	files   files // the tracked ones, with those of submodules
	doubts  []doubt
	command runner.Command // the one that was adapted last
	// mentions has the ignored paths that a source file names, by that file and the command's folder.
	mentions map[[2]string][]string
	// These are set once that step has been taken.
	hasSettings, checkedPython, madeMavenRepository, installedMaven bool
}

// Checkout checks out a commit in a temporary folder. A shallow or partial clone
// fetches what it lacks into that folder. The caller removes the tree.
func (r *Repo) Checkout(ctx context.Context, commit string) (_ *Tree, err error) {
	t := &Tree{supplied: map[string]bool{}, borrowed: map[string]bool{}}
	if t.user, err = readCheckout(ctx, r.Top); err != nil {
		return nil, err
	}
	parent := os.TempDir()
	if _, inside := t.user.find(parent); inside { // where tools would find the checkout's files in the folders above
		if parent, err = os.UserCacheDir(); err == nil {
			err = os.MkdirAll(parent, 0o700)
		}
	}
	if err == nil {
		t.temp, err = tempdir.Make(parent, "testdelta-base-")
	}
	if err != nil {
		return nil, err
	}
	t.Top = filepath.Join(t.temp.Path, filepath.Base(r.Top))
	if t.clone, err = newClone(ctx, t.Top, r.Top); err == nil {
		err = t.Switch(ctx, commit)
	}
	if err != nil {
		return nil, errors.Join(err, t.Remove())
	}
	return t, nil
}

// Switch checks out another commit in the same folder. It removes what commands wrote
// there, but for dependencies that still fit. Call [Tree.Adapt] again afterwards.
func (t *Tree) Switch(ctx context.Context, commit string) (err error) {
	used := t.Commit != ""
	t.Commit, t.state = commit, state{mentions: map[[2]string][]string{}}
	if t.files, err = t.fill(ctx, t.clone, commit); err != nil || !used {
		return err
	}
	clean := []string{"clean", "-ffdxq"}
	if t.node.fits == nodeDependencies(t.Top, t.files) {
		clean = append(clean, "--exclude=node_modules", "--exclude=.pnp.*", "--exclude=.yarn")
	} else {
		t.dropNodeModules()
	}
	for name := range t.supplied {
		clean = append(clean, "--exclude=/"+globCharacters().ReplaceAllString(name, `\$0`))
	}
	return t.clone.work(ctx, clean...)
}

// Adapt returns a command of the user's checkout as it is to run in the tree, and
// supplies what the command needs there. Its Dir must be absolute.
func (t *Tree) Adapt(ctx context.Context, user runner.Command) (runner.Command, error) {
	dir, inside := t.user.find(user.Dir)
	if !inside {
		return user, fmt.Errorf("the folder %s is not in the checkout %s", user.Dir, t.user.top)
	}
	if err := cmp.Or(t.supplyVirtualEnvs(ctx, user), t.supplySettings(ctx)); err != nil {
		return user, err
	}
	t.supplyNodeModules(ctx, user)
	c, err := t.isolateGo(t.redirectCommand(user, dir), dir, user.Getenv("GOWORK"))
	if err == nil {
		c, err = t.isolateCargo(c, dir)
	}
	if err == nil {
		c, err = t.isolateMaven(ctx, c, user, dir)
	}
	if err == nil {
		c, err = t.isolatePython(ctx, c, dir)
	}
	t.command = c
	return c, cmp.Or(context.Cause(ctx), err)
}

// Remove takes the tree away, even after an interruption. The tree may be nil.
func (t *Tree) Remove() error {
	if t == nil {
		return nil
	}
	return t.temp.Remove()
}

// path returns where a file is in the tree. Its name is from the top, with slashes, as all names here are.
func (t *Tree) path(name string) string { return filepath.Join(t.Top, filepath.FromSlash(name)) }

// brief puts an error on one line.
func brief(err error) string {
	return failtext.Clip(strings.Join(strings.Fields(err.Error()), " "), 300)
}
