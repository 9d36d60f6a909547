package rerun

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/runner/worktree"
)

var (
	snapshotName = lazy.Regexp(`(?i)snap|golden|approved|expected`)
	lacksFile    = lazy.Regexp(`(?i)no such file|ENOENT|FileNotFound|NoSuchFile|cannot find the (file|path)|does not exist`)
)

// written is the files that the first run wrote.
type written []worktree.Edit

func (s *Session) listWritten(ctx context.Context) written {
	top := s.Base.top()
	if s.Here != nil {
		top = s.Here.Top
	}
	if top == "" || s.Began.IsZero() {
		return nil
	}
	edits, _ := (&worktree.Repo{Top: top}).Edits(ctx) // git has answered before
	return slices.DeleteFunc(edits, func(e worktree.Edit) bool { return e.Modified.Before(s.Began) })
}

// mayMend returns a file that may make a test pass from now on, if there is one: a tracked
// file, a snapshot, or one that the failure says is missing. A fresh checkout would fail again.
func (w written) mayMend(f *testdelta.Failure) string {
	text := strings.ReplaceAll(fingerprint.FullText(f), `\`, "/")
	var named []string
	if len(w) > 0 && lacksFile().MatchString(text) {
		for line := range strings.Lines(text) {
			if lacksFile().MatchString(line) {
				named = append(named, strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("/ \t\r\n:'\"(),", r) })...)
			}
		}
	}
	for _, e := range w {
		if !e.Untracked || !e.Ignored && snapshotName().MatchString(e.Name) || slices.Contains(named, path.Base(e.Name)) {
			return e.Name
		}
	}
	return ""
}
