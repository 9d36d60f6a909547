// Package baseline chooses the earlier runs that a run is judged against, from the
// names and headers of their files.
package baseline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/words"
)

// Choice is the earlier runs that bear on one run. Each list is nearest first.
type Choice struct {
	// Runs are the candidates for its baseline.
	Runs archive.Index
	// Own are its earlier attempts, and the earlier runs of its commit or branch.
	Own archive.Index
	// Others are the runs of other branches. See [Choice.Unrelated].
	Others archive.Index
	// Pruned is set if the true baseline may have been pruned, so that there are no candidates.
	Pruned bool

	run *testdelta.Run
	// behind is how many commits each ancestor with a run lies before the first candidate commit.
	behind map[string]int

	id, commit, request string // the run's tags, or empty where it has none
}

// Choose chooses among the entries of a run's environment. The run has the given id.
func Choose(ctx context.Context, a *archive.Archive, x archive.Index, run *testdelta.Run, id string) (*Choice, error) {
	c := &Choice{run: run, behind: map[string]int{}}
	if run.Branched && run.Fork == "" {
		placed := *run
		fork, err := findFork(ctx, a, x, run)
		if err != nil {
			return nil, err
		}
		placed.Fork, placed.Ancestry, c.run = fork, testdelta.Ancestry{}, &placed
	}
	c.listCandidates(x, id)
	c.Own, c.Others = c.ownRuns(x), c.otherBranches(x)
	var err error
	if c.Pruned, err = c.prunedAway(ctx, a, x); c.Pruned {
		c.Runs = nil
	}
	return c, err
}

func (c *Choice) listCandidates(x archive.Index, id string) {
	run := c.run
	if id != "" {
		c.id = archive.LongTag(id)
	}
	if run.Commit != "" && !run.Dirty {
		c.commit = archive.LongTag(run.Commit)
	}
	if run.Request != "" {
		c.request = archive.LineTag(&run.Info)
	}
	if !c.followAncestry(x) {
		c.followTime(x)
	}
	for _, e := range slices.Backward(x) {
		if e.Kind() == archive.Imported && c.eligible(e) && (!run.Imported || e.Time().Before(run.Recorded)) {
			c.Runs = append(c.Runs, e)
		}
	}
}

func (c *Choice) eligible(n archive.Entry) bool {
	return n.Kind() != archive.Dirty && n.Run() != c.id && n.Commit() != c.commit && n.Line() != c.request
}

// followAncestry walks the commits that git knows, and from there the parents
// that parts name. It reports whether it is sure to have met every ancestor.
func (c *Choice) followAncestry(x archive.Index) (complete bool) {
	run, commits := c.run, c.run.Ancestry.Commits
	switch {
	case len(commits) > 0:
	case run.Fork != "":
		commits = []string{run.Fork}
	case run.Branched:
		return false
	case run.Dirty && run.Commit != "":
		commits = []string{run.Commit}
	case len(run.Parents) > 0:
		commits = run.Parents[:1]
	default:
		return run.Ancestry.Complete
	}
	latest := make(map[string]int, len(x)) // of each commit, as a position in x plus one
	earlier := make([]int, len(x))         // the same commit's run before each
	for i, e := range x {
		earlier[i], latest[e.Commit()] = latest[e.Commit()], i+1
	}
	for i, tag := 0, ""; i < len(commits) || tag != archive.NoCommit && !run.Ancestry.Complete; i++ {
		if i < len(commits) {
			tag = archive.LongTag(commits[i])
		}
		parent := archive.NoCommit
		for at := latest[tag]; at > 0; at = earlier[at-1] {
			e := x[at-1]
			if parent == archive.NoCommit {
				parent = e.Parent()
			}
			if c.eligible(e) && e.Kind() != archive.Imported {
				c.Runs, c.behind[tag] = append(c.Runs, e), i
			}
		}
		delete(latest, tag)
		tag = parent
	}
	return run.Ancestry.Complete
}

// followTime adds the runs of the base branch that must have come before.
func (c *Choice) followTime(x archive.Index) {
	end := slices.IndexFunc(x, func(e archive.Entry) bool { return e.Run() == c.id || e.Commit() == c.commit })
	if end < 0 {
		end = len(x)
	}
	var cutoff time.Time
	if n := len(c.Runs); n > 0 {
		cutoff = c.Runs[n-1].Time()
	} else if made := cmp.Or(c.run.Ancestry.Made, c.run.Committed); !made.IsZero() && !c.run.Dirty {
		cutoff = made.Add(time.Second) // git keeps whole seconds
	}
	if !cutoff.IsZero() {
		end, _ = slices.BinarySearchFunc(x[:end], cutoff, func(e archive.Entry, t time.Time) int { return e.Time().Compare(t) })
	}
	later := map[string]bool{} // descendants of the fork, whatever the clocks say
	if c.run.Fork != "" {
		fork := archive.LongTag(c.run.Fork)
		for _, e := range x[:end] {
			if e.Parent() == fork || later[e.Parent()] {
				later[e.Commit()] = true
			}
		}
	}
	base, unnamed := archive.ShortTag(c.run.Base), archive.ShortTag("")
	for _, n := range slices.Backward(x[:end]) {
		_, met := c.behind[n.Commit()]
		sameBase := n.Line() == base || n.Line() == unnamed || base == unnamed
		if n.OnBase() && sameBase && c.eligible(n) && n.Kind() != archive.Imported && !met && !later[n.Commit()] {
			c.Runs = append(c.Runs, n)
		}
	}
}

