// Package worktree finds the commit that a change is measured against, and checks
// out any commit in a temporary folder, where commands see none of the changed code.
package worktree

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

// Repo is the user's checkout. Nothing here writes to it.
type Repo struct {
	// Top is its top folder, and GitDir the git directory that its work trees share.
	Top, GitDir string
	// Prefix leads from Top to the folder that was opened, with slashes.
	Prefix string
	// Head is the commit that is checked out.
	Head string
}

// Open returns the checkout around a folder.
func Open(ctx context.Context, dir string) (*Repo, error) {
	out, err := git.Repo(dir).Run(ctx, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir", "--show-prefix", "HEAD")
	facts := strings.Split(out, "\n")
	if err != nil || len(facts) != 4 {
		return nil, fmt.Errorf("there is no git work tree with a commit: %w", cmp.Or(err, errors.New("this is none")))
	}
	return &Repo{Top: filepath.Clean(facts[0]), GitDir: facts[1], Prefix: strings.TrimSuffix(facts[2], "/"), Head: facts[3]}, nil
}

func (r *Repo) git(ctx context.Context, args ...string) (string, error) {
	return git.Repo(r.Top).Run(ctx, args...)
}

// Base is the commit that a change is measured against.
type Base struct {
	// Commit is empty if there is none.
	Commit string
	// Why says how it was chosen, or why there is none.
	Why string
}

// Base returns the merge base with a ref, which by default is the base branch. If
// that is Head itself and the work tree has no edits, it returns Head's parent.
func (r *Repo) Base(ctx context.Context, ref string, edited bool) (b Base, err error) {
	if ref == "" {
		b, err = r.forkOfBaseBranch(ctx)
	} else if b.Commit, err = r.git(ctx, "merge-base", "--end-of-options", r.Head, ref); err != nil {
		err = fmt.Errorf("HEAD has no merge base with %s; in a shallow clone, fetch more: %w", ref, err)
	} else {
		b.Why = "the merge base with " + ref
	}
	switch {
	case err != nil || b.Commit != r.Head:
		return b, err
	case edited:
		return Base{r.Head, "HEAD, which this work tree changes"}, nil
	}
	commit, _ := r.git(ctx, "cat-file", "commit", r.Head) // which has its parents even in a shallow clone
	header, _, _ := strings.Cut(commit, "\n\n")
	if _, rest, ok := strings.Cut(header, "\nparent "); ok {
		parent, _, _ := strings.Cut(rest, "\n")
		return Base{parent, "the parent commit"}, nil
	}
	return Base{Why: "git has no commit before this one"}, nil
}

func (r *Repo) forkOfBaseBranch(ctx context.Context) (Base, error) {
	run := &testdelta.Run{Info: testdelta.Info{Commit: r.Head}}
	if err := (origin.Detector{Dir: r.Top}).Fill(ctx, run); err != nil {
		return Base{}, err
	}
	if !run.Branched { // what has not been pushed is the change
		remotes, _ := r.git(ctx, "for-each-ref", "--format=%(refname)", "refs/remotes/*/"+run.Base)
		refs := strings.Fields(remotes)
		if own := "refs/remotes/origin/" + run.Base; slices.Contains(refs, own) {
			refs = []string{own}
		}
		pushed, _ := r.git(ctx, append([]string{"merge-base", r.Head}, refs...)...)
		return Base{cmp.Or(pushed, r.Head), "the last commit of " + run.Base + " that was pushed"}, nil
	}
	if run.Fork == "" {
		return Base{}, errors.New("cannot tell where this change left the base branch: name it with --base; in a shallow clone, fetch more")
	}
	return Base{run.Fork, "the commit where this change left " + run.Base}, nil
}
