package archive

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// Removed is the history package's Removed.
type Removed struct {
	Pruned    []uint64
	Forgotten []string
}

// Removed returns what was pruned and forgotten.
func (a *Archive) Removed(ctx context.Context) (r Removed, err error) {
	f, err := a.Files(ctx)
	if err != nil {
		return r, err
	}
	for _, name := range slices.Sorted(maps.Keys(f.forgotten)) {
		r.Forgotten = append(r.Forgotten, strings.TrimSuffix(name, forgottenSuffix))
	}
	m, err := readMarker(ctx, a.store, f.markers, false)
	r.Pruned = slices.Sorted(maps.Keys(m.Pruned))
	return r, err
}

// AddRemoved takes over what another history removed, as [Archive.Merge] does.
func (a *Archive) AddRemoved(ctx context.Context, r Removed) error {
	f, err := a.Files(ctx)
	if err != nil {
		return err
	}
	theirs := marker{Pruned: part.Pruned{}}
	for _, hash := range r.Pruned {
		theirs.Pruned[hash] = true
	}
	theirs.spare(f.Parts)
	m, err := readMarker(ctx, a.store, f.markers, true)
	if err != nil {
		return err
	}
	maps.Copy(m.Pruned, theirs.Pruned)
	if err := a.saveMarker(ctx, m); err != nil || len(r.Forgotten) == 0 {
		return err
	}
	for _, stem := range r.Forgotten {
		if !isForgotten(stem + forgottenSuffix) {
			return fmt.Errorf("%q does not name a forgotten run", stem)
		}
		if err := a.ensure(ctx, stem+forgottenSuffix, part.Forgotten()); err != nil {
			return err
		}
	}
	return a.tidy(ctx)
}

// Batch adds many parts of another history after one listing of the store.
type Batch struct {
	// Files are those of that listing.
	Files *Files

	archive  *Archive
	marker   marker
	runs     map[string][]Name   // by run and environment
	verdicts map[string][]string // by their prefix
	latest   map[string]Name     // by likeKey
	ahead    map[string]time.Time
}

// NewBatch starts a batch.
func (a *Archive) NewBatch(ctx context.Context, f *Files) (*Batch, error) {
	m, err := readMarker(ctx, a.store, f.markers, true)
	b := &Batch{
		archive: a, Files: f, marker: m, verdicts: f.verdictsByRun(),
		runs: map[string][]Name{}, latest: map[string]Name{}, ahead: map[string]time.Time{},
	}
	for _, name := range f.Parts {
		b.note(name)
	}
	return b, err
}

func likeKey(n Name, partial bool) string {
	return fmt.Sprint(n.Env(), n.shard(), n.Project(), partial)
}

func (b *Batch) note(n Name) {
	b.runs[n.runEnv()], b.latest[likeKey(n, true)] = append(b.runs[n.runEnv()], n), n
	if n.Kind() != Partial {
		b.latest[likeKey(n, false)] = n
	}
}

// draftName returns a name with all of a run's tags, and with nothing of its bytes.
func draftName(run *testdelta.Info) Name {
	return nameOf(&part.Encoded{Header: part.Header{Info: *run}})
}

// Removed reports whether a part was pruned or forgotten here.
func (b *Batch) Removed(run *testdelta.Info) bool {
	name := draftName(run)
	return b.Files.forgets(name) || b.marker.prunes(name)
}

// Stored returns the entry of a run, if the store has one. A part with no
// project's name is also known by its time, as it may have been stored under other marks.
func (b *Batch) Stored(run *testdelta.Info) Index {
	var e Entry
	name := draftName(run)
	for _, n := range b.runs[name.runEnv()] {
		if n.Project() == name.Project() || !Named(n.Project()) && !Named(name.Project()) && run.Imported && n.Time().Equal(name.Time()) {
			e.Parts = append(e.Parts, n)
		}
	}
	if len(e.Parts) == 0 {
		return nil
	}
	e.Name, e.verdicts = e.Parts[0], b.verdicts[e.Parts[0].verdictsPrefix()]
	return Index{e}
}

// Put writes a run's files.
func (b *Batch) Put(ctx context.Context, run *testdelta.Run) error {
	name, err := b.archive.Put(ctx, b.Files, run, b.latest[likeKey(draftName(&run.Info), run.Partial)], b.ahead[run.Env])
	if err != nil {
		return err
	}
	if b.note(name); Future(run.Recorded, time.Now()) && run.Recorded.After(b.ahead[run.Env]) {
		b.ahead[run.Env] = run.Recorded
	}
	return nil
}
