package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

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
	own             written  // the user's own edits
}

// openCheckout takes no file that fits one of the report globs for an edit.
func openCheckout(ctx context.Context, dir, base string, reports []string) (*checkout, error) {
	out, err := git.Repo(dir).Run(ctx, "rev-parse", "--path-format=absolute",
		"--show-toplevel", "--git-common-dir", "--show-prefix", "HEAD")
	facts := strings.Split(out, "\n")
	if err != nil || len(facts) != 4 {
		return nil, fmt.Errorf("verify needs a git work tree with a commit: %w", cmp.Or(err, errors.New("this is none")))
	}
	c := &checkout{top: filepath.Clean(facts[0]), gitDir: facts[1], prefix: strings.TrimSuffix(facts[2], "/"), head: facts[3]}
	edits, err := c.edits(ctx)
	if err != nil {
		return nil, err
	}
	c.own = written{}
	byChecks := c.readWritten()
	for _, e := range edits {
		if e.untracked && c.fits(reports, e.name) {
			continue
		}
		// It may have been the user who saved it while the checks ran, so it still picks tests.
		if c.changed = append(c.changed, e.name); !byChecks.has(e) {
			c.own[e.name] = e.modified
		}
	}
	if err := c.chooseBase(ctx, base, len(c.own) > 0); err != nil {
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

// fits reports whether a file fits one of some globs from the job's folder, or lies in a folder that does.
func (c *checkout) fits(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = path.Join(c.prefix, filepath.ToSlash(glob))
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(path.Join(glob, "**"), file)
	})
}

// renames returns what rewrites the paths, from a folder, of the files that moved since the base.
func (c *checkout) renames(ctx context.Context, dir string) (*strings.Replacer, error) {
	within := strings.TrimPrefix(path.Clean(dir)+"/", "./")
	moves, err := c.names(ctx, "diff-index", "-M", "--diff-filter=R", "--name-status", "-z", "--relative="+within, c.baseCommit)
	var pairs []string
	for move := range slices.Chunk(moves, 3) {
		pairs = append(pairs, move[1:]...)
	}
	return strings.NewReplacer(pairs...), err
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
