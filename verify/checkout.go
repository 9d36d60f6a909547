package verify

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/losses"
	"github.com/testdelta/testdelta/runner/worktree"
)

// checkout is the user's work tree, and how it differs from the base.
type checkout struct {
	*worktree.Repo
	// other is the commit to verify, if that is not the work tree as it stands.
	other   string
	from    worktree.Base
	changed []string // from the top, with slashes
	own     written  // the user's own edits
	// losesTests is set if the change seems to delete tests or switch them off.
	losesTests bool
}

// openCheckout takes no file that fits one of the report globs for an edit.
func openCheckout(ctx context.Context, dir, commit, base string, reports []string) (*checkout, error) {
	repo, err := worktree.Open(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("verify: %w", err)
	}
	c := &checkout{Repo: repo}
	edits, err := c.edits(ctx)
	if err != nil {
		return nil, err
	}
	c.own = written{}
	byChecks := c.readWritten()
	for _, e := range edits {
		if e.Untracked && c.fits(reports, e.Name) {
			continue
		}
		// It may have been the user who saved it while the checks ran, so it still picks tests.
		if c.changed = append(c.changed, e.Name); !byChecks.has(e) {
			c.own[e.Name] = e.Modified
		}
	}
	target := *repo
	if commit != "" {
		if target.Head, err = c.git(ctx, "rev-parse", "--verify", "--end-of-options", commit+"^{commit}"); err != nil {
			return nil, fmt.Errorf("there is no commit %s: %w", commit, err)
		}
		if target.Head != c.Head || len(c.own) > 0 {
			c.other, c.changed = target.Head, nil
		}
	}
	if c.from, err = target.Base(ctx, base, len(c.own) > 0 && c.other == ""); err != nil {
		return nil, err
	}
	return c, c.listChanged(ctx, target.Head)
}

// listChanged adds the files that differ between the base and a commit. Where
// git has no base, as in a shallow clone, those are all of them.
func (c *checkout) listChanged(ctx context.Context, commit string) error {
	committed, err := c.names(ctx, "diff-tree", "-r", "-z", "--name-only", "--no-renames", cmp.Or(c.from.Commit, "none"), commit, "--")
	if err != nil {
		committed, err = c.names(ctx, "ls-tree", "-r", "-z", "--name-only", commit)
	}
	c.changed = append(c.changed, committed...)
	slices.Sort(c.changed)
	c.changed = slices.Compact(c.changed)
	c.losesTests = c.from.Commit != "" && slices.ContainsFunc(c.changed, losses.MayHoldTests) && losses.Find(ctx, c.Top, c.from.Commit, c.other).Any()
	return err
}

// fits reports whether a file fits one of some globs from the job's folder, or lies in a folder that does.
func (c *checkout) fits(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		glob = path.Join(c.Prefix, filepath.ToSlash(glob))
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(path.Join(glob, "**"), file)
	})
}

func (c *checkout) git(ctx context.Context, args ...string) (string, error) {
	return git.Repo(c.Top).Run(ctx, args...)
}

func (c *checkout) names(ctx context.Context, args ...string) ([]string, error) {
	out, err := c.git(ctx, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}
