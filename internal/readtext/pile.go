package readtext

import (
	"io"
	"slices"
	"sync"

	"github.com/testdelta/testdelta"
)

const (
	batchSize = 2048
	// After this many results, the bytes that they took tell how many will follow.
	telling = 4 * batchSize
	// maxGrowth bounds a guess, since the rest of a report may be all logs.
	maxGrowth = 32
)

// Pile collects results. Touching fresh memory for them costs half as much as
// parsing them, so it moves each once, and on another processor. The zero value is empty.
type Pile struct {
	batch, spare []testdelta.Result
	all          []testdelta.Result
	moving       sync.WaitGroup // spare to all
	budget       Budget

	source interface{ Len() int }
	size   int
}

// Expect lets the pile make room at once, if r can say how many bytes are left in it.
func (p *Pile) Expect(r io.Reader) {
	if p.source, _ = r.(interface{ Len() int }); p.source != nil {
		p.size = p.source.Len()
	}
}

// Add appends a result, within [MaxName] and a [Budget].
func (p *Pile) Add(r testdelta.Result) {
	r.Suite, r.Name, r.File = Name(r.Suite), Name(r.Name), Name(r.File)
	p.budget.Spend(&r)
	if p.batch = append(p.batch, r); len(p.batch) < batchSize {
		return
	}
	p.moving.Wait()
	p.batch, p.spare = slices.Grow(p.spare[:0], batchSize), p.batch
	room := p.room(len(p.all) + batchSize)
	p.moving.Go(func() {
		if room > cap(p.all) { // slices.Grow would touch all of it
			p.all = append(make([]testdelta.Result, 0, room), p.all...)
		}
		p.all = append(p.all, p.spare...)
	})
}

// room returns how many results to have room for, now that there are n.
func (p *Pile) room(n int) int {
	switch {
	case n <= cap(p.all):
		return n
	case n < telling:
		return telling - batchSize
	case p.source == nil || p.source.Len() >= p.size:
		return 4 * n
	}
	const ahead = 1.3 // the reader has read ahead, and room that is never used is never paid for
	return int(min(ahead*float64(p.size)/float64(p.size-p.source.Len()), maxGrowth) * float64(n))
}

// All returns the results, in order. The pile is then done with.
func (p *Pile) All() []testdelta.Result {
	if p.moving.Wait(); p.all == nil {
		return p.batch
	}
	return append(p.all, p.batch...)
}
