package verify

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"
)

// edit is a file that differs from HEAD.
type edit struct {
	name      string // from the top, with slashes
	untracked bool
	modified  time.Time // zero if it was deleted
}

func (c *checkout) edits(ctx context.Context) ([]edit, error) {
	lines, err := c.names(ctx, "status", "--porcelain", "--no-renames", "--untracked-files=all", "-z")
	edits := make([]edit, len(lines))
	for i, line := range lines {
		edits[i] = edit{name: line[len("XY "):], untracked: strings.HasPrefix(line, "??")}
		if info, err := os.Lstat(filepath.Join(c.Top, edits[i].name)); err == nil {
			edits[i].modified = info.ModTime()
		}
	}
	return edits, err
}

// written is the files that checks left in the work tree, and when. They are no
// part of the change: if they made a clean HEAD look edited, it would be its own
// base, and verifying twice would turn red into green.
type written map[string]time.Time

func (c *checkout) writtenFile() string {
	return filepath.Join(c.GitDir, "testdelta", fmt.Sprintf("written-%x.json", sha256.Sum256([]byte(c.Top))))
}

// readWritten does without a list that is missing or damaged.
func (c *checkout) readWritten() written {
	w := written{}
	if data, err := os.ReadFile(c.writtenFile()); err == nil {
		_ = json.Unmarshal(data, &w)
	}
	return w
}

func (w written) has(e edit) bool {
	at, ok := w[e.name]
	return ok && at.Equal(e.modified)
}

// noteWritten keeps the list of what checks have written.
func (c *checkout) noteWritten(ctx context.Context) error {
	edits, err := c.edits(ctx)
	if err != nil {
		return err
	}
	w := written{}
	for _, e := range edits {
		if _, own := c.own[e.name]; !own {
			w[e.name] = e.modified
		}
	}
	data, err := json.Marshal(w)
	if err == nil && len(w) > 0 && os.MkdirAll(filepath.Dir(c.writtenFile()), 0o777) == nil {
		_ = atomic.WriteFile(c.writtenFile(), bytes.NewReader(data)) // a git directory may be read-only
	}
	return err
}
