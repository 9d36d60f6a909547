package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
)

// readAhead is how many entries are held, loaded, beyond the one being judged.
const readAhead = 2

// Replay says what the gate would have done. It checks and records each entry
// of a folder, in name order, in a scratch history, with the entry's name as its
// run id and no regard to git or CI. Entries with no report are passed over.
// It calls visit with each outcome, and how many of the entries are done.
func (j *Job) Replay(ctx context.Context, folder string, visit func(o *gate.Outcome, done, total int) error) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return fmt.Errorf("replay takes a folder of runs: %w", err)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	scratch := &Job{Config: j.Config, Loader: j.Loader, Run: j.Run, Store: &history.Memory{}}
	scratch.Loader.PassOver = true
	done, replayed := 0, false
	for load := range scratch.loadAhead(ctx, folder, entries) {
		run, err := load()
		if done++; errors.Is(err, formats.ErrNoReport) {
			continue
		} else if err != nil {
			return err
		}
		outcome, err := scratch.checkInHistory(ctx, []*testdelta.Run{run}, true)
		if err != nil {
			return fmt.Errorf("run %s: %w", run.ID, err)
		}
		if err := visit(outcome, done, len(entries)); err != nil {
			return err
		}
		replayed = true
	}
	if !replayed && ctx.Err() == nil {
		return fmt.Errorf("%s: no entry is a test report", folder)
	}
	return ctx.Err()
}

// loadAhead sends, in order, a function that waits for each entry of a folder to load.
func (j *Job) loadAhead(ctx context.Context, folder string, entries []os.DirEntry) <-chan func() (*testdelta.Run, error) {
	loads := make(chan func() (*testdelta.Run, error), readAhead)
	go func() {
		defer close(loads)
		for _, entry := range entries {
			load := sync.OnceValues(func() (*testdelta.Run, error) {
				run, err := j.Loader.Load(ctx, filepath.Clean(folder)+string(filepath.Separator)+entry.Name()) // never "-"
				if err == nil {
					describe(run, j.Run)
					run.ID = entry.Name()
				}
				return run, err
			})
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
