package origin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	// hasRemote is set if it is a copy of another repository, and inCI if a CI job made it.
	hasRemote, inCI bool
	head, branch    string

	// These are for where git could not be asked.
	trunk string // main or master
	files gitFiles
}

var errReftable = errors.New("this repository keeps its refs in a reftable, which takes git 2.45 or later to read: " +
	"install that, or give --commit and --branch")

// openCheckout opens the work tree around a folder. One that git refuses is an
// error, since a wrong guess at a run's place would give it the wrong baseline.
func openCheckout(ctx context.Context, dir string, inCI bool) (checkout, error) {
	top, gitDir := findGitDir(dir)
	if gitDir == "" {
		return checkout{}, nil
	}
	files := openGitFiles(gitDir)
	c := checkout{Repo: git.Repo(top), hasRemote: files.hasRemote(), inCI: inCI, files: files}
	out, err := git.Repo(dir).Run(ctx, "rev-parse", "--show-toplevel", "--is-shallow-repository", "HEAD", "--symbolic-full-name", "HEAD")
	switch facts := strings.Split(out, "\n"); {
	case err == nil && len(facts) == 4:
		branch, onBranch := strings.CutPrefix(facts[3], "refs/heads/")
		c.Repo, c.hasGit, c.shallow, c.head, c.branch = git.Repo(facts[0]), true, facts[1] == "true", facts[2], unless(!onBranch, branch)
	case len(facts) > 1: // no commit yet
		return checkout{}, nil
	case files.reftable() && (errors.Is(err, exec.ErrNotFound) || strings.Contains(fmt.Sprint(err), "refstorage")):
		return checkout{}, errReftable
	case errors.Is(err, exec.ErrNotFound):
		c.head, c.branch = files.head()
		c.trunk = files.trunk()
	default:
		return checkout{}, fmt.Errorf("cannot tell which commit %s holds: %w", top, cmp.Or(err, errors.New("git gave no answer")))
	}
	return c, nil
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

// locate lists the commits before a run, from its fork if it has one.
func (c checkout) locate(ctx context.Context, run *testdelta.Run) {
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

// resolve returns the whole id of a commit, if git has it.
func (c checkout) resolve(ctx context.Context, id string) string {
	if !c.hasGit || id == "" {
		return ""
	}
	commit, _ := c.Run(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", id+"^{commit}")
	return commit
}

// addPrevious tells a run of the base branch where its push began, which a shallow clone lacks.
func (c checkout) addPrevious(ctx context.Context, run *testdelta.Run, j job) {
	if strings.Trim(j.previous, "0") == "" || !isCommit(run.Commit, j.commit) || isCommit(run.Commit, j.previous) || run.Branched {
		return
	}
	a := &run.Ancestry
	if at := slices.IndexFunc(a.Commits, func(commit string) bool { return isCommit(commit, j.previous) }); at >= 0 {
		a.BeforePush = a.Commits[at]
		return
	}
	if a.BeforePush = j.previous; c.resolve(ctx, j.previous) != "" { // the push merged it in, or dropped it
		shared, _ := c.Run(ctx, "merge-base", "--end-of-options", run.Commit, j.previous)
		a.BeforePush = unless(shared == run.Commit, cmp.Or(shared, j.previous))
	}
	if a.Complete || j.forced {
		return
	}
	if len(a.Commits) == 0 && run.Fork != "" && !isCommit(run.Fork, j.previous) {
		a.Commits = []string{run.Fork}
	}
	a.Commits = append(a.Commits, j.previous)
}
