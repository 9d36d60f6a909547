package part

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// Pruned is the content of a prune marker: a set of texts, by their hashes.
type Pruned map[uint64]bool

// Add adds a text.
func (p Pruned) Add(text string) { p[xxhash.Sum64String(text)] = true }

// Has reports whether the set has a text.
func (p Pruned) Has(text string) bool { return p[xxhash.Sum64String(text)] }

// Delete takes a text out.
func (p Pruned) Delete(text string) { delete(p, xxhash.Sum64String(text)) }

// Encode returns the set as a marker file, and the hash that names it.
func (p Pruned) Encode() (data []byte, hash string) {
	data = append([]byte(markerMagic), Version)
	for _, sum := range slices.Sorted(maps.Keys(p)) {
		data = binary.LittleEndian.AppendUint64(data, sum)
	}
	data = seal(data)
	return data, HashOf(data)
}

// DecodePruned reads a marker file.
func DecodePruned(data []byte) (Pruned, error) {
	body, err := unseal(data, markerMagic)
	if err != nil {
		return nil, err
	}
	if len(body)%8 != 0 {
		return nil, ErrDamaged
	}
	p := make(Pruned, len(body)/8)
	for sum := range slices.Chunk(body, 8) {
		p[binary.LittleEndian.Uint64(sum)] = true
	}
	return p, nil
}

// Forgotten returns the file that marks something as forgotten. Its name says what.
func Forgotten() []byte { return seal(append([]byte(forgottenMagic), Version)) }

// IDIn returns the run's id from the start of a part that may be damaged further on, or any text.
func IDIn(data []byte) string {
	c := cursor[[]byte]{rest: data[min(len(data), len(partMagic)+1):]}
	c.uint() // the header's length
	return string(c.text())
}
