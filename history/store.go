package history

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Store keeps the files of a history. It knows nothing of what is in them: a
// name always stands for the same bytes, so stores need no locks, and the union
// of two stores is a history.
//
// Names are at most 128 of the characters 0-9, a-z, '-' and '.'. A Store must
// be safe for use by many goroutines, and by many processes where it outlives one.
type Store interface {
	// List returns the names of all files, in any order. A store that was never
	// written to is empty.
	List(ctx context.Context) ([]string, error)
	// Get returns a file's content, which the caller does not change, or an
	// error that wraps [fs.ErrNotExist].
	Get(ctx context.Context, name string) ([]byte, error)
	// Put stores a file, whole or not at all. Putting a name again is no error.
	Put(ctx context.Context, name string, data []byte) error
	// Delete removes a file. Deleting a file that is not there is no error.
	Delete(ctx context.Context, name string) error
	// String says where the store is, for messages. It must hold no secret.
	String() string
}

// Memory is a [Store] that lasts as long as the process. The zero value is empty.
type Memory struct {
	mu    sync.RWMutex
	files map[string][]byte
	names []string // in the order in which they were put, which a history sorts quickly; incomplete after a Delete
}

// List implements [Store].
func (m *Memory) List(context.Context) ([]string, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.names) != len(m.files) {
		m.names = slices.Sorted(maps.Keys(m.files))
	}
	return slices.Clone(m.names), nil
}

// Get implements [Store].
func (m *Memory) Get(_ context.Context, name string) ([]byte, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	data, ok := m.files[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return data, nil
}

// Put implements [Store].
func (m *Memory) Put(_ context.Context, name string, data []byte) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.files == nil {
		m.files = map[string][]byte{}
	}
	if _, had := m.files[name]; !had {
		m.names = append(m.names, name)
	}
	m.files[name] = slices.Clone(data)
	return nil
}

// Delete implements [Store].
func (m *Memory) Delete(_ context.Context, name string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.files, name)
	m.names = nil
	return nil
}

func (m *Memory) String() string { return "memory" }

// narrowed is a store that lists only some files of another, and can only be read.
type narrowed struct {
	Store
	hidden map[string]bool
}

func (n narrowed) List(ctx context.Context) ([]string, error) {
	names, err := n.Store.List(ctx)
	return slices.DeleteFunc(names, func(name string) bool {
		hidden, known := n.hidden[name]
		return hidden || !known && strings.HasSuffix(name, ".part") // one that came since may be anyone's
	}), err
}

func (narrowed) Put(context.Context, string, []byte) error { return errors.ErrUnsupported }
func (narrowed) Delete(context.Context, string) error      { return errors.ErrUnsupported }
