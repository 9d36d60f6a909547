package history

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/secret"
)

// Removed is what a history remembers of the runs that were pruned or forgotten, in the terms of docs/history-format.md.
type Removed struct {
	Pruned    []uint64
	Forgotten []string
}

// Removed returns what was pruned and forgotten, for a [Restorer] of another history.
func (h *History) Removed(ctx context.Context) (Removed, error) {
	r, err := h.archive.Removed(ctx)
	return Removed(r), err
}

// Restore is [History.Record] for a run from another history: it keeps its Recorded time and
// its project. A run that was pruned or forgotten here is left out. For many runs, use a [Restorer].
func (h *History) Restore(ctx context.Context, run *testdelta.Run) (added bool, err error) {
	return h.Restorer().Restore(ctx, run)
}

// Restorer adds the runs of another history, and lists the store only once. It is for one goroutine and one task.
type Restorer struct {
	h       *History
	secrets *secret.Masker
	batch   *archive.Batch
	marks   []uint64 // of the checkout's project
}

// Restorer returns a new [Restorer].
func (h *History) Restorer() *Restorer { return &Restorer{h: h, secrets: environSecrets()} }

// Remove takes over another history's prunes and forgets, as [History.Merge] does.
func (r *Restorer) Remove(ctx context.Context, removed Removed) error {
	r.batch = nil
	return r.h.archive.AddRemoved(ctx, archive.Removed(removed))
}

// Restore is [History.Restore].
func (r *Restorer) Restore(ctx context.Context, run *testdelta.Run) (added bool, err error) {
	return r.restore(ctx, run, false)
}

// Adopt is Restore for a run from another tool, which goes to the history's own project.
func (r *Restorer) Adopt(ctx context.Context, run *testdelta.Run) (added bool, err error) {
	return r.restore(ctx, run, true)
}

func (r *Restorer) restore(ctx context.Context, run *testdelta.Run, adopt bool) (added bool, err error) {
	if micros := run.Recorded.UnixMicro(); micros <= 0 || micros >= 1<<52 {
		return false, fmt.Errorf("run %s has an impossible time of recording, %v", archive.Describe(&run.Info), run.Recorded)
	}
	kept, err := storable(run, r.secrets)
	if err == nil && r.batch == nil {
		err = r.start(ctx)
	}
	if err != nil {
		return false, err
	}
	if kept.Recorded = kept.Recorded.UTC().Truncate(time.Microsecond); kept.ID == "" {
		kept.ID = newID(kept.Recorded)
	}
	removed := r.batch.Removed(&kept.Info)
	if adopt {
		kept.Project, kept.Repository = r.h.Project, r.marks
	}
	if removed || adopt && r.batch.Removed(&kept.Info) {
		return false, nil
	}
	stored := r.batch.Stored(&kept.Info)
	duplicate, err := r.h.duplicate(ctx, r.batch.Files, stored, &kept, false, true)
	if err != nil && !errors.Is(err, errClash) { // another history's parts are taken as they are, as in a merge
		return false, err
	}
	if duplicate != nil {
		return false, r.h.recordedBefore(ctx, stored, duplicate, &kept, run)
	}
	run.ID, run.Recorded = kept.ID, kept.Recorded
	err = r.batch.Put(ctx, &kept)
	return err == nil, err
}

func (r *Restorer) start(ctx context.Context) error {
	return r.h.withProject(ctx, r.h.asker(ctx, &testdelta.Run{Info: testdelta.Info{Recorded: time.Now()}}), func(p inProject) (err error) {
		r.marks = p.Marks()
		r.batch, err = r.h.archive.NewBatch(ctx, p.files)
		return err
	})
}
