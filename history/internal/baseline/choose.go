// Package baseline chooses the earlier runs that a run is judged against, from the
// names and headers of their files.
package baseline

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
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
	// behind gives each ancestor that has a run its distance, in commits, from the first of the known commits.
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

// listCandidates fills in Runs: the ancestors' runs, then those that are earlier by time, then imported ones.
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
	if c.followAncestry(x); !run.Ancestry.Complete {
		c.followTime(x)
	}
	for _, e := range slices.Backward(x) {
		if e.Kind() == archive.Imported && c.eligible(e) && (!run.Imported || e.Time().Before(run.Recorded)) {
			c.Runs = append(c.Runs, e)
		}
	}
}

// eligible reports whether a run is clean, and of another id, commit and pull request.
func (c *Choice) eligible(n archive.Entry) bool {
	return n.Kind() != archive.Dirty && n.Run() != c.id && n.Commit() != c.commit && n.Line() != c.request
}

// knownCommits returns the commits whose runs would be the best baselines, nearest first.
func (c *Choice) knownCommits() []string {
	switch run := c.run; {
	case len(run.Ancestry.Commits) > 0:
		return run.Ancestry.Commits
	case run.Fork != "":
		return []string{run.Fork}
	case run.Branched:
		return nil
	case run.Dirty && run.Commit != "":
		return []string{run.Commit}
	default:
		return run.Parents[:min(len(run.Parents), 1)]
	}
}

// followAncestry adds the runs of the known commits. If git could not list every
// ancestor, it goes on from the last one by the parents that the files' names give.
func (c *Choice) followAncestry(x archive.Index) {
	commits := c.knownCommits()
	if len(commits) == 0 {
		return
	}
	latest := make(map[string]int, len(x)) // of each commit, as a position in x plus one
	earlier := make([]int, len(x))         // the same commit's run before each
	for i, e := range x {
		earlier[i], latest[e.Commit()] = latest[e.Commit()], i+1
	}
	for i, tag := 0, ""; i < len(commits) || tag != archive.NoCommit && !c.run.Ancestry.Complete; i++ {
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
}

// followTime adds the runs of the base branch that were recorded before the oldest
// candidate or, with none, before the commit was made.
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
	keptAlone, err := a.KeptAlone(ctx)
	if err != nil {
		return false, err
	}
	p, err := a.Part(ctx, nearest.Name)
	return err == nil && (p.KeptAlone || keptAlone(nearest)), err
}

const (
	// maxOwn is how many runs of the same commit or branch are read: more than any flake lasts.
	maxOwn = 12
	// maxOthers is how many runs of other branches are read.
	maxOthers = 1000
)

// ownRuns picks the run itself and the earlier runs of its commit or branch that
// are no candidates. Runs of an edited work tree count only if this is one too.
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
// A run with another base may not list the shared commits, as when its base is this branch.
func (c *Choice) Unrelated(other *testdelta.Info) bool {
	shared := func(commit uint32) bool { return slices.Contains(c.run.OwnCommits, commit) }
	return other.Base == c.run.Base && other.Branch != c.run.Branch &&
		len(other.OwnCommits) > 0 && !slices.ContainsFunc(other.OwnCommits, shared)
}
