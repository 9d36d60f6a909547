package origin

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/git"
)

// maxAncestors is how many commits git is asked for. Past them, a history
// follows the parents that its runs name.
const maxAncestors = 500

// checkout is a git work tree. The zero value is none. Its methods leave out
// what git cannot tell, as in a shallow clone, since a history can do without.
type checkout struct {
	git.Repo        // at its top folder
	hasGit, shallow bool
	head, branch    string
	trunk           string // main or master, where git could not be asked
}

func openCheckout(ctx context.Context, dir string) (checkout, error) {
	top, gitDir := findGitDir(dir)
	if gitDir == "" {
		return checkout{}, nil
	}
	out, err := git.Repo(dir).Run(ctx, "rev-parse", "--show-toplevel", "--is-shallow-repository", "HEAD", "--symbolic-full-name", "HEAD")
	facts := strings.Split(out, "\n")
	switch {
	case err == nil && len(facts) == 4:
		branch, onBranch := strings.CutPrefix(facts[3], "refs/heads/")
		if !onBranch {
			branch = ""
		}
		return checkout{Repo: git.Repo(facts[0]), hasGit: true, shallow: facts[1] == "true", head: facts[2], branch: branch}, nil
	case len(facts) > 1: // no commit yet
		return checkout{}, nil
	case errors.Is(err, exec.ErrNotFound):
		err = nil
	}
	return readCheckout(top, gitDir), err
}

// describe fills in the whole id, the parents and the time of the run's commit.
// They are read from the commit itself, as git hides parents in a shallow clone.
func (c checkout) describe(ctx context.Context, run *testdelta.Info) {
	if !c.hasGit || run.Commit == "" {
		return
	}
	cmd := c.Command(ctx, "cat-file", "--batch")
	cmd.Stdin = strings.NewReader(run.Commit + "^{commit}\n")
	out, _ := git.Output(cmd)
	header, _, _ := strings.Cut(string(out), "\n\n")
	var parents []string
	for i, line := range strings.Split(header, "\n") {
		switch f := strings.Fields(line); {
		case i == 0 && (len(f) != 3 || f[1] != "commit"):
			return
		case i == 0:
			run.Commit = f[0]
		case strings.HasPrefix(line, "parent "):
			parents = append(parents, f[len(f)-1])
		case strings.HasPrefix(line, "committer "):
			run.Committed = unixTime(f[max(len(f)-2, 0)])
		}
	}
	run.Parents = parents
}

func unixTime(text string) time.Time {
	seconds, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return time.Time{}
	}
	return time.Unix(seconds, 0).UTC()
}

// chooseBase fills in the base branch, and returns the refs that stand for it.
func (c checkout) chooseBase(ctx context.Context, run *testdelta.Info, job job) []string {
	if run.Base = cmp.Or(run.Base, job.base); run.Base == "" && c.hasGit {
		return c.defaultBranch(ctx, run, job.inCI)
	}
	if run.Base == "" && isTrunk(run.Branch) && run.Request == "" {
		run.Base = run.Branch
	}
	run.Base = cmp.Or(run.Base, c.trunk)
	refs := c.refsOf(ctx, run.Base)
	if short, remote := strings.CutPrefix(run.Base, "origin/"); remote {
		run.Base = short
	}
	return refs
}

func isTrunk(branch string) bool { return branch == "main" || branch == "master" }

func (c checkout) defaultBranch(ctx context.Context, run *testdelta.Info, inCI bool) []string {
	const head = "refs/remotes/origin/HEAD"
	list := []string{"for-each-ref", "--format=%(refname) %(symref)", head}
	out, _ := c.Run(ctx, slices.Concat(list, refNames("main"), refNames("master"))...)
	refs := strings.Fields(out)
	if at := slices.Index(refs, head); at >= 0 && at+1 < len(refs) {
		if run.Base = strings.TrimPrefix(refs[at+1], "refs/remotes/origin/"); !isTrunk(run.Base) {
			return c.refsOf(ctx, run.Base)
		}
	}
	for _, name := range []string{cmp.Or(run.Base, "main"), "master"} {
		if found := among(refs, refNames(name)); len(found) > 0 || run.Branch == name && run.Request == "" {
			run.Base = name
			return found
		}
	}
	if only, _ := c.Run(ctx, "for-each-ref", "--count=2", "--format=%(refname)", "refs/heads"); !inCI && len(strings.Fields(only)) == 1 {
		run.Base = strings.TrimPrefix(only, "refs/heads/")
		return []string{only}
	}
	return nil
}

// refsOf returns the local and remote refs of a branch.
func (c checkout) refsOf(ctx context.Context, branch string) []string {
	if !c.hasGit || branch == "" {
		return nil
	}
	out, _ := c.Run(ctx, append([]string{"for-each-ref", "--format=%(refname)"}, refNames(branch)...)...)
	return among(strings.Fields(out), refNames(branch))
}

func refNames(branch string) []string {
	return []string{"refs/heads/" + branch, "refs/remotes/origin/" + branch, "refs/remotes/upstream/" + branch, "refs/remotes/" + branch}
}

func among(refs, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(refs, name) })
}

// locate finds where the run left the base branch, and the commits before that.
func (c checkout) locate(ctx context.Context, run *testdelta.Run, bases []string) {
	if run.Fork == "" && run.Branched && len(bases) > 0 {
		switch fork, _ := c.Run(ctx, append([]string{"merge-base", "--end-of-options", run.Commit}, bases...)...); {
		case fork != run.Commit:
			run.Fork = fork
		case run.Request == "":
			run.Branched = false
		case len(run.Parents) > 0:
			run.Fork = run.Parents[0]
		}
	}
	own := "" // the nearest commit before the run
	if run.Dirty {
		own = run.Commit
	} else if len(run.Parents) > 0 {
		own = run.Parents[0]
	}
	if run.Fork == "" && !run.Branched {
		run.Fork = own
	}
	if start := cmp.Or(run.Fork, own); start == "" {
		run.Ancestry.Complete = !run.Committed.IsZero() // the first commit
	} else if c.hasGit {
		c.listAncestors(ctx, run, start)
	}
}

func (c checkout) listAncestors(ctx context.Context, run *testdelta.Run, start string) {
	out, err := c.Run(ctx, "rev-list", "--first-parent", "--timestamp", "--max-count="+strconv.Itoa(maxAncestors),
		"--end-of-options", start, "--")
	if err != nil {
		return
	}
	var a testdelta.Ancestry
	for line := range strings.Lines(out) {
		stamp, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		if a.Commits = append(a.Commits, commit); commit == run.Fork {
			a.Made = unixTime(stamp)
		}
	}
	a.Complete = !c.shallow && len(a.Commits) < maxAncestors
	run.Ancestry = a
}
