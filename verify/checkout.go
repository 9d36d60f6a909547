package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/lazy"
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
		if e.untracked && c.fits(reports, e.name) {
			continue
		}
		// It may have been the user who saved it while the checks ran, so it still picks tests.
		if c.changed = append(c.changed, e.name); !byChecks.has(e) {
			c.own[e.name] = e.modified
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
	if c.changed = slices.Compact(c.changed); c.from.Commit != "" && slices.ContainsFunc(c.changed, mayHoldTests().MatchString) {
		// If git cannot tell, the base is not asked.
		diff, _ := c.git(ctx, slices.DeleteFunc([]string{"diff", "-U0", "--no-ext-diff", "--no-color", "-M", c.from.Commit, c.other}, func(s string) bool { return s == "" })...)
		c.losesTests = losesTests(diff)
	}
	return err
}

var (
	mayHoldTests = lazy.Regexp(`(?i)test|spec|\.rs$`)
	declaresTest = lazy.Regexp(`^-\s*(func (Test|Example|Fuzz)\w*|(async )?def test\w*|class Test\w*|@\w*Test\b|#\[\w*(::)?test\b|\[(Fact|Theory|Test)\b|(it|test|specify|scenario|t\.Run)\b[ (.].{0,40})`)
	switchesOff  = lazy.Regexp(`^\+.*(?i:\bskip|@Disabled|@Ignore|#\[ignore|\bx(it|describe|test)\b|\.(only|todo|fixme)\b|go:build|\bpending\b)`)
)

// losesTests reports whether a diff takes out a line that declares a test, or adds one that may skip some.
// An edited line is both taken out and added.
func losesTests(diff string) bool {
	declared, inTests := map[string]int{}, false
	for line := range strings.Lines(diff) {
		switch {
		case strings.HasPrefix(line, "diff --git "):
			inTests = mayHoldTests().MatchString(strings.TrimSpace(line))
		case !inTests:
		case switchesOff().MatchString(line):
			return true
		case line[0] == '-' || line[0] == '+':
			if m := declaresTest().FindStringSubmatch("-" + line[1:]); m != nil && line[0] == '-' {
				declared[m[1]]--
			} else if m != nil {
				declared[m[1]]++
			}
		}
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(declared)), func(n int) bool { return n < 0 })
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
