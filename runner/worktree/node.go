package worktree

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
)

// installers has the command that installs from each kind of lock file.
var installers = []struct{ lock, command string }{
	{"pnpm-lock.yaml", "pnpm install --frozen-lockfile --prefer-offline"},
	{"yarn.lock", "yarn install --frozen-lockfile"},
	{"bun.lock", "bun install --frozen-lockfile"},
	{"bun.lockb", "bun install --frozen-lockfile"},
	{"npm-shrinkwrap.json", "npm ci --prefer-offline --no-audit --no-fund"},
	{"package-lock.json", "npm ci --prefer-offline --no-audit --no-fund"},
}

const installWithoutLock = "npm install --prefer-offline --no-audit --no-fund --no-package-lock"

// nodeModules is the state of the tree's node_modules folders.
type nodeModules struct {
	// fits is the sum of the dependencies that they were supplied for, or "" if they were not.
	fits string
	// failed says why a project's install failed, by its folder.
	failed map[string]string
}

// supplyNodeModules copies each project's node_modules folders or, if they would bring the change along, installs.
func (t *Tree) supplyNodeModules(ctx context.Context, c runner.Command) {
	if t.node.fits != "" || runs(c, "go", "cargo") {
		return
	}
	t.node = nodeModules{nodeDependencies(t.Top, t.files), map[string]string{}}
	projects := t.nodeProjects()
	for _, dir := range slices.Sorted(maps.Keys(projects)) {
		if t.canCopyNodeModules(dir) && t.copyNodeModules(ctx, projects[dir]) == nil {
			continue
		}
		t.removeUntracked(projects[dir])
		if err := t.install(ctx, c, dir); err != nil {
			t.removeUntracked(projects[dir])
			t.node.failed[dir] = brief(err)
		}
	}
	if ctx.Err() != nil { // half of a copy must not pass for a whole one
		t.dropNodeModules()
	}
}

// canCopyNodeModules reports whether what the user installed for a project is what the commit would.
func (t *Tree) canCopyNodeModules(dir string) bool {
	own := func(name string) bool { return decidesInstall().MatchString(name) && t.nodeProjectOf(name) == dir }
	theirs := union(t.user.tracked.where(own), t.user.untracked.where(own)).where(func(name string) bool { return t.user.ignored.holding(name) == "" })
	ours := t.files.where(own)
	return nodeDependencies(t.Top, ours) == nodeDependencies(t.user.top, theirs) && !t.hasCopiedPackages(ours.named("package.json"))
}

// nodeProjects returns what the user has installed, by the folder of the project that it belongs to.
func (t *Tree) nodeProjects() map[string]files {
	projects := map[string]files{}
	for _, name := range t.user.untracked {
		before, _, installed := strings.Cut("/"+name+"/", "/node_modules/")
		if dir := path.Join(".", before); installed && exists(t.path(dir)) || path.Base(name) == ".pnp.cjs" {
			if project := t.nodeProjectOf(name); projects[project].holding(name) == "" && (installed || !t.files.has(name)) {
				projects[project] = append(projects[project], name)
			}
		}
	}
	return projects
}

// nodeProjectOf returns the nearest folder above a file that has a lock file or workspaces,
// or else the nearest with a manifest and a node_modules, or else the top.
func (t *Tree) nodeProjectOf(name string) string {
	name, _, _ = strings.Cut(name, "node_modules/")
	nearest := ""
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		if manifest := path.Join(dir, "package.json"); t.files.has(manifest) {
			if t.installer(dir) != installWithoutLock || readManifest(t.path(manifest))["workspaces"] != nil {
				return dir
			} else if nearest == "" && exists(t.user.path(path.Join(dir, "node_modules"))) {
				nearest = dir
			}
		}
		if dir == "." {
			return cmp.Or(nearest, ".")
		}
	}
}

// installer returns the command that installs a project. An ignored lock file only tells its package manager.
func (t *Tree) installer(dir string) string {
	for _, i := range installers {
		if t.files.has(path.Join(dir, i.lock)) {
			return i.command
		}
	}
	for _, i := range installers {
		if program, _, _ := strings.Cut(i.command, " "); program != "npm" && t.user.ignored.has(path.Join(dir, i.lock)) {
			return program + " install"
		}
	}
	return installWithoutLock
}

func (t *Tree) install(ctx context.Context, c runner.Command, dir string) error {
	if !t.files.has(path.Join(dir, "package.json")) {
		return nil
	}
	line := t.installer(dir)
	c = t.redirectCommand(c.With(strings.Fields(line)...), dir)
	if _, err := runner.Output(ctx, c); err != nil {
		return fmt.Errorf("%s failed: %w", line, err)
	}
	return nil
}

func (t *Tree) copyNodeModules(ctx context.Context, names files) error {
	for _, name := range names {
		if path.Base(name) == ".pnp.cjs" {
			return fmt.Errorf("%s is made by an install", name)
		}
		if exists(t.path(name)) { // the commit tracks it, or a setup has made it
			continue
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(t.path(name)), 0o777), t.copyFolder(ctx, name, copyFile)); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tree) removeUntracked(names files) {
	for _, name := range names {
		if len(t.files.where(func(file string) bool { return strings.HasPrefix(file+"/", name+"/") })) == 0 {
			_ = os.RemoveAll(t.path(name)) // an install copes with what is left
		}
	}
}

// dropNodeModules removes them, so that the next Adapt supplies them again.
func (t *Tree) dropNodeModules() {
	for _, names := range t.nodeProjects() {
		t.removeUntracked(names)
	}
	t.node = nodeModules{}
}

// doubtInstall doubts a failure if an install failed, and no setup has made up for it.
func (t *Tree) doubtInstall(*testdelta.Failure) string {
	for _, dir := range slices.Sorted(maps.Keys(t.node.failed)) {
		if isEmpty(t.path(path.Join(dir, "node_modules"))) {
			return "it needs other dependencies than the change, and " + t.node.failed[dir]
		}
	}
	return ""
}
