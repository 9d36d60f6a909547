package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/internal/git"
)

// commit is a commit and its first parent, which a shallow clone may not know.
type commit struct {
	health.Commit
	parent string
}

// addCommits lists the commits of each break, where git has all of them. If it lacks some, a note says so.
func addCommits(ctx context.Context, r *health.Report) {
	var breaks []*health.Break
	for _, e := range r.Environments {
		for _, b := range e.Breaks {
			if b.Good != nil && isHash(b.Good.Commit) && isHash(b.Bad.Commit) && b.Good.Commit != b.Bad.Commit {
				breaks = append(breaks, b)
			}
		}
	}
	if len(breaks) == 0 {
		return
	}
	known := readCommits(ctx, breaks)
	for _, b := range breaks {
		b.Commits = between(known, &b.Good.Info, &b.Bad.Info)
	}
	if slices.ContainsFunc(breaks, func(b *health.Break) bool { return b.Commits == nil }) {
		r.Notes = append(r.Notes, "git lacks some of the commits where failures began: a clone with all its history shows their authors")
	}
}

// isHash keeps anything else in a history from reaching git.
func isHash(id string) bool { return id != "" && strings.Trim(id, "0123456789abcdef") == "" }

// readCommits asks git, in one call, for the first parents back to a day before the oldest break.
func readCommits(ctx context.Context, breaks []*health.Break) map[string]commit {
	var revisions strings.Builder
	oldest := breaks[0].Good.Committed
	for _, b := range breaks {
		if revisions.WriteString(b.Bad.Commit + "\n"); b.Good.Committed.Before(oldest) {
			oldest = b.Good.Committed
		}
	}
	since := fmt.Sprint("--max-age=", max(oldest.AddDate(0, 0, -1).Unix(), 0))
	cmd := git.Repo("").Command(ctx, "rev-list", "--first-parent", since, "--max-count=50000", "--ignore-missing",
		"--format=%H%x00%P%x00%aN%x00%s", "--stdin")
	cmd.Stdin = strings.NewReader(revisions.String())
	out, _ := git.Output(cmd) // without git there are no authors
	known := map[string]commit{}
	for line := range strings.SplitSeq(string(out), "\n") {
		if f := strings.SplitN(line, "\x00", 4); len(f) == 4 {
			parent, _, _ := strings.Cut(f[1], " ")
			known[f[0]] = commit{health.Commit{ID: f[0], Author: f[2], Subject: f[3]}, parent}
		}
	}
	return known
}

// between returns the commits after good up to bad, newest first, or nil if they do not lead there.
func between(known map[string]commit, good, bad *testdelta.Info) (commits []health.Commit) {
	for id := bad.Commit; id != good.Commit; {
		c, ok := known[id]
		if !ok || len(commits) > len(known) { // a history may name parents that go round
			return nil
		}
		if id == bad.Commit && len(bad.Parents) > 0 {
			c.parent = bad.Parents[0]
		}
		commits, id = append(commits, c.Commit), c.parent
	}
	return commits
}
