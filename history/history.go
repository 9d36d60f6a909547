// Package history keeps runs, and finds the past that a run is judged against.
//
// A history is a set of immutable, checksummed files in a [Store]. Writers need
// no lock, and merging two histories is copying files.
package history

import (
	"context"
	"fmt"
	"sync"

	"github.com/testdelta/testdelta/history/internal/part"
)

// cacheBytes bounds the decoded files that a History keeps for its next call.
const cacheBytes = 256 << 20

// History reads and writes the runs in a store. It is safe for concurrent use.
type History struct {
	// Names applies to every run that is compared. Set it before the first use.
	Names Names

	store Store

	mu      sync.Mutex
	parts   map[partName]*piece
	rosters map[string]func() (*part.Roster, error)
	cached  int // bytes
}

// New returns the history in a store.
func New(store Store) *History {
	return &History{store: store, parts: map[partName]*piece{}, rosters: map[string]func() (*part.Roster, error){}}
}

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

func (h *History) piece(ctx context.Context, name partName) (*piece, error) {
	h.mu.Lock()
	p := h.parts[name]
	h.mu.Unlock()
	if p != nil {
		return p, nil
	}
	data, err := h.store.Get(ctx, string(name))
	if err != nil {
		return nil, h.fault(string(name), err)
	}
	decoded, err := part.Decode(data)
	if err != nil {
		return nil, h.fault(string(name), err)
	}
	p = &piece{decoded, name}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.reserve(p.Size())
	h.parts[name] = p
	return p, nil
}

// roster reads a roster once, however many goroutines ask for it.
func (h *History) roster(ctx context.Context, hash string) (*part.Roster, error) {
	h.mu.Lock()
	read := h.rosters[hash]
	if read == nil {
		read = sync.OnceValues(func() (*part.Roster, error) { return h.readRoster(ctx, hash) })
		h.rosters[hash] = read
	}
	h.mu.Unlock()
	return read()
}

func (h *History) readRoster(ctx context.Context, hash string) (roster *part.Roster, err error) {
	data, err := h.store.Get(ctx, hash+rosterSuffix)
	if err == nil {
		roster, err = part.DecodeRoster(data, hash)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if err != nil {
		delete(h.rosters, hash)
		return nil, h.fault(hash+rosterSuffix, err)
	}
	const entryBytes = 128
	h.reserve(len(roster.Entries) * entryBytes)
	return roster, nil
}

// reserve empties the cache when it is full. Files never change, so nothing in it goes stale.
func (h *History) reserve(bytes int) {
	if h.cached += bytes; h.cached > cacheBytes {
		clear(h.parts)
		clear(h.rosters)
		h.cached = bytes
	}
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
