package history

import (
	"context"
	"errors"
	"io/fs"
	"slices"
)

// entry is one environment of one run, as the names of its files show it.
// The names are in order of recording, and the first gives the run its place in time.
type entry []partName

// index is the entries of a history, oldest first.
type index []entry

func (h *History) index(ctx context.Context) (index, error) {
	f, err := filesOf(ctx, h.store)
	if err != nil {
		return nil, err
	}
	names := f.parts
	entries := make(index, 0, len(names))
	at := make(map[string]int, len(names))
	for i, name := range names {
		if j, ok := at[name.runEnv()]; ok {
			entries[j] = append(entries[j], name)
		} else {
			at[name.runEnv()] = len(entries)
			entries = append(entries, names[i:i+1:i+1])
		}
	}
	return entries, nil
}

// withIndex calls read with the index, and again with a fresh one for as long as
// files that it needs are pruned under it.
func (h *History) withIndex(ctx context.Context, read func(index) error) error {
	x, err := h.index(ctx)
	for err == nil {
		missing := read(x)
		if !errors.Is(missing, fs.ErrNotExist) {
			return missing
		}
		stale := x
		if x, err = h.index(ctx); err == nil && slices.EqualFunc(x, stale, slices.Equal) {
			return missing
		}
	}
	return err
}

func (x index) where(keep func(partName) bool) index {
	kept := make(index, 0, len(x))
	for _, e := range x {
		if keep(e[0]) {
			kept = append(kept, e)
		}
	}
	return kept
}

func (x index) inEnv(env string) index {
	tag := shortTag(env)
	return x.where(func(n partName) bool { return n.env() == tag })
}

// find returns the position of the first entry of a run, or -1.
func (x index) find(id string) int {
	tag := longTag(id)
	return slices.IndexFunc(x, func(e entry) bool { return e[0].run() == tag })
}
