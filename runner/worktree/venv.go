package worktree

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta/runner"
)

// supplyVirtualEnvs gives the tree its own copy of each virtual environment in the
// checkout, since tools such as uv would install the commit into the user's.
func (t *Tree) supplyVirtualEnvs(ctx context.Context, c runner.Command) error {
	for _, name := range t.user.untracked {
		if runs(c, "go", "cargo") || !exists(t.user.path(name+"/pyvenv.cfg")) || !exists(t.path(path.Dir(name))) || exists(t.path(name)) {
			continue
		}
		if err := t.copyFolder(ctx, name, t.copyPackageFile); err != nil {
			_ = os.RemoveAll(t.path(name)) // half of a copy must not pass for a whole one
			return fmt.Errorf("copying %s: %w", name, err)
		}
		t.supplied[name] = true
	}
	return nil
}

// copyPackageFile makes a hard link where it can: installers replace a package's files, and never
// write into them. The files beside the packages have the paths of editable installs.
func (t *Tree) copyPackageFile(from, to string) error {
	if _, name, _ := strings.Cut(filepath.ToSlash(from), "/site-packages/"); !strings.Contains(name, "/") {
		return t.copyScript(from, to)
	} else if os.Link(from, to) == nil {
		return nil
	}
	return copyFile(from, to)
}

// installedPackages describes the tree's own environments, so that an install in one shows.
func (t *Tree) installedPackages() (state string) {
	for _, pattern := range []string{"*/lib/*/site-packages/*.dist-info", "*/*/lib/*/site-packages/*.dist-info", "*/Lib/site-packages/*.dist-info"} {
		found, _ := fs.Glob(os.DirFS(t.Top), pattern) // the patterns are valid
		for _, name := range found {
			if info, err := os.Stat(t.path(name)); err == nil {
				state += fmt.Sprintln(name, info.ModTime())
			}
		}
	}
	return state
}
