package part

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// Pruned is a set of the files that were pruned, by the hashes of their names.
type Pruned map[uint64]bool

// Add adds a file's name.
func (p Pruned) Add(name string) { p[xxhash.Sum64String(name)] = true }

// Has reports whether a file was pruned.
func (p Pruned) Has(name string) bool { return p[xxhash.Sum64String(name)] }

// Encode returns the set as a marker file, and the hash that names it.
func (p Pruned) Encode() (data []byte, hash string) {
	data = append([]byte(markerMagic), Version)
	for _, sum := range slices.Sorted(maps.Keys(p)) {
		data = binary.LittleEndian.AppendUint64(data, sum)
	}
	data = seal(data)
	return data, hashOf(data)
}

// Read adds the names in a marker file.
func (p Pruned) Read(data []byte) error {
	body, err := unseal(data, markerMagic)
	if err != nil {
		return err
	}
	if len(body)%8 != 0 {
		return errDamaged
	}
	for sum := range slices.Chunk(body, 8) {
		p[binary.LittleEndian.Uint64(sum)] = true
	}
	return nil
}
