package fingerprint

import (
	"encoding/binary"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// StoredMessage returns what a history keeps of a message: its first lines, or up
// to 64 KiB of a failure that no test owns.
func StoredMessage(message string, ownerless bool) string {
	if ownerless {
		return failtext.Clip(message, failtext.MaxOwnerless)
	}
	return failtext.Excerpt(message)
}

// Stored returns what a history keeps of a fingerprint. It has hashes of all the
// failure's lines, unless the stored message is all of them.
func Stored(f *testdelta.Failure) (kept testdelta.Fingerprint) {
	if f.Fingerprint != nil {
		kept = *f.Fingerprint
	}
	whole := kept.Lines == "" && strings.TrimSpace(StoredMessage(f.Message, f.Ownerless)) == strings.TrimSpace(f.Message)
	if kept.Hashes == "" && !kept.Brief && !whole {
		kept.Hashes = Of(f).encode()
	}
	kept.Lines = ""
	return kept
}

// MarkBrief gives the failures of a result from history format 1 their fingerprints.
func MarkBrief(r *testdelta.Result) {
	for i := range r.Retries {
		if r.Retries[i].Status.Red() {
			r.Retries[i].Fingerprint = &testdelta.Fingerprint{Brief: true}
		}
	}
	if r.Status.Red() {
		if r.Fingerprint = (&testdelta.Fingerprint{Brief: true}); r.Line > 0 {
			r.Fingerprint.Places = []testdelta.Place{{File: r.File, Line: r.Line}}
		}
	}
}

// The flags in the first byte of the hashes.
const (
	flagCut = 1 << iota
	flagVolatile
	flagOwnWords
)

// encode writes a byte of flags, and then for each line its wording, the number of its values, and those.
func (p *Print) encode() string {
	b := []byte{0}
	if p.cut {
		b[0] |= flagCut
	}
	if p.volatile {
		b[0] |= flagVolatile
	}
	if p.HasOwnWords() {
		b[0] |= flagOwnWords
	}
	for _, l := range p.lines {
		b = binary.AppendUvarint(binary.LittleEndian.AppendUint32(b, l.wording), uint64(len(l.values)))
		for _, v := range l.values {
			b = binary.LittleEndian.AppendUint32(b, uint32(v))
		}
	}
	return string(b)
}

// decode reads what encode wrote. Damaged hashes count as a failure that was cut, which equals nothing.
func (p *Print) decode() {
	b := []byte(p.Hashes[1:])
	p.cut, p.volatile = p.Hashes[0]&flagCut != 0, p.Hashes[0]&flagVolatile != 0
	p.ownWords = new(p.Hashes[0]&flagOwnWords != 0)
	for len(b) > 0 {
		n, size := binary.Uvarint(b[min(len(b), 4):])
		if size <= 0 || n > uint64(len(b)-4-size)/4 {
			p.lines, p.cut = nil, true
			return
		}
		l := line{wording: binary.LittleEndian.Uint32(b), values: make([]value, n)}
		b = b[4+size:]
		for i := range l.values {
			l.values[i], b = value(binary.LittleEndian.Uint32(b)), b[4:]
		}
		p.lines = append(p.lines, l)
	}
}
