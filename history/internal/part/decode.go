package part

import (
	"cmp"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
)

// Part is a decoded part. Its slots are those of its roster, then its extras.
// Names and durations stay compressed until they are asked for, since most of
// the parts that a verdict draws on are read for a few failures only.
type Part struct {
	Header
	Marks []byte // a Mark for each slot

	detailed  []int32 // the slots that have details, in order
	details   []string
	extras    section
	durations section
	config    section
	version   int
}

// Decode reads a part. The part refers to data, which must not change.
func Decode(data []byte) (*Part, error) {
	body, err := unseal(data, partMagic)
	if err != nil {
		return nil, err
	}
	c := cursor[[]byte]{rest: body}
	header, extras, marks, details, durations := c.text(), c.text(), c.text(), c.text(), c.text()
	p := &Part{extras: extras, durations: durations, config: section{0}, version: versionOf(data)}
	if p.version > 1 {
		p.config = c.text()
	}
	if err := cmp.Or(c.end(), p.decode(string(header), p.version)); err != nil {
		return nil, err
	}
	if p.Marks, err = section(marks).unpack(nil); err != nil {
		return nil, err
	}
	if p.Shared > len(p.Marks) {
		return nil, errDamaged
	}
	return p, p.indexDetails(details)
}

func (p *Part) indexDetails(s section) error {
	text, err := s.text()
	if err != nil {
		return err
	}
	expected := min(p.Counts.Red(), len(text))
	p.detailed, p.details = make([]int32, 0, expected), make([]string, 0, expected)
	c := cursor[string]{rest: text}
	for slot, m := range p.Marks {
		switch m := Mark(m); {
		case m <= Mark(testdelta.Passed) || m == Absent:
		case m.Status() > testdelta.Broken:
			return errDamaged
		case m&markDetail != 0:
			p.detailed, p.details = append(p.detailed, int32(slot)), append(p.details, c.text())
		}
	}
	return c.end()
}

// Version returns the format that the part was written in.
func (p *Part) Version() int { return p.version }

// Extras returns the entries of the slots after the roster's.
func (p *Part) Extras() ([]Entry, error) {
	entries, err := unpackEntries(p.extras, p.version)
	if err == nil && p.Shared+len(entries) != len(p.Marks) {
		return nil, errDamaged
	}
	return entries, err
}

// Durations appends each slot's duration to buf.
func (p *Part) Durations(buf []time.Duration) ([]time.Duration, error) {
	raw := scratch.Get().(*[]byte)
	defer scratch.Put(raw)
	b, err := p.durations.unpack((*raw)[:0])
	if err != nil {
		return nil, err
	}
	*raw = b
	c := cursor[[]byte]{rest: b}
	buf = slices.Grow(buf, len(p.Marks))
	for _, m := range p.Marks {
		var d time.Duration
		if Mark(m) != Absent {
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
	durations, err := p.Durations(nil)
	for _, d := range durations {
		total += d
	}
	return total, err
}

// Config returns the text of the configuration that the run was recorded under.
func (p *Part) Config() (string, error) { return p.config.text() }

// Failed returns the slots that are red or were retried, in order.
func (p *Part) Failed() []int32 { return p.detailed }

// Outcome fills in r from a slot that is not Absent: all but its entry and duration.
func (p *Part) Outcome(slot int, r *testdelta.Result) {
	m := Mark(p.Marks[slot])
	r.Status, r.Cached, r.Ownerless = m.Status(), m.Cached(), m&markOwnerless != 0
	r.Muted, r.Flaky = m&markMuted != 0, m&markFlaky != 0
	if m&markDetail != 0 {
		i, _ := slices.BinarySearch(p.detailed, int32(slot))
		readDetail(p.details[i], p.version, r)
	}
}

// Size estimates the memory that the part holds, in bytes.
func (p *Part) Size() int {
	size := 512 + len(p.Marks) + cap(p.extras)
	for _, d := range p.details {
		size += 20 + len(d)
	}
	return size
}
