package rerun

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/lazy"
)

var snapshotName = lazy.Regexp(`(?i)snap|golden|approved|expected`)

// rewritten returns a tracked file or a snapshot that was written since the first run
// began, if any. A test that writes what it expects passes the next time, and is no flake.
func (s *Session) rewritten(ctx context.Context) string {
	top := s.Base.top()
	if s.Here != nil {
		top = s.Here.Top
	}
	if top == "" || s.Began.IsZero() {
		return ""
	}
	out, _ := git.Repo(top).Run(ctx, "status", "--porcelain", "--no-renames", "--untracked-files=all", "-z") // git has answered before
	for line := range strings.FieldsFuncSeq(out, func(r rune) bool { return r == 0 }) {
		name := line[len("XY "):]
		if strings.HasPrefix(line, "??") && !snapshotName().MatchString(name) {
			continue
		}
		if info, err := os.Lstat(filepath.Join(top, name)); err == nil && !info.ModTime().Before(s.Began) {
			return name
		}
	}
	return ""
}
