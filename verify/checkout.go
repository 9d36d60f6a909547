package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/internal/git"
)

// checkout is the user's work tree, and how it differs from the base.
type checkout struct {
	top, gitDir string
	prefix      string // of the job's folder, from top, with slashes
	head        string

	// baseCommit is empty if there is none; why says how it was chosen, or why not.
	baseCommit, why string
	changed         []string // from top, with slashes
}

func openCheckout(ctx context.Context, dir, base string) (*checkout, error) {
	out, err := git.Repo(dir).Run(ctx, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir", "--show-prefix", "HEAD")
	facts := strings.Split(out, "\n")
	if err != nil || len(facts) != 4 {
		return nil, fmt.Errorf("verify needs a git work tree with a commit: %w", cmp.Or(err, errors.New("this is none")))
	}
	c := &checkout{top: filepath.Clean(facts[0]), gitDir: facts[1], prefix: strings.TrimSuffix(facts[2], "/"), head: facts[3]}
	edits, err := c.names(ctx, "status", "--porcelain", "--no-renames", "--untracked-files=all", "-z")
	if err != nil {
		return nil, err
	}
	for _, line := range edits {
		c.changed = append(c.changed, line[len("XY "):])
	}
	if err := c.chooseBase(ctx, base, len(edits) > 0); err != nil {
		return nil, err
	}
	list := []string{"diff-tree", "-r", "-z", "--name-only", "--no-renames", c.baseCommit, c.head}
	if c.baseCommit == "" {
		list = []string{"ls-tree", "-r", "-z", "--name-only", c.head}
	}
	committed, err := c.names(ctx, list...)
	c.changed = append(c.changed, committed...)
	slices.Sort(c.changed)
	c.changed = slices.Compact(c.changed)
	return c, err
}

func (c *checkout) git(ctx context.Context, args ...string) (string, error) {
	return git.Repo(c.top).Run(ctx, args...)
}

func (c *checkout) names(ctx context.Context, args ...string) ([]string, error) {
	out, err := c.git(ctx, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

// chooseBase takes the merge base with a ref or, if that is a clean HEAD, its parent.
func (c *checkout) chooseBase(ctx context.Context, ref string, dirty bool) (err error) {
	if ref == "" {
		err = c.forkOfBaseBranch(ctx)
	} else if c.baseCommit, err = c.git(ctx, "merge-base", "--end-of-options", c.head, ref); err != nil {
		err = fmt.Errorf("HEAD has no merge base with %s; in a shallow clone, fetch more: %w", ref, err)
	} else {
		c.why = "the merge base with " + ref
	}
	if err != nil || c.baseCommit != c.head {
		return err
	}
	if c.why = "HEAD, which this work tree changes"; !dirty {
		c.why = "the parent commit"
		if c.baseCommit, _ = c.git(ctx, "rev-parse", "--verify", "--quiet", c.head+"^"); c.baseCommit == "" {
			c.why = "git has no commit before this one; in a shallow clone, fetch more"
		}
	}
	return nil
}

func (c *checkout) forkOfBaseBranch(ctx context.Context) error {
	run := &testdelta.Run{Info: testdelta.Info{Commit: c.head}}
	if err := (origin.Detector{Dir: c.top}).Fill(ctx, run); err != nil {
		return err
	}
	if !run.Branched { // what has not been pushed is the change
		pushed, _ := c.git(ctx, "merge-base", c.head, "refs/remotes/origin/"+run.Base)
		c.baseCommit, c.why = cmp.Or(pushed, c.head), "the merge base with origin/"+run.Base
		return nil
	}
	if _, err := c.git(ctx, "cat-file", "-e", run.Fork+"^{commit}"); err != nil {
		return errors.New("cannot tell where this change left the base branch: name it with --base; in a shallow clone, fetch more")
	}
	c.baseCommit, c.why = run.Fork, "the commit where this change left "+run.Base
	return nil
}
