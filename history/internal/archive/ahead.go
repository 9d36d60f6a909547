package archive

import (
	"context"
	"sync"
	"sync/atomic"
)

// Preload decodes, on another processor, the files that are sure to be needed.
// Whoever needs one meets its error, if any.
func (a *Archive) Preload(ctx context.Context, line Index, results int) (stop func()) {
	const bytesPerResult = 8 // with room to spare, so that the cache keeps them
	runs := min(len(line), cacheBytes/bytesPerResult/(results+1))
	var (
		stopped atomic.Bool
		reading sync.WaitGroup
	)
	reading.Go(func() {
		for _, e := range line[:runs] {
			for _, name := range e.Parts {
				if stopped.Load() {
					return
				}
				if p, err := a.Part(ctx, name); err == nil && p.Roster != "" {
					_, _ = a.roster(ctx, p.Roster)
				}
			}
		}
	})
	return func() {
		stopped.Store(true)
		reading.Wait()
	}
}
