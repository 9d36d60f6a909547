package run

import (
	"cmp"
	"context"
	"path"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/losses"
	"github.com/testdelta/testdelta/rerun"
	"github.com/testdelta/testdelta/runner/worktree"
)

// chooseBase fills in the base commit or, if there is none, why. Failures that come and go need none.
func (j *Job) chooseBase(ctx context.Context, s *rerun.Session, c gate.Comparison) {
	var err error
	base := s.Base
	if base.Repo, err = worktree.Open(ctx, s.Command.Dir); err != nil {
		base.Why = err.Error()
		return
	}
	run, baseline := c.Run, c.Past.Baseline()
	if baseline == nil {
		baseline = new(testdelta.PastRun)
	}
	switch {
	case j.Base == "" && run.Branched && run.Fork != "":
		base.Base = worktree.Base{Commit: run.Fork, Why: "the commit where this change left " + run.Base}
	case j.Base == "" && baseline.Commit != "" && (run.OnBase() || run.Branched):
		// On the base branch, a commit with no run may have brought the failure, and nobody has been told.
		base.Base = worktree.Base{Commit: baseline.Commit, Why: c.Past.Origin().Why}
	case j.Base == "" && run.OnBase() && run.Ancestry.BeforePush != "":
		// Any commit of the push may have brought the failure.
		base.Base = worktree.Base{Commit: run.Ancestry.BeforePush, Why: "the commit before this push"}
	default:
		base.Base, err = base.Repo.Base(ctx, j.Base, run.Dirty && isEdited(ctx, base.Repo, s.Began))
		if err != nil && j.Base == "" && run.OnBase() && run.Fork != "" { // only the flags say that it is on the base branch
			base.Base = worktree.Base{Commit: run.Fork, Why: "the parent commit"}
		} else if err != nil {
			base.Base = worktree.Base{Why: err.Error()}
		}
	}
}

// isEdited reports whether the work tree has edits other than what tests leave behind. If those
// made a clean HEAD look edited, it would be its own base, and a second run would turn red into green.
func isEdited(ctx context.Context, repo *worktree.Repo, began time.Time) bool {
	edits, _ := repo.Edits(ctx) // with none, the base is the earlier commit, which excuses less
	// A folder in which the tests made a file may have such files from earlier runs.
	filled := map[[2]string]bool{}
	kind := func(e worktree.Edit) [2]string { return [2]string{path.Dir(e.Name), path.Ext(e.Name)} }
	for _, e := range edits {
		if e.Untracked && !e.Modified.Before(began) {
			filled[kind(e)] = true
		}
	}
	return slices.ContainsFunc(edits, func(e worktree.Edit) bool {
		leftOver := e.Ignored || e.Untracked && (filled[kind(e)] || path.Ext(e.Name) == ".pyc")
		return !leftOver && e.Modified.Before(began)
	})
}

// mayLoseMany reports whether a change that has no baseline seems to take out enough tests for the
// default rule on vanished tests. Finding out costs a whole run at the base, so a few are not worth it.
func (j *Job) mayLoseMany(ctx context.Context, dir string, c gate.Comparison) bool {
	since := cmp.Or(c.Run.Ancestry.BeforePush, c.Run.Fork)
	if j.Base != "" {
		since, _ = git.Repo(dir).Run(ctx, "merge-base", "--end-of-options", "HEAD", j.Base) // a red run reports a wrong one
	}
	if c.Past.Baseline() != nil || !c.Run.Whole() || since == "" {
		return false
	}
	signs, ran := losses.Find(ctx, dir, since, ""), c.Run.Counts().Ran()
	lost := signs.Deleted
	if signs.Skips {
		lost += len(c.Run.Results) - ran
	}
	return signs.Hides || lost > 2 && 50*lost > ran
}
