package baseline

import (
	"cmp"
	"fmt"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/words"
)

// Untested returns the commits of the base branch that lie between a baseline and the change.
func (c *Choice) Untested(baseline *testdelta.Info) []string {
	commits := c.knownCommits()
	if behind, ancestor := c.behind[archive.CommitTag(baseline.Commit)]; ancestor {
		return commits[:min(behind, len(commits))]
	}
	if baseline.Commit == "" || c.run.Fork == "" {
		return nil
	}
	return commits // it was chosen by time, as none of them has a run
}

// Why says how the baseline stands to the run.
func (c *Choice) Why(baseline *testdelta.Info) string {
	base := cmp.Or(c.run.Base, "the base branch")
	behind, ancestor := c.behind[archive.LongTag(baseline.Commit)]
	switch {
	case baseline.Imported:
		return "the latest imported run"
	case !ancestor && c.run.Commit == "":
		return "the latest earlier run"
	case !ancestor:
		return fmt.Sprintf("the latest run of %s from before this commit, as git cannot tell its ancestry here", base)
	case c.run.Branched && behind == 0:
		return "the commit where this change left " + base
	case c.run.Branched:
		return fmt.Sprintf("%s before the one where this change left %s, and the nearest with a run", words.Count(behind, "commit"), base)
	case c.run.Dirty && behind == 0:
		return "the commit that this work tree changes"
	case behind == 0:
		return "the parent commit"
	case !c.run.Dirty:
		behind++
	}
	return fmt.Sprintf("%s back, and the nearest with a run", words.Count(behind, "commit"))
}
