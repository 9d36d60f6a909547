package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
)

// readAhead is how many entries are held, loaded, beyond the one being judged.
const readAhead = 2

// loadAhead sends, in order, a function that waits for each entry of a folder to load.
func (in *input) loadAhead(ctx context.Context, folder string, entries []os.DirEntry) <-chan func() (*testdelta.Run, error) {
	loads := make(chan func() (*testdelta.Run, error), readAhead)
	go func() {
		defer close(loads)
		for _, entry := range entries {
			load := sync.OnceValues(func() (*testdelta.Run, error) { return in.loadEntry(ctx, folder, entry.Name()) })
			select {
			case loads <- load:
				go func() { _, _ = load() }() // the receiver gets the same results
			case <-ctx.Done():
				return
			}
		}
	}()
	return loads
}

// loadEntry reads an entry of a folder as a run. It returns nil if that holds no report.
func (in *input) loadEntry(ctx context.Context, folder, name string) (*testdelta.Run, error) {
	path := filepath.Join(folder, name)
	if path == "-" {
		path = "./-"
	}
	loader := in.loader
	loader.PassOver = true
	run, err := loader.Load(ctx, path)
	if errors.Is(err, formats.ErrNoReport) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	in.describe(run)
	run.ID = name
	return run, nil
}
