package history

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta/history/internal/part"
)

// remove deletes parts, and then the rosters that only they used.
func (h *History) remove(ctx context.Context, parts []partName, remnants index) error {
	pruned := part.Pruned{}
	before, err := filesAndPruned(ctx, h.store, pruned)
	if err != nil {
		return err
	}
	names := append(files{parts: parts}.needed(), before.markers...)
	for _, name := range names {
		pruned.Add(name)
	}
	for _, e := range remnants {
		pruned.Add(remnantName(e))
	}
	marker, hash := pruned.Encode()
	if err := write(ctx, h.store, hash+markerSuffix, marker); err != nil {
		return err
	}
	for _, name := range names {
		if err := h.store.Delete(ctx, name); err != nil {
			return h.fault(name, err)
		}
	}
	freed := files{parts: parts}.rosterTags()
	return h.removeRosters(ctx, slices.DeleteFunc(before.rosters, func(name string) bool { return !freed[rosterTag(name)] }))
}

// removeRosters deletes those of some rosters that no part uses. A writer may
// take one up meanwhile, so they are put back if a part has come to need them;
// a writer whose part comes later still makes sure of its roster itself.
func (h *History) removeRosters(ctx context.Context, rosters []string) error {
	for some := range slices.Chunk(rosters, batch) {
		now, err := filesOf(ctx, h.store)
		if err != nil {
			return err
		}
		used, deleted := now.rosterTags(), map[string][]byte{}
		for _, name := range some {
			if used[rosterTag(name)] {
				continue
			}
			data, err := h.store.Get(ctx, name)
			if err == nil {
				deleted[name], err = data, h.store.Delete(ctx, name)
			}
			if unlessMissing(err) != nil {
				return h.fault(name, err)
			}
		}
		ctx := context.WithoutCancel(ctx)
		now, listErr := filesOf(ctx, h.store)
		used = now.rosterTags()
		for name, data := range deleted {
			if used[rosterTag(name)] || listErr != nil {
				if err := write(ctx, h.store, name, data); err != nil {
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

// filesAndPruned is filesOf, and adds what the store's markers list to a set.
func filesAndPruned(ctx context.Context, store Store, into part.Pruned) (files, error) {
	f, err := filesOf(ctx, store)
	if err != nil {
		return files{}, err
	}
	for _, name := range f.markers {
		data, err := store.Get(ctx, name)
		if err == nil {
			err = into.Read(data)
		}
		if unlessMissing(err) != nil { // another prune may have taken it into its own
			return files{}, fault(store, name, err)
		}
	}
	return f, nil
}
