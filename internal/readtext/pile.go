package readtext

import (
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/trace"
)

const (
	batchSize = 2048
	// batchText ends a batch sooner, by the bytes of its failures.
	batchText = 1 << 20
	// After this many results, their size in the input is used to estimate the total.
	estimateAfter = 4 * batchSize
	// maxGrowth bounds that estimate, since the rest of a report may be all logs.
	maxGrowth = 200
)

// Pile collects results, faster than append. First use of fresh memory costs half as much as
// parsing, and explaining a failure more. So another goroutine does both, batch by batch, and
// fills a slice that is sized by an estimate. The zero value is empty.
type Pile struct {
	batch, spare batch
	all          []testdelta.Result
	moving       sync.WaitGroup // of spare into all
	busy         atomic.Bool    // with that
	budget       Budget

	source interface{ Len() int }
	size   int
}

type batch struct {
	results     []testdelta.Result
	unexplained []unexplained
	text        int // bytes in those
}

type unexplained struct {
	at       int
	failures []trace.Failure
}

func (b *batch) explainNext() {
	trace.Explain(&b.results[b.unexplained[0].at], b.unexplained[0].failures...)
	b.unexplained = b.unexplained[1:]
}

// buffers has room for a batch. Most reports are many small files, each with a pile of its own.
var buffers = sync.Pool{New: func() any { return new([]testdelta.Result) }}

// Expect lets the pile estimate the number of results, if r has a Len method that gives the bytes
// left.
func (p *Pile) Expect(r io.Reader) {
	if p.source, _ = r.(interface{ Len() int }); p.source != nil {
		p.size = p.source.Len()
	}
}

// Add appends a result. It is given to [trace.Explain] with its failures, if there are
// any, and then [MaxName] and a [Budget] apply.
func (p *Pile) Add(r testdelta.Result, failures ...trace.Failure) {
	b := &p.batch
	if b.results == nil {
		b.results = *buffers.Get().(*[]testdelta.Result)
	}
	if len(failures) > 0 {
		b.unexplained = append(b.unexplained, unexplained{len(b.results), failures})
		for _, f := range failures {
			b.text += len(f.Message) + len(f.Trace)
		}
	}
	if b.results = append(b.results, r); len(b.results) < batchSize && b.text < batchText {
		return
	}
	for p.busy.Load() && len(b.unexplained) > 0 { // rather than wait
		b.explainNext()
	}
	p.moving.Wait()
	p.busy.Store(true)
	p.batch, p.spare = batch{results: slices.Grow(p.spare.results[:0], len(b.results))}, p.batch
	room := p.capacity(len(p.all) + len(p.spare.results))
	p.moving.Go(func() {
		if room > cap(p.all) { // not slices.Grow, which would zero all of the new memory
			p.all = append(make([]testdelta.Result, 0, room), p.all...)
		}
		p.all = append(p.all, p.finish(p.spare)...)
		p.busy.Store(false)
	})
}

func (p *Pile) finish(b batch) []testdelta.Result {
	for len(b.unexplained) > 0 {
		b.explainNext()
	}
	for i := range b.results {
		r := &b.results[i]
		r.Suite, r.Name, r.File = Name(r.Suite), Name(r.Name), Name(r.File)
		p.budget.Spend(r)
	}
	return b.results
}

// capacity returns the capacity to allocate when there are n results.
func (p *Pile) capacity(n int) int {
	switch {
	case n <= cap(p.all):
		return n
	case n < estimateAfter:
		return max(n, estimateAfter-batchSize, 2*cap(p.all))
	case p.source == nil || p.source.Len() >= p.size:
		return 4 * n
	}
	// Overestimate: the reader has read ahead, and memory that is never touched costs nothing.
	const ahead = 1.3
	return int(min(ahead*float64(p.size)/float64(p.size-p.source.Len()), maxGrowth) * float64(n))
}

// All returns the results, in order. Do not use the pile afterwards.
func (p *Pile) All() []testdelta.Result {
	p.moving.Wait()
	p.all = append(p.all, p.finish(p.batch)...)
	clear(p.batch.results)
	buffers.Put(new(p.batch.results[:0]))
	return p.all
}
