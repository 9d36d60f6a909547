package readtext

import (
	"slices"

	"github.com/testdelta/testdelta"
)

// Pile collects results in chunks, so that each is moved once however many
// follow. The zero value is empty.
type Pile struct {
	full   [][]testdelta.Result
	last   []testdelta.Result
	traces Traces
}

// Add appends a result, within [MaxName] and [MaxTraces].
func (p *Pile) Add(r testdelta.Result) {
	r.Suite, r.Name, r.File, r.Trace = Name(r.Suite), Name(r.Name), Name(r.File), p.traces.Keep(r.Trace)
	if len(p.last) == cap(p.last) {
		p.full = append(p.full, p.last)
		p.last = make([]testdelta.Result, 0, min(2*cap(p.last)+4, 2048))
	}
	p.last = append(p.last, r)
}

// All returns a copy of the results, in order.
func (p *Pile) All() []testdelta.Result { return slices.Concat(append(p.full, p.last)...) }
