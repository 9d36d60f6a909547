package readtext

import (
	"io"
	"slices"
	"sync"

	"github.com/testdelta/testdelta"
)

const (
	batchSize = 2048
	// After this many results, their size in the input is used to estimate the total.
	estimateAfter = 4 * batchSize
	// maxGrowth bounds that estimate, since the rest of a report may be all logs.
	maxGrowth = 200
)

// Pile collects results, faster than append. First use of fresh memory costs half as much as
// parsing, so it copies results in batches, on another goroutine, into a slice sized by an
// estimate. The zero value is empty.
type Pile struct {
	batch, spare []testdelta.Result
	all          []testdelta.Result
	moving       sync.WaitGroup // the copy of spare into all
	budget       Budget

	source interface{ Len() int }
	size   int
}

// Expect lets the pile estimate the number of results, if r has a Len method that gives the bytes
// left.
func (p *Pile) Expect(r io.Reader) {
	if p.source, _ = r.(interface{ Len() int }); p.source != nil {
		p.size = p.source.Len()
	}
}

// Add appends a result, applying [MaxName] and a [Budget].
func (p *Pile) Add(r testdelta.Result) {
	r.Suite, r.Name, r.File = Name(r.Suite), Name(r.Name), Name(r.File)
	p.budget.Spend(&r)
	if p.batch = append(p.batch, r); len(p.batch) < batchSize {
		return
	}
	p.moving.Wait()
	p.batch, p.spare = slices.Grow(p.spare[:0], batchSize), p.batch
	room := p.capacity(len(p.all) + batchSize)
	p.moving.Go(func() {
		if room > cap(p.all) { // not slices.Grow, which would zero all of the new memory
			p.all = append(make([]testdelta.Result, 0, room), p.all...)
		}
		p.all = append(p.all, p.spare...)
	})
}

// capacity returns the capacity to allocate when there are n results.
func (p *Pile) capacity(n int) int {
	switch {
	case n <= cap(p.all):
		return n
	case n < estimateAfter:
		return estimateAfter - batchSize
	case p.source == nil || p.source.Len() >= p.size:
		return 4 * n
	}
	// Overestimate: the reader has read ahead, and memory that is never touched costs nothing.
	const ahead = 1.3
	return int(min(ahead*float64(p.size)/float64(p.size-p.source.Len()), maxGrowth) * float64(n))
}

// All returns the results, in order. Do not use the pile afterwards.
func (p *Pile) All() []testdelta.Result {
	if p.moving.Wait(); p.all == nil {
		return p.batch
	}
	return append(p.all, p.batch...)
}
