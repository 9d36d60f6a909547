package worktree

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// fill checks out a commit with its submodules, and returns the tracked files.
// A part that cannot be had is a doubt, and no error: the tests may pass without it.
func (t *Tree) fill(ctx context.Context, c *clone, commit string) (files, error) {
	if err := c.checkOut(ctx, commit); err != nil {
		return nil, err
	}
	if err := c.fillLFS(ctx); err != nil {
		t.doubtAll("its files in Git LFS cannot be had: %s", brief(err))
	}
	index, err := listIndex(ctx, c.dir)
	for _, name := range index.links {
		err = cmp.Or(err, t.moveLink(filepath.Join(c.dir, name)))
	}
	tracked := index.files
	if len(index.submodules) > 0 {
		_, _ = c.ask(ctx, "submodule", "--quiet", "init") // it works out their addresses, which few need
	}
	for _, s := range index.submodules {
		inside, err := t.fillSubmodule(ctx, c, s)
		if err != nil {
			t.doubtAll("its submodule %s cannot be filled: %s", s.path, brief(err))
		}
		for _, name := range inside {
			tracked = append(tracked, path.Join(s.path, name))
		}
	}
	slices.Sort(tracked)
	return tracked, errors.Join(err, context.Cause(ctx))
}

// fillSubmodule takes a submodule from the user's clone of it, or else from its address.
// One that the user's checkout leaves empty stays so.
func (t *Tree) fillSubmodule(ctx context.Context, parent *clone, s submodule) (_ files, err error) {
	dir, from := filepath.Join(parent.dir, s.path), filepath.Join(parent.from, s.path)
	if !exists(dir) || exists(from) && isEmpty(from) { // the first is outside a sparse checkout
		return nil, nil
	}
	name := parent.submoduleName(ctx, s.path)
	if !exists(filepath.Join(from, ".git")) { // the change has removed or moved it
		from, _ = existing(parent.from).Run(ctx, "rev-parse", "--path-format=absolute", "--git-path", "modules/"+name)
	}
	parent.submodules = append(parent.submodules, dir)
	c := &clone{dir: dir, from: filepath.Join(parent.from, s.path)}
	if exists(filepath.Join(from, ".git")) || filepath.IsLocal(name) && exists(filepath.Join(from, "HEAD")) {
		c, err = newClone(ctx, dir, from)
	} else if err = c.init(ctx, objectFormat(s.commit)); err == nil {
		err = c.copySettings(ctx, t.user.top, settingsOfAccess)
	}
	if err != nil {
		return nil, err
	}
	if url, _ := parent.ask(ctx, "config", "--get", "submodule."+name+".url"); url != "" {
		// The address comes from a file of the project, so git allows it only the protocols of a submodule.
		c.remotes, c.env = append(c.remotes, url), []string{"GIT_PROTOCOL_FROM_USER=0"}
	}
	return t.fill(ctx, c, s.commit)
}

// submoduleName returns the name that .gitmodules gives the submodule in a folder.
func (c *clone) submoduleName(ctx context.Context, dir string) string {
	out, _ := c.ask(ctx, "config", "-z", "--file=.gitmodules", "--get-regexp", `^submodule\..*\.path$`) // it may be missing
	for _, entry := range split(out) {
		if key, ok := strings.CutSuffix(entry, ".path\n"+dir); ok {
			return strings.TrimPrefix(key, "submodule.")
		}
	}
	return dir
}

func objectFormat(id string) string {
	if len(id) == 64 {
		return "sha256"
	}
	return "sha1"
}
