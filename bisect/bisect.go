// Package bisect finds the commit at which a test began to fail, or to be flaky.
// It runs the test in a temporary work tree, and weighs each result by how often
// the test fails by chance. [Search] is that weighing alone.
package bisect

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/internal/realpath"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/judge"
	"github.com/testdelta/testdelta/run"
	"github.com/testdelta/testdelta/runner/worktree"
)

// Job says what to look for. Close it after the last use.
type Job struct {
	// Job has the history, which gives the default range and the test's flake rate.
	judge.Job
	// Tests has the test command. The default is go test, in a Go module.
	run.Tests
	// Test is a test's suite, a space and its name, or any part of that which matches one test.
	Test string
	// Good is a commit from before the failure, and Bad one that has it. The defaults
	// are the runs of the history between which it began, or else HEAD for Bad.
	Good, Bad string
	// Budget limits the time for all runs. Zero means an hour.
	Budget time.Duration
	// Log, if set, is told of each run.
	Log func(string)
}

// maxRuns ends a search that the budget has not.
const maxRuns = 500

// Find looks for the culprit. The user's checkout is not touched. If ctx ends, so do the test's processes.
func (j *Job) Find(ctx context.Context) (_ *testdelta.Culprit, err error) {
	tests := j.Tests
	if tests.Command.Dir, err = realpath.Of(tests.Command.Dir); err != nil {
		return nil, err
	}
	if tests.Command, err = orGoTest(tests.Command); err != nil {
		return nil, err
	}
	repo, err := worktree.Open(ctx, tests.Command.Dir)
	if err != nil {
		return nil, err
	}
	known, err := j.fromHistory(ctx)
	if err != nil {
		return nil, err
	}
	commits, err := listCommits(ctx, repo, cmp.Or(j.Good, known.good), cmp.Or(j.Bad, known.bad, "HEAD"))
	if err != nil && j.Good != "" && known.bad != "" { // the history's failure began before that commit
		commits, err = listCommits(ctx, repo, j.Good, "HEAD")
	}
	if err != nil {
		return nil, err
	}
	t := &trial{Job: j, tests: tests, runner: tests.Runner(j.Loader), commits: commits, failure: known.failure}
	if t.tree, err = repo.Checkout(ctx, commits[len(commits)-1].ID); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, t.tree.Remove()) }()
	limited, cancel := context.WithTimeoutCause(ctx, cmp.Or(j.Budget, time.Hour), errOutOfTime)
	defer cancel()
	t.search = NewSearch(len(commits)-1, known.flakeRate)
	err = t.runFirst(limited, cmp.Or(known.name, j.Test))
	for at, ok := t.search.Next(); ok && err == nil && t.runs < maxRuns; at, ok = t.search.Next() {
		err = t.runAt(limited, at)
	}
	if err != nil && (!errors.Is(err, errOutOfTime) || t.first == nil) {
		return nil, err
	}
	c := t.answer(err != nil)
	c.Owners = j.OwnersOf(ctx, &testdelta.Result{ID: t.test.ID, File: t.test.File, Ownerless: t.test.Ownerless})
	c.Forge = origin.Detector{Dir: repo.Top}.Forge(ctx)
	return c, nil
}

var errOutOfTime = errors.New("the budget ran out")

// answer sums up the search.
func (t *trial) answer(outOfTime bool) *testdelta.Culprit {
	chances, bad := t.search.Chances(), len(t.commits)-1
	best := slices.Index(chances, slices.Max(chances))
	c := &testdelta.Culprit{ID: t.test.ID, Runs: t.runs, Confidence: chances[best], Rate: t.search.Rate()}
	for i := range t.commits {
		if t.commits[i].Chance = chances[i]; i > 0 && chances[i] >= 0.01 {
			c.Suspects = append(c.Suspects, t.commits[i])
		}
	}
	slices.SortStableFunc(c.Suspects, func(a, b testdelta.Suspect) int { return cmp.Compare(b.Chance, a.Chance) })
	switch {
	case t.failure == nil:
		c.Why, c.Suspects, c.Confidence = "the test never failed, not even at "+words.Commit(t.commits[bad].ID), nil, 0
	case chances[best] < sure && outOfTime:
		c.Why = "the budget ran out"
	case chances[best] < sure && t.runs >= maxRuns:
		c.Why = "that is the most runs that a search takes"
	case chances[best] < sure:
		c.Why = "the test cannot be run at the commits that would tell"
	case best == 0:
		c.Why, c.Suspects = "the test fails at "+words.Commit(t.commits[0].ID)+" too: give an older --good", nil
	case best > bad:
		c.Why, c.Flake, c.Suspects = "a flake, no culprit", true, nil
	default:
		c.Commit, c.Suspects = t.commits[best].ID, c.Suspects[:1]
	}
	return c
}
