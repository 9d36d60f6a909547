package origin

import (
	"context"
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/source"
)

const (
	// maxOwnCommits is the longest branch whose commits are listed.
	maxOwnCommits = 200
	// maxTestFiles is how many changed files have their old text read.
	maxTestFiles = 2000
)

// listOwnCommits fills in OwnCommits. A commit is known by its author, date and subject, which a rebase keeps.
func (c checkout) listOwnCommits(ctx context.Context, run *testdelta.Info) {
	if !c.hasGit || !run.Branched || run.Fork == "" || run.OwnCommits != nil {
		return
	}
	out, err := c.Run(ctx, "rev-list", fmt.Sprint("--max-count=", maxOwnCommits+1), "--format=%P|%ae %at %s",
		"--end-of-options", run.Fork+".."+run.Commit, "--")
	var own []uint32
	for line := range strings.Lines(out) {
		switch parents, about, ok := strings.Cut(line, "|"); {
		case !ok, strings.Contains(parents, " "): // a heading, or a merge
		case parents == "": // a shallow clone ends here
			return
		default:
			own = append(own, uint32(xxhash.Sum64String(strings.TrimSpace(about))))
		}
	}
	if err == nil && strings.Count(out, "\n") < 2*maxOwnCommits {
		run.OwnCommits = own
	}
}

// HashLines lets the places of a run's failures survive edits above them, by
// hashing their lines. It does nothing if the work tree holds another commit.
func (d Detector) HashLines(ctx context.Context, run *testdelta.Run) {
	if len(run.Results) == 0 {
		return
	}
	head := run.Commit
	if _, gitDir := findGitDir(d.Dir); gitDir != "" {
		files := openGitFiles(gitDir)
		if head, _ = files.head(); files.reftable() {
			head, _ = git.Repo(d.Dir).Run(ctx, "rev-parse", "HEAD")
		}
	}
	if strings.HasPrefix(head, run.Commit) {
		source.Open(ctx, d.Dir).HashLines(run)
	}
}

// ListChanged sets a run's Changed to the files that differ from an earlier
// commit, if git can tell. Only a run that failed needs them.
func (d Detector) ListChanged(ctx context.Context, run *testdelta.Run, since string) {
	if run.ExitCode == 0 || run.Commit == "" || since == "" {
		return
	}
	args := []string{"diff", "--name-only", "-z", "--no-renames", "--no-relative", "--end-of-options", since}
	if !run.Dirty {
		args = append(args, run.Commit)
	}
	out, err := git.Repo(d.Dir).Run(ctx, append(args, "--")...)
	if err != nil {
		return
	}
	run.Changed = []testdelta.ChangedFile{}
	var tests []int
	var names []string
	for path := range strings.FieldsFuncSeq(out, func(r rune) bool { return r == 0 }) {
		lower := strings.ToLower(path)
		if (strings.Contains(lower, "test") || strings.Contains(lower, "spec")) && len(tests) < maxTestFiles && !strings.Contains(path, "\n") {
			tests, names = append(tests, len(run.Changed)), append(names, since+":"+path)
		}
		run.Changed = append(run.Changed, testdelta.ChangedFile{Path: path})
	}
	for i, text := range d.objects(ctx, names...) {
		run.Changed[tests[i]].Before = text
	}
}
