package verify

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/natefinch/atomic"

	"github.com/testdelta/testdelta/runner/worktree"
)

func (c *checkout) edits(ctx context.Context) ([]worktree.Edit, error) {
	edits, err := c.Edits(ctx)
	return slices.DeleteFunc(edits, func(e worktree.Edit) bool { return e.Ignored }), err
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

func (w written) has(e worktree.Edit) bool {
	at, ok := w[e.Name]
	return ok && at.Equal(e.Modified)
}

// noteWritten keeps the list of what checks have written.
func (c *checkout) noteWritten(ctx context.Context) error {
	edits, err := c.edits(ctx)
	if err != nil {
		return err
	}
	w := written{}
	for _, e := range edits {
		if _, own := c.own[e.Name]; !own {
			w[e.Name] = e.Modified
		}
	}
	data, err := json.Marshal(w)
	if err == nil && len(w) > 0 && os.MkdirAll(filepath.Dir(c.writtenFile()), 0o777) == nil {
		_ = atomic.WriteFile(c.writtenFile(), bytes.NewReader(data)) // a git directory may be read-only
	}
	return err
}
