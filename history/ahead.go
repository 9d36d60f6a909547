package history

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
)

// readAhead decodes, on another processor, the files that are sure to be needed.
// Whoever needs one meets its error, if any.
func (h *History) readAhead(ctx context.Context, line index, results int) (stop func()) {
	const bytesPerResult = 8 // with room to spare, so that the cache keeps them
	runs := min(len(line), cacheBytes/bytesPerResult/(results+1))
	var (
		stopped atomic.Bool
		reading sync.WaitGroup
	)
	reading.Go(func() {
		for _, name := range slices.Concat(line[:runs]...) {
			if stopped.Load() {
				return
			}
			if p, err := h.piece(ctx, name); err == nil && p.Roster != "" {
				_, _ = h.roster(ctx, p.Roster)
			}
		}
	})
	return func() {
		stopped.Store(true)
		reading.Wait()
	}
}
