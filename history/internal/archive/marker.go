package archive

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/testdelta/testdelta/history/internal/part"
)

// marker is what the prune markers of a store list, taken together.
type marker struct {
	part.Pruned
	sizes map[string]int // of the files that were read, by name
}

// prunes reports whether a part was pruned. Format 1 lists its name, and format 2 its key.
func (m marker) prunes(n Name) bool { return m.Has(n.key()) || m.Has(string(n)) }

func keptAloneKey(n Name) string {
	if n.Project() == NoProject {
		return n.Env() + "/" + n.Run()
	}
	return n.Env() + "/" + n.Run() + "/" + n.Project()
}

// prunedRunKey lists a run that was pruned, so that it can still be forgotten.
func prunedRunKey(run, project string) string { return "run/" + run + "-" + project }

// replacedKey lists a part that was written again without its secrets.
func replacedKey(n Name) string { return "replaced/" + string(n) }

// readMarker reads some markers. It passes over a damaged one only if lenient is set.
func readMarker(ctx context.Context, store Store, names []string, lenient bool) (marker, error) {
	m := marker{part.Pruned{}, map[string]int{}}
	for _, name := range names {
		switch one, err := read(ctx, store, name, part.DecodePruned); {
		case err == nil:
			maps.Copy(m.Pruned, one)
			m.sizes[name] = len(one)
		case errors.Is(err, fs.ErrNotExist): // another prune has taken it into its own
		case !lenient || !Lost(err):
			return m, err
		}
	}
	return m, nil
}

// saveMarker leaves one file in place of those that m was read from, which may only have grown since.
func (a *Archive) saveMarker(ctx context.Context, m marker) error {
	names := slices.Sorted(maps.Keys(m.sizes))
	if i := slices.IndexFunc(names, func(name string) bool { return m.sizes[name] == len(m.Pruned) }); i >= 0 {
		return a.delete(ctx, slices.Delete(names, i, i+1)...)
	}
	if len(m.Pruned) == 0 {
		return nil
	}
	data, hash := m.Encode()
	if err := a.ensure(ctx, hash+markerSuffix, data); err != nil {
		return err
	}
	return a.delete(ctx, names...)
}

// spare takes out of another history's marker the parts that this one holds, so
// that its prune does not reach them. Those parts are then not alone either.
func (m marker) spare(held []Name) {
	if !slices.ContainsFunc(held, m.prunes) {
		return
	}
	for _, n := range held {
		m.Delete(n.key())
		m.Delete(string(n))
		m.Delete(keptAloneKey(n))
		m.Delete(prunedRunKey(n.Run(), n.Project()))
	}
}

// replaced returns those of some parts that were written again, if the new one is among them too.
func (m marker) replaced(parts []Name) (old []Name) {
	if len(m.Pruned) == 0 {
		return nil
	}
	current := map[string]bool{}
	for _, n := range parts {
		if m.Has(replacedKey(n)) {
			old = append(old, n)
		} else {
			current[n.key()] = true
		}
	}
	return slices.DeleteFunc(old, func(n Name) bool { return !current[n.key()] })
}

// KeptAlone returns a function that reports whether a prune kept a run, for some test's
// sake, while it removed the runs that followed. An imported part says so in its header instead.
func (a *Archive) KeptAlone(ctx context.Context) (func(Entry) bool, error) {
	f, err := a.Files(ctx)
	if err != nil {
		return nil, err
	}
	m, err := readMarker(ctx, a.store, f.markers, false)
	return func(e Entry) bool {
		return slices.ContainsFunc(e.Parts, func(n Name) bool { return m.Has(keptAloneKey(n)) })
	}, err
}
