package origin

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/git"
)

// Versions is a file's text with a change and before it. A file that git does not
// have there, such as one that a CI job makes, counts as empty.
type Versions struct {
	// Now is the text at the run's commit, or in the work tree if that has edits.
	// Before is the text at the run's Fork.
	Now, Before string
	// HasBefore is false if git lacks the Fork, as in a shallow clone.
	HasBefore bool
}

// Versions asks git about a file whose text in the work tree is given. It reports
// false if git lacks the run's commit.
func (d Detector) Versions(ctx context.Context, run *testdelta.Info, file, text string) (v Versions, ok bool) {
	if run.Commit == "" {
		return v, false
	}
	if dir, err := filepath.Abs(d.Dir); err == nil && filepath.IsAbs(file) {
		file, _ = filepath.Rel(dir, file) // on an error, git finds no such file
	}
	path, fork := ":./"+filepath.ToSlash(file), cmp.Or(run.Fork, run.Commit)
	var found [4]string // git stops at a path outside the repository
	copy(found[:], d.objects(ctx, run.Commit+"^{commit}", fork+"^{commit}", run.Commit+path, fork+path))
	if v.Now = found[2]; run.Fork != "" && found[1] != "" {
		v.Before, v.HasBefore = found[3], true
	}
	if run.Dirty && text != v.Now && (v.Now != "" || d.mayAdd(ctx, file)) {
		v.Now = text
	}
	return v, found[0] != ""
}

// mayAdd reports whether a file is in the work tree and not ignored.
func (d Detector) mayAdd(ctx context.Context, file string) bool {
	listed, _ := git.Repo(d.Dir).Run(ctx, "ls-files", "--cached", "--others", "--exclude-standard", "--", file)
	return listed != ""
}

// objects returns the content of some of git's objects, which is empty for those that are missing or large.
func (d Detector) objects(ctx context.Context, names ...string) (contents []string) {
	const maxObject = 1 << 20
	if len(names) == 0 {
		return nil
	}
	cmd := git.Repo(d.Dir).Command(ctx, "cat-file", "--batch", "--follow-symlinks")
	cmd.Stdin = strings.NewReader(strings.Join(names, "\n") + "\n")
	out, _ := git.Output(cmd) // what git did not get to is left out
	for answers := bufio.NewReader(bytes.NewReader(out)); len(contents) < len(names); {
		header, err := answers.ReadString('\n')
		if err != nil {
			break
		}
		var id, kind string
		var size int
		if _, err := fmt.Sscanf(header, "%s %s %d\n", &id, &kind, &size); err != nil || size < 0 || size > len(out) {
			if !strings.HasSuffix(header, " missing\n") && !strings.HasSuffix(header, " ambiguous\n") {
				_, _ = answers.ReadString('\n') // the target of a link that leads to no file of the commit
			}
			contents = append(contents, "")
			continue
		}
		content := make([]byte, size+1) // a line end follows
		if _, err := io.ReadFull(answers, content); err != nil || size > maxObject {
			size = 0
		}
		contents = append(contents, string(content[:size]))
	}
	return contents
}
