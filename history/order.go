package history

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/testdelta/testdelta/history/internal/archive"
)

// sortByCommit takes runs, newest first, and puts them in the order of their commits, so that
// an old commit that was run again does not pass for the latest. A commit's date may be
// wrong, so a commit always comes after its parent.
func (h *History) sortByCommit(ctx context.Context, x archive.Index) error {
	var (
		commits  = map[string]*datedCommit{}
		commitOf = make(map[archive.Name]*datedCommit, len(x))
		latest   time.Time // of the commits that were recorded so far
	)
	for stored, err := range h.archive.Scan(ctx, x.Reversed(), nil) {
		if err != nil {
			return err
		}
		e := stored.Entry
		c := commits[e.Commit()]
		if c == nil {
			c = &datedCommit{made: stored.When(), firstRun: e.Time()}
			if stored.CommittedAhead {
				c.made = latest
			}
		}
		if stored.Commit != "" {
			commits[e.Commit()] = c
		}
		if e.Parent() != archive.NoCommit {
			c.parent = e.Parent()
		}
		if commitOf[e.Name] = c; c.made.After(latest) {
			latest = c.made
		}
	}
	for _, e := range slices.Backward(x) {
		commitOf[e.Name].followParent(commits)
	}
	slices.SortStableFunc(x, func(a, b archive.Entry) int {
		p, q := commitOf[a.Name], commitOf[b.Name]
		return cmp.Or(q.made.Compare(p.made), q.firstRun.Compare(p.firstRun))
	})
	return nil
}

// datedCommit is a commit that has runs, or a run that has no commit.
type datedCommit struct {
	made, firstRun time.Time
	parent         string // its tag, until followParent is called
}

// followParent moves the date of a commit, and of its ancestors, to after the parent's.
func (c *datedCommit) followParent(commits map[string]*datedCommit) {
	parent := commits[c.parent]
	if c.parent = ""; parent == nil {
		return
	}
	if parent.followParent(commits); !c.made.After(parent.made) {
		c.made = parent.made.Add(time.Nanosecond)
	}
}
