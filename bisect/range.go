package bisect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/runner/worktree"
)

// known is what the history says of a test.
type known struct {
	name      string
	good, bad string
	failure   *fingerprint.Print
	flakeRate float64
}

// fromHistory returns nothing for a test that the history lacks, or that never failed there.
func (j *Job) fromHistory(ctx context.Context) (known, error) {
	k := known{flakeRate: UnknownRate}
	h, err := j.Open(ctx)
	if err != nil {
		return k, err
	}
	lines, err := h.FailedTests(ctx)
	lines = slices.DeleteFunc(lines, func(t *testdelta.Timeline) bool { return j.Run.Env != "" && t.Env != j.Run.Env })
	ids := make([]testdelta.ID, len(lines))
	for i, line := range lines {
		ids[i] = line.ID
	}
	at, pickErr := testdelta.Pick(ids, j.Test)
	if err != nil || errors.Is(pickErr, testdelta.ErrNoSuchTest) {
		return k, err
	} else if pickErr != nil {
		return k, pickErr
	}
	samples := slices.DeleteFunc(lines[at].Samples, func(s testdelta.Sample) bool {
		return !s.Run.OnBase() || s.Run.Commit == "" || !s.Status.Significant()
	})
	if j.Bad != "" { // the latest failure may be another one
		return k, nil
	}
	k = rangeOf(samples)
	k.name = lines[at].String()
	return k, nil
}

// rangeOf finds, in a test's samples, newest first, the runs between which its latest failure began.
func rangeOf(samples []testdelta.Sample) known {
	k := known{flakeRate: UnknownRate}
	var failing []int // the samples that have that failure
	for i := range samples {
		if n := len(samples[i].Failures); n > 0 {
			p := fingerprint.Of(&samples[i].Failures[n-1]).Anywhere()
			if k.failure == nil {
				k.failure = p
			}
			if p.Resembles(k.failure) {
				failing = append(failing, i)
			}
		}
	}
	if len(failing) == 0 {
		return k
	}
	streak := 0
	for streak < len(failing) && failing[streak] == failing[0]+streak && samples[failing[streak]].Status.Red() {
		streak++
	}
	const steady, enoughRuns = 3, 20
	first, good := failing[len(failing)-1], 0
	if streak >= steady || streak == len(failing) {
		first = failing[streak-1]
		if good = first + 1; len(samples)-good >= enoughRuns {
			k.flakeRate = float64(len(failing)-streak) / float64(len(samples)-good)
		}
	} else {
		// A flake may have begun well before it was first seen: go back four of its usual gaps.
		good = min(first+4*(first+1)/len(failing), len(samples)-1)
	}
	k.bad = samples[first].Run.Commit
	for ; good < len(samples) && k.good == ""; good++ {
		if commit := samples[good].Run.Commit; commit != k.bad {
			k.good = commit
		}
	}
	return k
}

// listCommits returns the good commit, and the first parents that lead from it to the bad one.
func listCommits(ctx context.Context, repo *worktree.Repo, good, bad string) ([]testdelta.Suspect, error) {
	if good == "" {
		return nil, errors.New("the history does not show where this test began to fail: name an earlier commit with --good")
	}
	var commits []testdelta.Suspect
	for _, revisions := range [][]string{{"--max-count=1", "--end-of-options", good}, {"--first-parent", "--reverse", "--end-of-options", good + ".." + bad}} {
		out, err := git.Repo(repo.Top).Run(ctx, slices.Concat([]string{"rev-list", "--format=%H%x00%an%x00%s"}, revisions, []string{"--"})...)
		if err != nil {
			return nil, fmt.Errorf("cannot list the commits from %s to %s; in a shallow clone, fetch more: %w", good, bad, err)
		}
		for line := range strings.SplitSeq(out, "\n") {
			if f := strings.SplitN(line, "\x00", 3); len(f) == 3 {
				commits = append(commits, testdelta.Suspect{ID: f[0], Author: f[1], Subject: f[2]})
			}
		}
	}
	if len(commits) < 2 {
		return nil, fmt.Errorf("%s has no commit that %s lacks", bad, good)
	}
	return commits, nil
}
