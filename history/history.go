// Package history keeps runs, and finds the past that a run is judged against.
//
// A history is a set of immutable, checksummed files in a [Store]. Writers need
// no lock, and merging two histories is copying files.
package history

import (
	"context"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
)

// History reads and writes the runs in a store. It is safe for concurrent use.
type History struct {
	// Names applies to every run that is compared. Set it before the first use.
	Names testdelta.Names

	archive *archive.Archive
}

// New returns the history in a store.
func New(store Store) *History { return &History{archive: archive.New(store)} }

// Merge copies the runs of another history that this one lacks, and returns the
// number of files that took.
func (h *History) Merge(ctx context.Context, from Store) (int, error) {
	return h.archive.Merge(ctx, from)
}

// Live returns, sorted, the names that the union of some stores should hold:
// their histories' files, without those that a prune in any of them removed.
// With [Copy], it keeps stores in step without bringing pruned runs back.
func Live(ctx context.Context, stores ...Store) ([]string, error) {
	return archive.Live(ctx, stores...)
}

// Copy puts into dst those of the named files that src has and dst lacks, and
// returns their number. A damaged file is an error. However it ends, dst is a
// whole history.
func Copy(ctx context.Context, dst, src Store, names []string) (copied int, err error) {
	return archive.Copy(ctx, dst, src, names)
}
