package archive

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/testdelta/testdelta/history/internal/part"
)

// Synced is the history package's Synced.
type Synced struct {
	Copied  int
	Forgot  bool
	Skipped []string
	Damaged []string
}

// Merge is [Archive.Sync], but the other history's prunes do not reach the runs that this one has.
func (a *Archive) Merge(ctx context.Context, from Store) (Synced, error) {
	return a.sync(ctx, from, true)
}

// Sync makes the archive the union of itself and another, without what was pruned or
// forgotten in either. However it ends, the archive is a whole history.
func (a *Archive) Sync(ctx context.Context, from Store) (Synced, error) {
	return a.sync(ctx, from, false)
}

func (a *Archive) sync(ctx context.Context, from Store, merging bool) (Synced, error) {
	theirs, err := filesOf(ctx, from)
	if err != nil {
		return Synced{}, err
	}
	if merging && len(theirs.Parts)+len(theirs.forgotten) == 0 {
		return Synced{}, fmt.Errorf("history %s has no runs", from)
	}
	ours, err := a.Files(ctx)
	if err != nil {
		return Synced{}, err
	}
	t := &transfer{to: a, from: from, ours: ours, theirs: theirs, merging: merging, plan: New(newUnion(from.String()))}
	if err := t.makePlan(ctx); err != nil {
		return Synced{}, err
	}
	err = t.carryOut(ctx)
	return t.done, err
}

// transfer is one merge or sync. It works out in memory what the archive should hold, so that nothing forgotten is ever written to it.
type transfer struct {
	to, plan     *Archive
	from         Store
	ours, theirs *Files
	merging      bool

	mu   sync.Mutex
	done Synced
	lost map[string]bool // the tags of rosters that have no whole copy
}

func (t *transfer) makePlan(ctx context.Context) error {
	u := t.plan.store.(*union)
	u.include(t.to.store, slices.Concat(t.ours.stored()...))
	u.include(t.from, slices.Concat(t.theirs.stored()...))
	if t.merging {
		if err := t.spareOurRuns(ctx); err != nil {
			return err
		}
	}
	f, err := t.plan.Files(ctx)
	if err != nil {
		return err
	}
	m, err := readMarker(ctx, u, f.markers, true)
	if err != nil {
		return err
	}
	pruned := slices.DeleteFunc(slices.Clone(f.Parts), func(n Name) bool {
		_, had := slices.BinarySearch(t.ours.Parts, n)
		return t.merging && had || !m.prunes(n)
	})
	return errors.Join(t.plan.saveMarker(ctx, m), t.plan.delete(ctx, texts(append(pruned, m.replaced(f.Parts)...))...), t.plan.tidy(ctx))
}

// spareOurRuns replaces the other history's markers, if they list runs that this one has.
func (t *transfer) spareOurRuns(ctx context.Context) error {
	foreign := slices.DeleteFunc(slices.Clone(t.theirs.markers), func(name string) bool { return slices.Contains(t.ours.markers, name) })
	m, err := readMarker(ctx, t.from, foreign, true)
	size := len(m.Pruned)
	if m.spare(t.ours.Parts); err != nil || len(m.Pruned) == size {
		return err
	}
	return errors.Join(t.plan.delete(ctx, slices.Collect(maps.Keys(m.sizes))...), t.plan.saveMarker(ctx, marker{Pruned: m.Pruned}))
}

func (t *transfer) carryOut(ctx context.Context) error {
	want, err := t.plan.Files(ctx)
	if err != nil {
		return err
	}
	had, offered := setOf(slices.Concat(t.ours.stored()...), itself), setOf(slices.Concat(t.theirs.stored()...), itself)
	t.done.Forgot, t.lost = len(want.forgotten) > len(t.ours.forgotten), setOf(want.Parts, Name.roster)
	delete(t.lost, noRoster)
	for _, name := range want.rosters {
		delete(t.lost, rosterTag(name))
	}
	for _, kind := range want.stored() {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(8) // writes wait on the disk, not on the processor
		for _, name := range kind {
			if !t.merging || offered[name] || !had[name] {
				group.Go(func() error { return t.bring(ctx, name, had[name]) })
			}
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return t.clear(ctx, want)
}

// bring copies a file that the archive lacks, or has a damaged copy of.
func (t *transfer) bring(ctx context.Context, name string, had bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if had {
		if _, err := getWhole(ctx, t.to.store, name); !errors.Is(err, part.ErrDamaged) {
			return UnlessLost(err)
		}
	}
	data, err := getWhole(ctx, t.plan.store, name)
	if isPart := strings.HasSuffix(name, partSuffix); err == nil && isPart && !had && t.lost[Name(name).roster()] {
		err = part.ErrDamaged
	}
	switch {
	case err == nil && had:
		err = t.to.ensure(ctx, name, data)
	case err == nil:
		err = write(ctx, t.to.store, name, data)
	case Lost(err) && isSummary(name): // the next recording makes it again
		return t.to.delete(ctx, name)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case err == nil:
		t.done.Copied++
		return nil
	case !Lost(err):
		return err
	case errors.Is(err, fs.ErrNotExist): // a prune has taken it meanwhile
	case had:
		t.done.Damaged = append(t.done.Damaged, name)
	default:
		t.done.Skipped = append(t.done.Skipped, name)
	}
	if strings.HasSuffix(name, rosterSuffix) {
		t.lost[rosterTag(name)] = true
	}
	return nil
}

// clear deletes the archive's files that the plan lacks, and what was set aside and is now whole again.
func (t *transfer) clear(ctx context.Context, want *Files) error {
	wanted := setOf(slices.Concat(want.stored()...), itself)
	notReplaced := map[string]bool{} // the keys of the parts that could not be copied
	for _, name := range t.done.Skipped {
		if Name(name).valid() {
			notReplaced[Name(name).key()] = true
		}
	}
	parts := slices.DeleteFunc(slices.Clone(t.ours.Parts), func(n Name) bool { return notReplaced[n.key()] })
	gone := slices.DeleteFunc(slices.Concat(texts(parts), texts(t.ours.dead), t.ours.markers, t.ours.summaries), func(name string) bool { return wanted[name] })
	if err := t.to.delete(ctx, gone...); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	now, err := t.to.Files(ctx)
	if err != nil {
		return err
	}
	has := setOf(now.rosters, itself)
	for _, name := range want.rosters { // a prune that did not yet see their parts may have taken them
		if !has[name] && !t.lost[rosterTag(name)] {
			if err := t.bring(ctx, name, false); err != nil {
				return err
			}
		}
	}
	whole := setOf(slices.Concat(now.stored()...), asideName)
	if err := t.to.delete(ctx, slices.DeleteFunc(now.aside, func(name string) bool { return !whole[name] })...); err != nil {
		return err
	}
	if len(gone) == 0 && !t.done.Forgot {
		t.to.Sweep(ctx, now)
		return nil
	}
	return t.to.tidy(ctx)
}
