package archive

import (
	"context"
	"errors"
	"io/fs"
	"slices"
)

// Entry is one environment of one run, as the names of its files show it.
type Entry struct {
	// Name is that of its first part, which gives the run its place in time.
	Name
	// Parts are in order of recording.
	Parts    []Name
	verdicts []string
}

// Index is the entries of a history, oldest first unless said otherwise.
type Index []Entry

func (a *Archive) index(ctx context.Context) (Index, error) {
	f, err := filesOf(ctx, a.store)
	if err != nil {
		return nil, err
	}
	entries := make(Index, 0, len(f.parts))
	at := make(map[string]int, len(f.parts))
	for i, name := range f.parts {
		if j, ok := at[name.runEnv()]; ok {
			entries[j].Parts = append(entries[j].Parts, name)
		} else {
			at[name.runEnv()] = len(entries)
			entries = append(entries, Entry{Name: name, Parts: f.parts[i : i+1 : i+1]})
		}
	}
	for _, name := range f.verdicts {
		if j, ok := at[name[:runEnvLength]]; ok {
			entries[j].verdicts = append(entries[j].verdicts, name)
		}
	}
	return entries, nil
}

// WithIndex calls read with the index. If a prune removes a file that read needs
// meanwhile, it calls read again with a fresh index.
func (a *Archive) WithIndex(ctx context.Context, read func(Index) error) error {
	same := func(a, b Entry) bool { return slices.Equal(a.Parts, b.Parts) && slices.Equal(a.verdicts, b.verdicts) }
	x, err := a.index(ctx)
	for err == nil {
		missing := read(x)
		if !errors.Is(missing, fs.ErrNotExist) {
			return missing
		}
		stale := x
		if x, err = a.index(ctx); err == nil && slices.EqualFunc(x, stale, same) {
			return missing
		}
	}
	return err
}

// Where returns the entries that keep reports true for.
func (x Index) Where(keep func(Entry) bool) Index {
	return slices.DeleteFunc(slices.Clone(x), func(e Entry) bool { return !keep(e) })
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
