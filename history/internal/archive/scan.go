package archive

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// batch is how many files are handled at once.
const batch = 32

// Scan yields the runs of some entries, in their order. It passes over, unopened,
// those that wanted reports false for; nil wants all. It opens several runs at once,
// but passes over one only when all the runs before it have been yielded.
func (a *Archive) Scan(ctx context.Context, entries Index, wanted func(position int) bool) iter.Seq2[*Run, error] {
	return func(yield func(*Run, error) bool) {
		for next, size := 0, batch; next < len(entries); {
			var positions []int
			for ; next < len(entries) && len(positions) < size; next++ {
				if wanted == nil || wanted(next) {
					positions = append(positions, next)
					continue
				}
				if size = 1; len(positions) > 0 { // wanted runs are now rare, so open few at a time
					break
				}
			}
			size = min(2*size, batch)
			runs, err := a.open(ctx, entries, positions)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, run := range runs {
				if !yield(run, nil) {
					return
				}
			}
		}
	}
}

// open reads the parts of some entries, in parallel.
func (a *Archive) open(ctx context.Context, entries Index, positions []int) ([]*Run, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(runtime.GOMAXPROCS(0), 4)) // a store on a network is not bound by the processor
	parts := make([][]*Part, len(positions))
	for i, at := range positions {
		parts[i] = make([]*Part, len(entries[at].Parts))
		for j, name := range entries[at].Parts {
			if parts[i][j] = a.parts.ready(string(name)); parts[i][j] != nil {
				continue
			}
			group.Go(func() (err error) {
				if err = ctx.Err(); err == nil {
					parts[i][j], err = a.Part(ctx, name)
				}
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	runs, now := make([]*Run, len(positions)), time.Now()
	for i, at := range positions {
		runs[i] = assemble(parts[i])
		runs[i].Entry, runs[i].Position = entries[at], at
		runs[i].correctTimes(now)
	}
	return runs, nil
}

// Preload reads the parts of some entries on another processor, until stop is called. It
// drops errors, since whoever needs the file will meet them. A run is expected to have about
// so many results. If details is set, it unpacks failures and extras too.
func (a *Archive) Preload(ctx context.Context, entries Index, results int, details bool) (stop func()) {
	const bytesPerResult = 4 // with room to spare, so that the cache keeps them
	runs := min(len(entries), cacheBytes/bytesPerResult/(results+1))
	var (
		stopped atomic.Bool
		reading sync.WaitGroup
	)
	reading.Go(func() {
		for _, e := range entries[:runs] {
			for _, name := range e.Parts {
				if stopped.Load() {
					return
				}
				p, err := a.Part(ctx, name)
				if err == nil && p.Roster != "" {
					_, _ = a.roster(ctx, p.Roster)
				}
				if err == nil && details {
					_ = p.UnpackDetails()
					_, _ = p.Extras()
				}
			}
		}
	})
	return func() {
		stopped.Store(true)
		reading.Wait()
	}
}
