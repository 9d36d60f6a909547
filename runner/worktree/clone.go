package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/runner"
)

// clone is a repository that reads the objects of one of the user's, and writes only to itself.
type clone struct {
	dir string
	// from is the user's work tree or, for a submodule that is not checked out, its git directory.
	from string
	// remotes are where to fetch from, the likeliest first.
	remotes []string
	// env is set for the commands that fetch.
	env        []string
	submodules []string // the folders that are filled
}

// sharedFiles are the files of a git directory that decide what a checkout holds.
var sharedFiles = []string{"shallow", "info/attributes", "info/exclude", "info/sparse-checkout"}

// newClone makes a repository with the objects, refs and settings of another, and no files yet.
func newClone(ctx context.Context, dir, from string) (*clone, error) {
	ask := []string{"rev-parse", "--show-object-format", "--path-format=absolute", "--git-path", "objects"}
	for _, name := range sharedFiles {
		ask = append(ask, "--git-path", name)
	}
	out, err := existing(from).Run(ctx, ask...)
	facts := strings.Split(out, "\n")
	if err != nil || len(facts) != 2+len(sharedFiles) {
		return nil, cmp.Or(err, fmt.Errorf("cannot find the git directory of %q", from))
	}
	refs, err := existing(from).Run(ctx, "for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/tags", "refs/remotes", "refs/replace")
	if err != nil {
		return nil, err
	}
	c := &clone{dir: dir, from: from}
	err = cmp.Or(c.init(ctx, facts[0]), c.write("objects/info/alternates", facts[1]+"\n"))
	if err == nil && refs != "" {
		err = c.write("packed-refs", refs+"\n")
	}
	for i, name := range sharedFiles {
		if text := read(facts[2+i]); text != "" && err == nil {
			err = c.write(name, text)
		}
	}
	if err != nil {
		return nil, err
	}
	return c, c.copySettings(ctx, from, settingsOfClone)
}

func (c *clone) init(ctx context.Context, objectFormat string) error {
	cmd := git.Repo("").Command(ctx, "init", "--quiet", "--template=", "--initial-branch=testdelta", "--object-format="+objectFormat, c.dir)
	cmd.Env = append(cmd.Env, "GIT_DEFAULT_REF_FORMAT=files")
	_, err := git.Output(cmd)
	return err
}

// existing is one of the user's repositories: a work tree, or a git directory whose work tree may be gone.
type existing string

func (e existing) Run(ctx context.Context, args ...string) (string, error) {
	if !exists(filepath.Join(string(e), ".git")) {
		args = append([]string{"--git-dir=.", "--work-tree=."}, args...)
	}
	return git.Repo(e).Run(ctx, args...)
}

func (c *clone) gitPath(name string) string {
	return filepath.Join(c.dir, ".git", filepath.FromSlash(name))
}

func (c *clone) write(name, text string) error { return write(c.gitPath(name), text) }

// ask runs a quick git command.
func (c *clone) ask(ctx context.Context, args ...string) (string, error) {
	return git.Repo(c.dir).Run(ctx, args...)
}

// work runs a git command that may take long, so that all its processes end with ctx or with this process.
func (c *clone) work(ctx context.Context, args ...string) error {
	return c.workWith(ctx, "GIT_LFS_SKIP_SMUDGE=1", args...) // see fillLFS
}

func (c *clone) workWith(ctx context.Context, variable string, args ...string) error {
	_, err := runner.Output(ctx, runner.Command{
		Dir:  c.dir,
		Argv: append([]string{"git", "-c", "core.hooksPath=" + c.gitPath("no-hooks")}, args...),
		Env:  append([]string{"LC_ALL=C", "GIT_TERMINAL_PROMPT=0", variable}, c.env...),
	})
	return err
}

// checkOut checks out a commit, and leaves its submodules empty.
func (c *clone) checkOut(ctx context.Context, commit string) error {
	for _, dir := range c.submodules {
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
	}
	c.submodules = nil
	id, err := c.resolve(ctx, commit)
	if err != nil {
		return err
	}
	if err := c.work(ctx, "checkout", "--quiet", "--force", "--no-recurse-submodules", "--detach", id, "--"); err != nil {
		return fmt.Errorf("checking out %s: %w", words.Commit(commit), err)
	}
	return nil
}

// resolve returns a commit's id, after fetching the commit if the user's repository lacks it.
func (c *clone) resolve(ctx context.Context, commit string) (string, error) {
	find := func() (string, error) {
		return c.ask(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", commit+"^{commit}")
	}
	if id, err := find(); err == nil {
		return id, nil
	}
	var first error
	for _, remote := range c.remotes {
		err := c.work(ctx, "fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", "--end-of-options", remote, commit)
		if err == nil {
			return find()
		}
		first = cmp.Or(first, err)
	}
	return "", fmt.Errorf("this clone lacks the commit %s, and cannot fetch it: %w", words.Commit(commit), cmp.Or(first, errors.New("there is no remote")))
}

// fillLFS gives the files of Git LFS their content, but for those that are only pointers
// in the user's checkout too. Git LFS looks among the user's objects before it downloads.
func (c *clone) fillLFS(ctx context.Context) error {
	out, err := c.ask(ctx, "ls-files", "-z", ":(attr:filter=lfs)")
	var wanted, gone []string
	usesLFS, hasPointers := false, false
	for _, name := range split(out) {
		switch theirs := filepath.Join(c.from, name); {
		case !isLFSPointer(filepath.Join(c.dir, name)):
		case !exists(theirs):
			gone = append(gone, name)
		case isLFSPointer(theirs):
			hasPointers = true
		default:
			wanted, usesLFS = append(wanted, name), true
		}
	}
	if usesLFS || !hasPointers {
		wanted = slices.Concat(wanted, gone)
	}
	if err != nil || len(wanted) == 0 {
		return err
	}
	for _, name := range wanted {
		err = cmp.Or(err, os.Remove(filepath.Join(c.dir, name))) // or git would find it up to date
	}
	if err = cmp.Or(err, c.write("lfs-files", strings.Join(wanted, "\x00"))); err != nil {
		return err
	}
	return c.workWith(ctx, "GIT_LFS_SKIP_SMUDGE=0", "-c", "filter.lfs.process=git-lfs filter-process", "-c", "filter.lfs.required=true",
		"--literal-pathspecs", "checkout", "--quiet", "--pathspec-file-nul", "--pathspec-from-file="+c.gitPath("lfs-files"))
}

func isLFSPointer(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Size() < 1024 && strings.HasPrefix(read(path), "version https://git-lfs.github.com/spec/")
}
