package archive

import (
	"context"
	"slices"
)

// Remove deletes runs, and then the files that only they needed. It leaves a marker
// that lists them, and the runs that are kept alone; see [Archive.KeptAlone].
func (a *Archive) Remove(ctx context.Context, runs, keptAlone Index) error {
	f, err := a.Files(ctx)
	if err != nil {
		return err
	}
	var names []string
	if len(runs) > 0 {
		m, err := readMarker(ctx, a.store, f.markers, false)
		if err != nil {
			return err
		}
		for _, e := range runs {
			for _, name := range e.Parts {
				m.Add(name.key())
				m.Add(prunedRunKey(name.Run(), name.Project()))
				names = append(names, string(name))
			}
		}
		for _, e := range keptAlone {
			m.Add(keptAloneKey(e.Name))
		}
		if err := a.saveMarker(ctx, m); err != nil {
			return err
		}
	}
	if err := a.delete(ctx, names...); err != nil {
		return err
	}
	return a.tidy(ctx)
}

// tidy removes what is left of forgotten runs, and every file that no part needs.
func (a *Archive) tidy(ctx context.Context) error {
	f, err := a.Files(ctx)
	if err == nil && len(f.forgotten) > 0 {
		if err = a.purge(ctx, f); err == nil {
			f, err = a.Files(ctx)
		}
	}
	if err != nil {
		return err
	}
	a.Sweep(ctx, f)
	if err := a.delete(ctx, f.staleSummaries()...); err != nil {
		return err
	}
	parts := f.withAside()
	judged := setOf(parts, Name.verdictsPrefix)
	if err := a.delete(ctx, slices.DeleteFunc(f.verdicts, func(name string) bool { return judged[name[:verdictsPrefixLength]] })...); err != nil {
		return err
	}
	used := setOf(parts, Name.roster)
	return a.removeRosters(ctx, slices.DeleteFunc(f.rosters, func(name string) bool { return used[rosterTag(name)] }))
}

// withAside returns the parts, and those that were set aside and may come back.
func (f *Files) withAside() []Name {
	parts := slices.Clip(f.Parts)
	for _, aside := range f.aside {
		if name, isPart := asidePart(aside); isPart {
			parts = append(parts, name)
		}
	}
	return parts
}

// heldBytes is how much of the rosters that are being removed is held in memory at once.
const heldBytes = 256 << 20

// removeRosters deletes rosters that no part used just now. A writer may
// take one up meanwhile, so they are put back if a part has come to need them;
// a writer whose part comes later still makes sure of its roster itself.
func (a *Archive) removeRosters(ctx context.Context, rosters []string) (failed error) {
	for len(rosters) > 0 && failed == nil {
		deleted := map[string][]byte{}
		for size := 0; len(rosters) > 0 && size < heldBytes && failed == nil; rosters = rosters[1:] {
			switch data, err := a.store.Get(ctx, rosters[0]); {
			case err == nil:
				deleted[rosters[0]], size, failed = data, size+len(data), a.delete(ctx, rosters[0])
			case !Lost(err):
				failed = a.fault(rosters[0], err)
			}
		}
		ctx := context.WithoutCancel(ctx)
		now, listErr := a.Files(ctx)
		var used map[string]bool
		if listErr == nil {
			used = setOf(now.Parts, Name.roster)
		}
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
	return failed
}
