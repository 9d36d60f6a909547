package history

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// entry is one environment of one run, as the names of its files show it.
// The names are in order of recording, and the first gives the run its place in time.
type entry []partName

// index is the entries of a history, oldest first.
type index []entry

func (h *History) index(ctx context.Context) (index, error) {
	files, err := h.store.List(ctx)
	if err != nil {
		return nil, fmt.Errorf("history %s: %w", h.store, err)
	}
	names := make([]partName, 0, len(files))
	for _, file := range files {
		// Hidden files are others' by-products, such as the "._" twins in an archive made on macOS.
		if !strings.HasSuffix(file, partSuffix) || strings.HasPrefix(file, ".") {
			continue
		}
		if !partName(file).valid() {
			return nil, h.fault(file, errors.New("the name is not one that this testdelta writes: upgrade testdelta, or remove the file"))
		}
		names = append(names, partName(file))
	}
	slices.Sort(names)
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

func (x index) where(keep func(partName) bool) index {
	var kept index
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
