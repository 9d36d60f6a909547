package archive

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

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
		case strings.HasPrefix(name, "."): // others' by-products, such as the "._" twins in an archive made on macOS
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

// Merge copies the runs of another history that this one lacks, and returns the
// number of files that took.
func (a *Archive) Merge(ctx context.Context, from Store) (int, error) {
	f, err := filesOf(ctx, from)
	if err != nil {
		return 0, err
	}
	if len(f.parts) == 0 {
		return 0, fmt.Errorf("history %s has no runs", from)
	}
	return Copy(ctx, a.store, from, f.needed())
}

// Live returns, sorted, the names that the union of some stores should hold:
// their histories' files, without those that a prune in any of them removed.
// With [Copy], it keeps stores in step without bringing pruned runs back.
func Live[S Store](ctx context.Context, stores ...S) ([]string, error) {
	var union files
	pruned := part.Pruned{}
	for _, store := range stores {
		f, err := filesAndPruned(ctx, store, pruned)
		if err != nil {
			return nil, err
		}
		union.parts, union.rosters = append(union.parts, f.parts...), append(union.rosters, f.rosters...)
		union.markers, union.verdicts = append(union.markers, f.markers...), append(union.verdicts, f.verdicts...)
	}
	union.parts = slices.DeleteFunc(union.parts, func(n Name) bool { return pruned.Has(string(n)) })
	names := append(union.needed(), slices.DeleteFunc(union.markers, pruned.Has)...)
	slices.Sort(names)
	return slices.Compact(names), nil
}

// Copy puts into dst those of the named files that src has and dst lacks, and
// returns their number. A damaged file is an error. However it ends, dst is a
// whole history.
func Copy(ctx context.Context, dst, src Store, names []string) (copied int, err error) {
	from, err := filesOf(ctx, src)
	if err != nil {
		return 0, err
	}
	to, err := filesOf(ctx, dst)
	if err != nil {
		return 0, err
	}
	wanted := make(map[string]bool, len(names))
	for _, name := range names {
		wanted[name] = true
	}
	for _, name := range slices.Concat(to.needed(), to.rosters, to.markers, to.verdicts) {
		delete(wanted, name)
	}
	rosters := map[string]bool{noRoster: true}
	for _, name := range slices.Concat(from.rosters, to.rosters) {
		rosters[rosterTag(name)] = true
	}
	var parts []string
	for _, name := range from.parts {
		if wanted[string(name)] && !rosters[name.roster()] {
			return 0, fault(src, string(name), fmt.Errorf("its list of names, %s…%s, is missing", name.roster(), rosterSuffix))
		}
		parts = append(parts, string(name))
	}
	for _, kind := range [][]string{from.rosters, from.verdicts, parts, from.markers} {
		kind = slices.DeleteFunc(kind, func(name string) bool { return !wanted[name] })
		if err := copyFiles(ctx, dst, src, kind); err != nil {
			return copied, err
		}
		copied += len(kind)
	}
	return copied, nil
}

func copyFiles(ctx context.Context, dst, src Store, names []string) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8) // writes wait on the disk, not on the processor
	for _, name := range names {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			data, err := src.Get(ctx, name)
			if err == nil {
				err = part.Check(data)
			}
			if err != nil {
				return fault(src, name, err)
			}
			return write(ctx, dst, name, data)
		})
	}
	return group.Wait()
}
