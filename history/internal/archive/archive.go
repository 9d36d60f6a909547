// Package archive reads and writes the runs in a store. It knows the names of
// files, how shards and attempts make a run, and which slot holds which test.
// It does not know what runs are for.
package archive

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// Store is the history package's Store.
type Store interface {
	List(ctx context.Context) ([]string, error)
	Get(ctx context.Context, name string) ([]byte, error)
	Put(ctx context.Context, name string, data []byte) error
	Delete(ctx context.Context, name string) error
	String() string
}

// Archive is the runs in a store. It is safe for concurrent use.
type Archive struct {
	store     Store
	parts     cache[*Part]
	rosters   cache[*part.Roster]
	verdicts  cache[part.Verdicts]
	summaries cache[*part.Summary]
}

// New returns the archive in a store.
func New(store Store) *Archive { return &Archive{store: store} }

// String says where the archive is.
func (a *Archive) String() string { return a.store.String() }

// Part is one environment, shard and attempt of a run, and the name of its file.
type Part struct {
	*part.Part
	name Name
}

// fault names the file in which an error was met.
func fault(store Store, name string, err error) error {
	if errors.Is(err, part.ErrDamaged) {
		err = fmt.Errorf("%w; run 'testdelta history check --repair'", err)
	}
	return fmt.Errorf("history %s: file %s: %w", store, name, err)
}

// Lost reports whether an error is that of a file that is damaged or missing.
func Lost(err error) bool { return errors.Is(err, part.ErrDamaged) || errors.Is(err, fs.ErrNotExist) }

// UnlessLost drops such an error, for those who can do without the file.
func UnlessLost(err error) error {
	if Lost(err) {
		return nil
	}
	return err
}

func (a *Archive) fault(name string, err error) error { return fault(a.store, name, err) }

func write(ctx context.Context, store Store, name string, data []byte) error {
	if err := store.Put(ctx, name, data); err != nil {
		return fault(store, name, err)
	}
	return nil
}

func (a *Archive) delete(ctx context.Context, names ...string) error {
	for _, name := range names {
		if err := a.store.Delete(ctx, name); err != nil {
			return a.fault(name, err)
		}
	}
	return nil
}

// read gets a file and decodes it.
func read[T any](ctx context.Context, store Store, name string, decode func([]byte) (T, error)) (file T, err error) {
	data, err := store.Get(ctx, name)
	if err == nil {
		file, err = decode(data)
	}
	if err != nil {
		return file, fault(store, name, err)
	}
	return file, nil
}

// Part reads a part.
func (a *Archive) Part(ctx context.Context, name Name) (*Part, error) {
	return a.parts.get(string(name), func() (*Part, error) {
		p, err := read(ctx, a.store, string(name), part.Decode)
		return &Part{p, name}, err
	})
}

func (a *Archive) roster(ctx context.Context, hash string) (*part.Roster, error) {
	return a.rosters.get(hash, func() (*part.Roster, error) {
		return read(ctx, a.store, hash+rosterSuffix, func(data []byte) (*part.Roster, error) { return part.DecodeRoster(data, hash) })
	})
}

// Tests returns the names that a part lists.
func (a *Archive) Tests(ctx context.Context, name Name) (ids []testdelta.ID, err error) {
	p, err := a.Part(ctx, name)
	if err != nil {
		return nil, err
	}
	names, err := a.names(ctx, p)
	for slot := 0; err == nil && slot < p.Slots; slot++ {
		ids = append(ids, names.at(slot).ID)
	}
	return ids, err
}

// names has the entries of a part's slots.
type names struct{ shared, extras part.List }

func (n *names) at(slot int) part.Entry {
	if slot < n.shared.Len() {
		return n.shared.At(slot)
	}
	return n.extras.At(slot - n.shared.Len())
}

// names reads the entries of a part's slots.
func (a *Archive) names(ctx context.Context, p *Part) (n names, err error) {
	if p.Roster != "" {
		roster, err := a.roster(ctx, p.Roster)
		if err != nil {
			return n, err
		}
		n.shared = roster.List
	}
	if n.extras, err = p.Extras(); err == nil && n.shared.Len() != p.Shared {
		err = fmt.Errorf("%w: it does not fit %s", part.ErrDamaged, p.Roster+rosterSuffix)
	}
	if err != nil {
		return n, a.fault(string(p.name), err)
	}
	return n, nil
}
