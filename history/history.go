// Package history keeps runs, and finds the past that a run is judged against.
//
// A history is a set of immutable, checksummed files in a [Store]. Writers need
// no lock, and merging two histories is copying files.
//
// A store may hold several projects. The methods that take a run keep to that run's
// project. The others keep to that of Project and Checkout or, with neither, take in all.
package history

import (
	"context"
	"fmt"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/words"
)

// Damaged reports whether an error is that of a history's file that is damaged or missing.
func Damaged(err error) bool { return archive.Lost(err) }

// History reads and writes the runs in a store. It is safe for concurrent use. Set its fields before the first use.
type History struct {
	// Names applies to every run that is compared.
	Names testdelta.Names
	// Project is the name of the project, also for each run that has none.
	Project string
	// Checkout is where the project is worked on.
	Checkout Checkout

	store   Store
	archive *archive.Archive
	own     bool // see DefaultFolder
}

// New returns the history in a store.
func New(store Store) *History {
	return &History{store: store, archive: archive.New(store), own: isOwn(store)}
}

// Merge copies the runs of another history that this one lacks, mends damaged files from
// it, and returns the number of files that took.
//
// What was forgotten in either is forgotten here. What was pruned in either is not
// copied, now or later, but a run that is already here stays. Damaged files in
// the other history are an error, once the rest is copied.
func (h *History) Merge(ctx context.Context, from Store) (int, error) {
	done, err := h.archive.Merge(ctx, from)
	if err == nil && len(done.Skipped) > 0 {
		err = fmt.Errorf("history %s: the rest is merged, but these files are damaged or lack their list of names: %s", from, words.Some(done.Skipped, 3))
	}
	return done.Copied, err
}

// Synced says what [Sync] did.
type Synced struct {
	// Copied is the number of files that were added or mended.
	Copied int
	// Forgot is set if the store learned of a forgotten run.
	Forgot bool
	// Skipped are the files that were not copied, as they are damaged or lack their list of names.
	Skipped []string
	// Damaged are the store's own files that have no whole copy.
	Damaged []string
}

// Sync makes a store the union of itself and another, without what was pruned or forgotten
// in either, and mends its damaged files. However it ends, the store is a whole history.
func Sync(ctx context.Context, store, from Store) (Synced, error) {
	done, err := archive.New(store).Sync(ctx, from)
	return Synced(done), err
}

// Fault is something wrong with one file of a history.
type Fault struct {
	File, Problem string
	// Repair says what was done about it, if anything.
	Repair string
}

// Check reads every file in the store. It returns those that are damaged or left over,
// and those of format 1 that hold a secret.
func (h *History) Check(ctx context.Context) ([]Fault, error) { return h.check(ctx, false, nil) }

// Repair is [History.Check], and deals with each fault. It mends a damaged file from
// one of the copies, or else sets it aside, so that the rest of the history can be read.
func (h *History) Repair(ctx context.Context, copies ...Store) ([]Fault, error) {
	return h.check(ctx, true, copies)
}

func (h *History) check(ctx context.Context, repair bool, copies []Store) (faults []Fault, err error) {
	stores := make([]archive.Store, len(copies))
	for i := range copies {
		stores[i] = copies[i]
	}
	found, err := h.archive.Check(ctx, repair, stores)
	for _, f := range found {
		faults = append(faults, Fault(f))
	}
	return faults, err
}
