package archive

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"sync"
)

// union is a store that starts with the files of others, and keeps its changes to itself.
// It serves the first whole copy of a file.
type union struct {
	where string

	mu      sync.Mutex
	holders map[string][]Store
	added   map[string][]byte
}

func newUnion(where string) *union {
	return &union{where: where, holders: map[string][]Store{}, added: map[string][]byte{}}
}

func (u *union) include(store Store, names []string) {
	for _, name := range names {
		u.holders[name] = append(u.holders[name], store)
	}
}

func (u *union) List(context.Context) ([]string, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Collect(maps.Keys(u.holders)), nil
}

func (u *union) Get(ctx context.Context, name string) ([]byte, error) {
	u.mu.Lock()
	data, holders := u.added[name], u.holders[name]
	u.mu.Unlock()
	if data != nil {
		return data, nil
	}
	var damaged []byte
	for _, store := range holders {
		data, err := store.Get(ctx, name)
		switch {
		case UnlessLost(err) != nil:
			return nil, err
		case err == nil && verify(name, data) == nil:
			return data, nil
		case err == nil:
			damaged = append([]byte{}, data...)
		}
	}
	if damaged == nil {
		return nil, fs.ErrNotExist
	}
	return damaged, nil
}

func (u *union) Put(_ context.Context, name string, data []byte) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.added[name], u.holders[name] = data, nil
	return nil
}

func (u *union) Delete(_ context.Context, name string) error {
	u.mu.Lock()
	defer u.mu.Unlock()
	delete(u.added, name)
	delete(u.holders, name)
	return nil
}

func (u *union) String() string { return u.where }
