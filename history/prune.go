package history

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// Keep says which runs [History.Prune] keeps: those that meet either condition.
type Keep struct {
	Runs int           // the latest this many of each environment
	Age  time.Duration // those recorded no longer ago than this
}

// Prune removes old runs, and returns how many. Beyond what it is told to, it
// keeps each environment's latest full run of the base branch, and the runs with
// each live test's last significant result, so that no baseline is lost. It is
// safe beside writers, and leaves a small marker file that [Live] honours.
func (h *History) Prune(ctx context.Context, keep Keep) (removed int, err error) {
	if keep.Runs < 0 || keep.Age < 0 || keep == (Keep{}) {
		return 0, errors.New("say which runs to keep: a positive number of runs, an age, or both")
	}
	var doomed index
	err = h.withIndex(ctx, func(all index) error {
		doomed = nil
		byEnv := map[string]index{}
		for _, e := range slices.Backward(all) {
			byEnv[e[0].env()] = append(byEnv[e[0].env()], e)
		}
		for _, x := range byEnv {
			if err := h.sortByCommit(ctx, x); err != nil {
				return err
			}
			old, err := h.dispensable(ctx, x, keep)
			if err != nil {
				return err
			}
			doomed = append(doomed, old...)
		}
		return nil
	})
	if err != nil || len(doomed) == 0 {
		return 0, err
	}
	return len(doomed), h.remove(ctx, slices.Concat(doomed...))
}

// sortByCommit puts runs, newest first, in the order of their commits, so that
// an old commit that was run again does not pass for the latest.
func (h *History) sortByCommit(ctx context.Context, x index) error {
	made, first := map[partName]time.Time{}, map[string]time.Time{}
	err := h.walk(ctx, x, func(e entry, s *stored) error {
		made[e[0]] = when(&s.Info)
		if s.Commit != "" {
			first[e[0].commit()] = s.Recorded
		}
		return nil
	})
	firstRun := func(e entry) time.Time { return cmp.Or(first[e[0].commit()], e[0].time()) }
	slices.SortStableFunc(x, func(a, b entry) int {
		return cmp.Or(made[b[0]].Compare(made[a[0]]), firstRun(b).Compare(firstRun(a)))
	})
	return err
}

// dispensable returns the runs that can go, of one environment's, newest first.
func (h *History) dispensable(ctx context.Context, x index, keep Keep) (doomed index, err error) {
	var (
		settled = map[testdelta.ID]bool{} // each live test, and whether its last significant result is safe
		spent   = map[string]bool{}       // the slots whose tests are all settled or dead
		open    = 0
		full    = false
		count   = 0
	)
	err = h.walk(ctx, x, func(e entry, s *stored) error {
		count++
		kept := count <= keep.Runs || keep.Age > 0 && time.Since(e[len(e)-1].time()) <= keep.Age
		evidence := !s.spoiled && !s.Branched && !s.Dirty
		if evidence && !full && s.Whole() {
			kept, full = true, true
		}
		alive := kept || evidence && !full
		for _, p := range s.current {
			if spent[p.name.slots()] || !alive && (!evidence || open == 0) {
				continue
			}
			names, err := h.slots(ctx, p)
			if err != nil {
				return err
			}
			unsettled := false
			for i, mark := range p.Marks {
				id, mark := h.Names.of(names.at(i).ID).Identity(), part.Mark(mark)
				done, live := settled[id]
				if !live && alive && mark != part.Absent {
					settled[id], live = false, true
					open++
				}
				if live && !done && evidence && mark != part.Absent && mark.Status().Significant() {
					settled[id], done, kept = true, true, true
					open--
				}
				unsettled = unsettled || !done && (live || alive)
			}
			spent[p.name.slots()] = !unsettled
		}
		if !kept {
			doomed = append(doomed, e)
		}
		return nil
	})
	return doomed, err
}

// remove deletes parts, and then the rosters that only they used.
func (h *History) remove(ctx context.Context, parts []partName) error {
	before, err := filesOf(ctx, h.store)
	if err != nil {
		return err
	}
	pruned := part.Pruned{}
	if err := readMarkers(ctx, h.store, before.markers, pruned); err != nil {
		return err
	}
	names := append(files{parts: parts}.needed(), before.markers...)
	for _, name := range names {
		pruned.Add(name)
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

func readMarkers(ctx context.Context, store Store, markers []string, into part.Pruned) error {
	for _, name := range markers {
		data, err := store.Get(ctx, name)
		if err == nil {
			err = into.Read(data)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // another prune took it into its own
			return fault(store, name, err)
		}
	}
	return nil
}
