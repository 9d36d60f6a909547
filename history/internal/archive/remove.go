package archive

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/testdelta/testdelta/history/internal/part"
)

// Remove deletes runs, and then the rosters that only they used. It leaves a marker
// that lists them, and the runs that are kept alone; see [Archive.KeptAlone].
func (a *Archive) Remove(ctx context.Context, runs, keptAlone Index) error {
	var gone files
	for _, e := range runs {
		gone.parts, gone.verdicts = append(gone.parts, e.Parts...), append(gone.verdicts, e.verdicts...)
	}
	pruned := part.Pruned{}
	before, err := filesAndPruned(ctx, a.store, pruned)
	if err != nil {
		return err
	}
	names := append(gone.needed(), before.markers...)
	for _, name := range names {
		pruned.Add(name)
	}
	for _, e := range keptAlone {
		pruned.Add(keptAloneName(e.Name))
	}
	marker, hash := pruned.Encode()
	if err := write(ctx, a.store, hash+markerSuffix, marker); err != nil {
		return err
	}
	for _, name := range names {
		if err := a.store.Delete(ctx, name); err != nil {
			return a.fault(name, err)
		}
	}
	freed := gone.rosterTags()
	return a.removeRosters(ctx, slices.DeleteFunc(before.rosters, func(name string) bool { return !freed[rosterTag(name)] }))
}

// KeptAlone returns a function that reports whether a prune kept a run, for some test's
// sake, while it removed the runs that followed. An imported part says so in its header instead.
func (a *Archive) KeptAlone(ctx context.Context) (func(Entry) bool, error) {
	pruned := part.Pruned{}
	_, err := filesAndPruned(ctx, a.store, pruned)
	return func(e Entry) bool { return pruned.Has(keptAloneName(e.Name)) }, err
}

func keptAloneName(n Name) string { return n.Env() + "/" + n.Run() }

// removeRosters deletes those of some rosters that no part uses. A writer may
// take one up meanwhile, so they are put back if a part has come to need them;
// a writer whose part comes later still makes sure of its roster itself.
func (a *Archive) removeRosters(ctx context.Context, rosters []string) error {
	for some := range slices.Chunk(rosters, batch) {
		now, err := filesOf(ctx, a.store)
		if err != nil {
			return err
		}
		used, deleted := now.rosterTags(), map[string][]byte{}
		for _, name := range some {
			if used[rosterTag(name)] {
				continue
			}
			data, err := a.store.Get(ctx, name)
			if err == nil {
				deleted[name], err = data, a.store.Delete(ctx, name)
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return a.fault(name, err)
			}
		}
		ctx := context.WithoutCancel(ctx)
		now, listErr := filesOf(ctx, a.store)
		used = now.rosterTags()
		for name, data := range deleted {
			if used[rosterTag(name)] || listErr != nil {
				if err := write(ctx, a.store, name, data); err != nil {
					return err
				}
			}
		}
		if listErr != nil {
			return listErr
		}
	}
	return nil
}
