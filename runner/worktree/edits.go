package worktree

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Edit is a file that differs from Head.
type Edit struct {
	// Name is from the top folder, with slashes. One that ends in a slash is an ignored folder.
	Name string
	// Untracked is set for an ignored file too.
	Untracked, Ignored bool
	// Modified is zero if the file was deleted.
	Modified time.Time
}

// Edits lists the changed, untracked and ignored files. It does not look into ignored folders.
func (r *Repo) Edits(ctx context.Context) (edits []Edit, err error) {
	out, err := r.git(ctx, "status", "--porcelain", "--no-renames", "--untracked-files=all", "--ignored=matching", "-z")
	for _, line := range split(out) {
		e := Edit{Name: line[len("XY "):], Ignored: strings.HasPrefix(line, "!!")}
		e.Untracked = e.Ignored || strings.HasPrefix(line, "??")
		if info, err := os.Lstat(filepath.Join(r.Top, e.Name)); err == nil {
			e.Modified = info.ModTime()
		}
		edits = append(edits, e)
	}
	return edits, err
}