// findFork works out where a branch left the base when git cannot, by following
// the parents that the branch's runs name, through merges too. It returns the
// latest commit with a run on the base branch that it reaches, if any.
func findFork(ctx context.Context, a *archive.Archive, x archive.Index, run *testdelta.Run) (string, error) {
	first := make(map[string]int, len(x)) // the first run of each commit, with one on the base preferred
	for i, e := range slices.Backward(x) {
		if j, ok := first[e.Commit()]; !ok || e.OnBase() || !x[j].OnBase() {
			first[e.Commit()] = i
		}
	}
	fork, latest := "", -1
	for queue := slices.Concat(run.Parents, run.Ancestry.Commits); len(queue) > 0; queue = queue[1:] {
		tag := archive.LongTag(queue[0])
		i, ok := first[tag]
		delete(first, tag)
		switch {
		case !ok:
		case !x[i].OnBase():
			p, err := a.Part(ctx, x[i].Name)
			if err != nil {
				return "", err
			}
			queue = append(append(queue, p.Parents...), p.Fork)
		case i > latest:
			fork, latest = queue[0], i
		}
	}
	return fork, nil
}

// prunedAway reports whether the true baseline may have been pruned. A run that
// was kept while later ones were removed is a baseline for its own commit only,
// since those may have fixed its failures.
func (c *Choice) prunedAway(ctx context.Context, a *archive.Archive, x archive.Index) (bool, error) {
	if len(c.Runs) == 0 {
		return false, nil
	}
	nearest := c.Runs[0]
	behind, ancestor := c.behind[nearest.Commit()]
	later := func(e archive.Entry) bool { return e.OnBase() && e.Time().After(nearest.Time()) }
	if ancestor && behind == 0 || !slices.ContainsFunc(x, later) {
		return false, nil
	}
	return a.KeptAlone(ctx, nearest)
}

const (
	// maxOwn is how many runs of the same commit or branch are read: more than any flake lasts.
	maxOwn = 12
	// maxOthers is how many runs of other branches are read.
	maxOthers = 1000
)

// ownRuns picks the run itself and the earlier runs of its commit or branch that
// are no candidates. Edits count only beside other edits.
func (c *Choice) ownRuns(x archive.Index) (found archive.Index) {
	if at := slices.IndexFunc(x, func(e archive.Entry) bool { return e.Run() == c.id }); at >= 0 {
		x = x[:at+1]
	}
	commit, line := archive.CommitTag(c.run.Commit), archive.LineTag(&c.run.Info)
	for _, e := range slices.Backward(x) {
		_, candidate := c.behind[e.Commit()]
		dirty := e.Kind() == archive.Dirty
		related := commit != archive.NoCommit && e.Commit() == commit || c.run.Branched && c.run.Branch != "" && !e.OnBase() && e.Line() == line
		if e.Run() == c.id || related && (dirty && c.run.Dirty || !dirty && !candidate) {
			if found = append(found, e); len(found) == maxOwn {
				break
			}
		}
	}
	return found
}

// otherBranches picks the clean runs of other branches. For a run of the base branch
// there are none, since its commit may be the squashed merge of any of them.
func (c *Choice) otherBranches(x archive.Index) (found archive.Index) {
	if !c.run.Branched || len(c.run.OwnCommits) == 0 {
		return nil
	}
	line := archive.LineTag(&c.run.Info)
	for _, e := range slices.Backward(x) {
		if _, candidate := c.behind[e.Commit()]; !candidate && !e.OnBase() && e.Line() != line && c.eligible(e) {
			if found = append(found, e); len(found) == maxOthers {
				break
			}
		}
	}
	return found
}

// Unrelated reports whether one of the Others is known to share no commit with the change.
func (c *Choice) Unrelated(other *testdelta.Info) bool {
	shared := func(commit uint32) bool { return slices.Contains(c.run.OwnCommits, commit) }
	return len(other.OwnCommits) > 0 && !slices.ContainsFunc(other.OwnCommits, shared) && other.Branch != c.run.Branch
}

// Untested returns the commits of the base branch that lie between a baseline and the change.
func (c *Choice) Untested(baseline *testdelta.Info) []string {
	commits := c.run.Ancestry.Commits
	return commits[:min(c.behind[archive.CommitTag(baseline.Commit)], len(commits))]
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
