package archive

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/testdelta/testdelta/history/internal/part"
)

// Merge copies the runs of another history that this one lacks, and returns the
// number of files that took.
func (a *Archive) Merge(ctx context.Context, from Store) (int, error) {
	pruned := part.Pruned{}
	f, err := filesAndPruned(ctx, from, pruned)
	if err != nil {
		return 0, err
	}
	if len(f.parts) == 0 {
		return 0, fmt.Errorf("history %s has no runs", from)
	}
	have, err := filesOf(ctx, a.store)
	if err != nil {
		return 0, err
	}
	// The other's markers would remove runs here. All that is taken of them is which new runs were kept alone.
	alone := part.Pruned{}
	for _, name := range f.parts {
		if _, had := slices.BinarySearch(have.parts, name); !had && pruned.Has(keptAloneName(name)) {
			alone.Add(keptAloneName(name))
		}
	}
	if len(alone) > 0 {
		marker, hash := alone.Encode()
		if err := write(ctx, a.store, hash+markerSuffix, marker); err != nil {
			return 0, err
		}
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
