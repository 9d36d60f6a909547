// Package history keeps runs, and finds the past that a run is judged against.
//
// A history is a set of immutable, checksummed files in a [Store]. Writers need
// no lock, and merging two histories is copying files.
package history

import (
	"context"
	"fmt"

	"github.com/testdelta/testdelta/history/internal/part"
)

// History reads and writes the runs in a store. It is safe for concurrent use.
type History struct {
	// Names applies to every run that is compared. Set it before the first use.
	Names Names
	// WholeStreaks follows a standing failure back to its first run, however long
	// that takes to read. Otherwise 216 runs are enough.
	WholeStreaks bool

	store Store

	parts   cache[*piece]
	rosters cache[*part.Roster]
}

// New returns the history in a store.
func New(store Store) *History { return &History{store: store} }

// piece is a part and the name of its file.
type piece struct {
	*part.Part
	name partName
}

// fault names the file in which an error was met.
func fault(store Store, name string, err error) error {
	return fmt.Errorf("history %s: file %s: %w", store, name, err)
}

func (h *History) fault(name string, err error) error { return fault(h.store, name, err) }

func write(ctx context.Context, store Store, name string, data []byte) error {
	if err := store.Put(ctx, name, data); err != nil {
		return fault(store, name, err)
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

func (h *History) piece(ctx context.Context, name partName) (*piece, error) {
	return h.parts.get(string(name), func() (*piece, error) {
		p, err := read(ctx, h.store, string(name), part.Decode)
		return &piece{p, name}, err
	})
}

func (h *History) roster(ctx context.Context, hash string) (*part.Roster, error) {
	return h.rosters.get(hash, func() (*part.Roster, error) {
		return read(ctx, h.store, hash+rosterSuffix, func(data []byte) (*part.Roster, error) { return part.DecodeRoster(data, hash) })
	})
}

// slots names the slots of a part.
type slots struct{ shared, extras []part.Entry }

func (s slots) at(i int) *part.Entry {
	if i < len(s.shared) {
		return &s.shared[i]
	}
	return &s.extras[i-len(s.shared)]
}

func (h *History) slots(ctx context.Context, p *piece) (s slots, err error) {
	if p.Roster != "" {
		roster, err := h.roster(ctx, p.Roster)
		if err != nil {
			return s, err
		}
		s.shared = roster.Entries
	}
	if s.extras, err = p.Extras(); err == nil && len(s.shared) != p.Shared {
		err = fmt.Errorf("the file is damaged: it does not fit %s", p.Roster+rosterSuffix)
	}
	if err != nil {
		return s, h.fault(string(p.name), err)
	}
	return s, nil
}
