package archive

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/history/internal/part"
)

// files is the names in a store that belong to a history, by kind.
type files struct {
	parts                      []Name // sorted
	rosters, markers, verdicts []string
}

func filesOf(ctx context.Context, store Store) (files, error) {
	names, err := store.List(ctx)
	if err != nil {
		return files{}, fmt.Errorf("history %s: %w", store, err)
	}
	f := files{parts: make([]Name, 0, len(names))}
	for _, name := range names {
		switch {
		case strings.HasPrefix(name, "."): // hidden files, such as the "._" copies in an archive made on macOS
		case strings.HasSuffix(name, partSuffix):
			if !Name(name).valid() {
				return files{}, fault(store, name, errForeignName)
			}
			f.parts = append(f.parts, Name(name))
		case hashed(name, rosterSuffix):
			f.rosters = append(f.rosters, name)
		case hashed(name, markerSuffix):
			f.markers = append(f.markers, name)
		case isVerdicts(name):
			f.verdicts = append(f.verdicts, name)
		}
	}
	slices.Sort(f.parts)
	slices.Sort(f.verdicts)
	return f, nil
}

// needed returns the names of the parts and of the rosters and verdicts that go with them.
func (f files) needed() []string {
	names := make([]string, len(f.parts))
	runs := make(map[string]bool, len(f.parts))
	for i, name := range f.parts {
		names[i], runs[name.runEnv()] = string(name), true
	}
	for _, name := range f.verdicts {
		if runs[name[:runEnvLength]] {
			names = append(names, name)
		}
	}
	used := f.rosterTags()
	for _, name := range f.rosters {
		if used[rosterTag(name)] {
			names = append(names, name)
		}
	}
	return names
}

func (f files) rosterTags() map[string]bool {
	tags := map[string]bool{}
	for _, name := range f.parts {
		tags[name.roster()] = true
	}
	return tags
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
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // another prune may have taken it into its own
			return files{}, fault(store, name, err)
		}
	}
	return f, nil
}
