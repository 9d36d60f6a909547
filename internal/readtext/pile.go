package readtext

import (
	"io"
	"slices"

	"github.com/testdelta/testdelta"
)

const (
	chunkSize = 2048
	// After this many results, the bytes that they took tell how many will follow.
	telling = 4 * chunkSize
	// maxGrowth bounds a guess, since the rest of a report may be all logs.
	maxGrowth = 32
)

// Pile collects results without moving them again and again, which for a large
// report costs as much as reading it. The zero value is empty.
type Pile struct {
	full   [][]testdelta.Result
	last   []testdelta.Result
	count  int
	traces Traces

	source interface{ Len() int }
	size   int
}

// Expect lets the pile make room at once, if r can say how many bytes are left in it.
func (p *Pile) Expect(r io.Reader) {
	if p.source, _ = r.(interface{ Len() int }); p.source != nil {
		p.size = p.source.Len()
	}
}

// Add appends a result, within [MaxName] and [MaxTraces].
func (p *Pile) Add(r testdelta.Result) {
	r.Suite, r.Name, r.File, r.Trace = Name(r.Suite), Name(r.Name), Name(r.File), p.traces.Keep(r.Trace)
	if len(p.last) == cap(p.last) {
		p.grow()
	}
	p.last, p.count = append(p.last, r), p.count+1
}

func (p *Pile) grow() {
	p.full = append(p.full, p.last)
	if p.source == nil || p.count < telling || p.source.Len() >= p.size {
		p.last = make([]testdelta.Result, 0, min(2*cap(p.last)+4, chunkSize))
		return
	}
	const spare = 1.3 // the reader has read ahead, and room that is never used is never paid for
	growth := min(spare*float64(p.size)/float64(p.size-p.source.Len()), maxGrowth)
	p.last = make([]testdelta.Result, 0, int(growth*float64(p.count))+1)
	for _, chunk := range p.full {
		p.last = append(p.last, chunk...)
	}
	p.full = nil
}

// All returns the results, in order. The pile is then done with.
func (p *Pile) All() []testdelta.Result {
	if len(p.full) == 0 {
		return p.last
	}
	return slices.Concat(append(p.full, p.last)...)
}
