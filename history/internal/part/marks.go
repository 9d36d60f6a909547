package part

import (
	"encoding/binary"
	"slices"

	"github.com/testdelta/testdelta"
)

// Mark is a slot's byte: a status in its low three bits, and flags.
type Mark byte

// plainPass is the mark of most slots.
const plainPass = Mark(testdelta.Passed)

// Absent marks a slot of a shared roster whose test was not in the run.
const Absent Mark = 7

const (
	markCached = 8 << iota
	markOwnerless
	markMuted
	markFlaky
	markDetail
)

// Status returns the status of a slot that is not Absent.
func (m Mark) Status() testdelta.Status { return testdelta.Status(m & 7) }

// Ran returns the status, or Unknown if the test was not really run.
func (m Mark) Ran() testdelta.Status {
	if m.Cached() {
		return testdelta.Unknown
	}
	return m.Status()
}

// Cached reports whether the runner replayed the result.
func (m Mark) Cached() bool { return m&markCached != 0 }

// Fill sets a result's status and flags from a mark that is not Absent.
func (m Mark) Fill(r *testdelta.Result) {
	r.Status, r.Cached, r.Ownerless, r.Muted, r.Flaky = m.Status(), m.Cached(), m&markOwnerless != 0, m&markMuted != 0, m&markFlaky != 0
}

func markOf(r *testdelta.Result) Mark {
	if r == nil {
		return Absent
	}
	return Mark(int(storable(r.Status)) | flag(r.Cached, markCached) | flag(r.Ownerless, markOwnerless) |
		flag(r.Muted, markMuted) | flag(r.Flaky, markFlaky) | flag(r.Status.Red() || len(r.Retries) > 0, markDetail))
}

func storable(s testdelta.Status) testdelta.Status {
	if s > testdelta.Broken {
		return testdelta.Unknown
	}
	return s
}

// maxSlots bounds the memory that a part of a few bytes can ask for.
const maxSlots = 1 << 26

// listMarks returns, for each slot that is not a plain pass, the number of plain passes before it and its mark.
func listMarks(marks []byte) (list []byte) {
	passes := 0
	for _, m := range marks {
		if passes++; Mark(m) != plainPass {
			list, passes = append(appendInt(list, passes-1), m), 0
		}
	}
	return list
}

// packMarks leaves a short list as it is, since a red test reads it in every run.
func packMarks(marks []byte) section {
	list := listMarks(marks)
	if len(list) <= len(marks)/8 {
		return append(section{0}, list...)
	}
	return pack(list)
}

// eachListed calls visit with each slot and mark in a list, and reports whether the list is sound.
func eachListed(list []byte, slots int, visit func(slot int, m Mark)) bool {
	for slot := 0; len(list) > 0; slot++ {
		passes, size := uint64(list[0]), 1
		if passes >= 0x80 {
			passes, size = binary.Uvarint(list)
		}
		if size <= 0 || size == len(list) || passes >= uint64(slots-slot) {
			return false
		}
		slot += int(passes)
		visit(slot, Mark(list[size]))
		list = list[size+1:]
	}
	return true
}

// readMarks checks a part's marks, and notes the slots that have details.
func (p *Part) readMarks(s section) (err error) {
	if len(s) > 0 && s[0] == 0 {
		p.marks = s[1:]
	} else if p.marks, err = s.unpack(nil); err != nil {
		return err
	}
	if p.version == 1 { // it has a byte for each slot
		p.Slots, p.marks = len(p.marks), listMarks(p.marks)
	}
	p.failed = make([]int32, 0, min(p.Counts.Red(), len(p.marks)))
	known := true
	sound := eachListed(p.marks, p.Slots, func(slot int, m Mark) {
		if known = known && (m == Absent || m.Status() <= testdelta.Broken); m&markDetail != 0 {
			p.failed = append(p.failed, int32(slot))
		}
	})
	if !sound || !known || p.Shared > p.Slots || p.Slots > maxSlots {
		return ErrDamaged
	}
	return nil
}

// Marks returns each slot's mark. It reuses buf.
func (p *Part) Marks(buf []Mark) []Mark {
	marks := append(slices.Grow(buf[:0], p.Slots+1), plainPass)
	for len(marks) < p.Slots {
		marks = append(marks, marks[:min(len(marks), p.Slots-len(marks))]...)
	}
	eachListed(p.marks, p.Slots, func(slot int, m Mark) { marks[slot] = m })
	return marks[:p.Slots]
}
