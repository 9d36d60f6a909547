package part

import (
	"crypto/sha256"
	"encoding/hex"
	"hash/maphash"
	"slices"

	"github.com/testdelta/testdelta"
)

// Roster is a list of tests that parts share. A name that repeats in a run has as many entries.
type Roster struct {
	// Hash names a roster that is stored by itself.
	Hash string
	// Data is its file.
	Data []byte
	List
}

// NewRoster returns the roster of exactly these results.
func NewRoster(results []testdelta.Result) (*Roster, error) {
	data := encodeRoster(packRows(sortedRows(rowsOf(results))))
	return DecodeRoster(data, HashOf(data))
}

func encodeRoster(list section) []byte {
	return seal(append(append([]byte(rosterMagic), Version), list...))
}

// HashOf returns the hash that names a file.
func HashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}

// DecodeRoster reads the roster file that is stored under the given hash.
func DecodeRoster(data []byte, hash string) (*Roster, error) {
	body, err := unseal(data, rosterMagic)
	if err != nil {
		return nil, err
	}
	if HashOf(data) != hash {
		return nil, ErrDamaged
	}
	list, err := unpackList(body, versionOf(data))
	return &Roster{hash, data, list}, err
}

// row is a result and its entry.
type row struct {
	Entry
	result *testdelta.Result
}

func rowsOf(results []testdelta.Result) []row {
	rows := make([]row, len(results))
	for i := range results {
		rows[i] = row{entryOf(&results[i]), &results[i]}
	}
	return rows
}

func sortedRows(rows []row) []*row {
	sorted := make([]*row, len(rows))
	for i := range rows {
		sorted[i] = &rows[i]
	}
	slices.SortFunc(sorted, func(a, b *row) int { return a.compare(&b.Entry) })
	return sorted
}

func packRows(sorted []*row) section {
	return pack(encodeList(len(sorted), func(i int) Entry { return sorted[i].Entry }))
}

// place gives each result that the roster lists its slot, and returns the others. It gives up if there are more than most of those.
func (r *Roster) place(results []testdelta.Result, most int) (slots []*testdelta.Result, others []row, ok bool) {
	seed := maphash.MakeSeed()
	next := make(map[uint64]int32, r.Len()) // by hash, since entries as keys take five times the memory
	for i := r.Len() - 1; i >= 0; i-- {
		next[maphash.Comparable(seed, r.At(i))] = int32(i)
	}
	slots = make([]*testdelta.Result, r.Len())
	for n := range results {
		e := entryOf(&results[n])
		hash := maphash.Comparable(seed, e)
		i, listed := next[hash]
		if listed && slots[i] != nil { // a namesake took the slot
			if i++; int(i) < len(slots) && r.At(int(i)) == e {
				next[hash] = i
			}
		}
		if listed && int(i) < len(slots) && r.At(int(i)) == e {
			slots[i] = &results[n]
		} else if others = append(others, row{e, &results[n]}); len(others) > most {
			return nil, nil, false
		}
	}
	return slots, others, true
}

// Size estimates the memory that the roster holds, in bytes.
func (r *Roster) Size() int { return len(r.Data) + r.size() }
