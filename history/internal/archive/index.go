package archive

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"
)

// Entry is one environment of one run, as the names of its files show it.
type Entry struct {
	// Name is that of its first part, which gives the run its place in time.
	Name
	// Parts are in order of recording.
	Parts []Name
	// Borrowed is set if the run may be another project's, so that it is read but never removed.
	Borrowed bool

	verdicts []string
	moved    int64 // its time in microseconds, if its name has one in the future
}

// Index is the entries of a history, oldest first unless said otherwise.
type Index []Entry

// Access says how a reader stands to a part.
type Access struct {
	// Group tells apart projects that are read together, since their runs may have the same ids.
	Group int32
	// Hidden leaves the part out. For Borrowed, see [Entry].
	Hidden, Borrowed bool
}

// Index returns the entries of some files. A nil access takes them all as one project's.
func (a *Archive) Index(ctx context.Context, f *Files, access func(Name) Access) (Index, error) {
	type runKey struct {
		runEnv string
		group  int32
	}
	entries := make(Index, 0, len(f.Parts))
	at := make(map[runKey]int, len(f.Parts))
	verdicts := f.verdictsByRun()
	for i, name := range f.Parts {
		var how Access
		if access != nil {
			how = access(name)
		}
		if how.Hidden {
			continue
		}
		j, ok := at[runKey{name.runEnv(), how.Group}]
		if ok {
			entries[j].Parts = append(entries[j].Parts, name)
		} else {
			j, at[runKey{name.runEnv(), how.Group}] = len(entries), len(entries)
			entries = append(entries, Entry{Name: name, Parts: f.Parts[i : i+1 : i+1]})
		}
		e := &entries[j]
		if e.Borrowed = e.Borrowed || how.Borrowed; len(verdicts) > 0 {
			e.verdicts = append(e.verdicts, verdicts[name.verdictsPrefix()]...)
			delete(verdicts, name.verdictsPrefix())
		}
	}
	return entries, a.placeFutureRuns(ctx, entries, time.Now())
}

func (f *Files) verdictsByRun() map[string][]string {
	byRun := map[string][]string{}
	for _, name := range f.verdicts {
		byRun[name[:verdictsPrefixLength]] = append(byRun[name[:verdictsPrefixLength]], name)
	}
	return byRun
}

// WithFiles calls read with the store's files. If a prune removes a file that read needs
// meanwhile, it calls read again with a fresh list.
func (a *Archive) WithFiles(ctx context.Context, read func(*Files) error) error {
	f, err := a.Files(ctx)
	for err == nil {
		missing := read(f)
		if !errors.Is(missing, fs.ErrNotExist) {
			return missing
		}
		stale := f
		if f, err = a.Files(ctx); err == nil && slices.Equal(f.Parts, stale.Parts) && slices.Equal(f.verdicts, stale.verdicts) {
			return missing
		}
	}
	return err
}

// WithIndex is [Archive.WithFiles] with the entries of all files, as one project's.
func (a *Archive) WithIndex(ctx context.Context, read func(Index) error) error {
	return a.WithFiles(ctx, func(f *Files) error {
		x, err := a.Index(ctx, f, nil)
		if err != nil {
			return err
		}
		return read(x)
	})
}

// Where returns the entries that keep reports true for. The result may be x itself, so it must not be changed.
func (x Index) Where(keep func(Entry) bool) Index {
	first := slices.IndexFunc(x, func(e Entry) bool { return !keep(e) })
	if first < 0 {
		return slices.Clip(x)
	}
	kept := slices.Clone(x[:first])
	for _, e := range x[first+1:] {
		if keep(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

// InEnv returns the entries of an environment.
func (x Index) InEnv(env string) Index {
	tag := ShortTag(env)
	return x.Where(func(e Entry) bool { return e.Env() == tag })
}

// OfRun returns the entries of a run.
func (x Index) OfRun(id string) Index {
	tag := LongTag(id)
	return x.Where(func(e Entry) bool { return e.Run() == tag })
}

// Reversed returns a copy in the opposite order.
func (x Index) Reversed() Index {
	x = slices.Clone(x)
	slices.Reverse(x)
	return x
}
