package part

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/testdelta/testdelta"
)

// Part is a decoded part. Its slots are those of its roster, then its extras.
// Names, details and durations stay compressed until they are asked for, since a
// verdict reads most parts only to see that a few tests passed.
type Part struct {
	Header

	marks  []byte  // see listMarks
	failed []int32 // the slots that have details, in order

	extras, durations, config section
	extrasList                func() (List, error)
	details                   details
	version, size             int
}

// details has a text for each slot that is red or was retried.
type details struct {
	packed section
	once   sync.Once
	texts  []string
	err    error
}

// Decode reads a part. The part refers to data, which must not change.
func Decode(data []byte) (*Part, error) {
	body, err := unseal(data, partMagic)
	if err != nil {
		return nil, err
	}
	c := cursor[[]byte]{rest: body}
	p := &Part{config: section{0}, version: versionOf(data), size: len(data)}
	header, extras, marks := c.text(), c.text(), c.text()
	p.extras, p.details.packed, p.durations = extras, c.text(), c.text()
	if p.version > 1 {
		p.config = c.text()
	}
	if err := cmp.Or(c.end(), p.decode(string(header), p.version)); err != nil {
		return nil, err
	}
	p.extrasList = sync.OnceValues(p.unpackExtras)
	return p, p.readMarks(marks)
}

// UnpackDetails does now what the first [Part.Outcome] of a failed slot would.
func (p *Part) UnpackDetails() error {
	d := &p.details
	d.once.Do(func() {
		text, err := d.packed.text()
		c := cursor[string]{rest: text}
		d.texts = make([]string, len(p.failed))
		for i := range d.texts {
			d.texts[i] = c.text()
		}
		d.err = cmp.Or(err, c.end())
	})
	return d.err
}

// Version returns the format that the part was written in.
func (p *Part) Version() int { return p.version }

// Extras returns the entries of the slots after the roster's.
func (p *Part) Extras() (List, error) { return p.extrasList() }

func (p *Part) unpackExtras() (List, error) {
	extras, err := unpackList(p.extras, p.version)
	if err == nil && p.Shared+extras.Len() != p.Slots {
		return List{}, ErrDamaged
	}
	return extras, err
}

var scratch = sync.Pool{New: func() any { return new([]byte) }}

// Durations returns the duration of each slot, given their marks. It reuses buf.
func (p *Part) Durations(buf []time.Duration, marks []Mark) ([]time.Duration, error) {
	raw := scratch.Get().(*[]byte)
	defer scratch.Put(raw)
	b, err := p.durations.unpack((*raw)[:0])
	if err != nil {
		return nil, err
	}
	*raw = b
	c := cursor[[]byte]{rest: b}
	buf = slices.Grow(buf[:0], len(marks))
	for _, m := range marks {
		var d time.Duration
		if m != Absent {
			d = durationOf(c.uint())
		}
		buf = append(buf, d)
	}
	return buf, c.end()
}

// Duration returns the sum of the results' durations.
func (p *Part) Duration() (total time.Duration, err error) {
	if p.version > 1 {
		return p.duration, nil
	}
	durations, err := p.Durations(nil, p.Marks(nil))
	for _, d := range durations {
		total += d
	}
	return total, err
}

// Config returns the text of the configuration that the run was recorded under.
func (p *Part) Config() (string, error) { return p.config.text() }

// Failed returns the slots that are red or were retried, in order.
func (p *Part) Failed() []int32 { return p.failed }

// Outcome fills in r from a slot that is not Absent, and its mark: all but the entry and the duration.
// Given a cache, it shares equal fingerprints, judgements and retries between results.
func (p *Part) Outcome(slot int, m Mark, r *testdelta.Result, cache *DetailCache) error {
	if m.Fill(r); m&markDetail == 0 {
		return nil
	}
	if err := p.UnpackDetails(); err != nil {
		return err
	}
	i, _ := slices.BinarySearch(p.failed, int32(slot))
	if cache == nil {
		return readDetail(p.details.texts[i], p.version, r)
	}
	return cache.read(p, slot, p.details.texts[i], m, r)
}

// Size estimates the memory that the part holds once its details and extras are unpacked, in bytes.
func (p *Part) Size() int {
	const compression = 8
	return 1024 + p.size + len(p.marks) + 20*len(p.failed) + compression*(len(p.details.packed)+len(p.extras))
}
