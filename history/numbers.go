package history

import (
	"hash/maphash"

	"github.com/testdelta/testdelta"
)

// maxNamesakes is how many tests of one name are searched for a scope that fits.
const maxNamesakes = 64

// testNumbers numbers tests from 0, as they are met. The zero value is empty.
type testNumbers struct {
	ids []testdelta.ID // by number
	// Most names have one test. A hash of the id without its scope keeps their map small.
	seed  maphash.Seed
	first map[uint64]int32
	// These have the later tests with the same hash.
	exact     map[testdelta.ID]int32
	namesakes map[uint64][]int32
}

// find appends the number of the test with this very id, or else of those whose
// scope fits. If there is none, it adds the test.
func (t *testNumbers) find(found []int32, id testdelta.ID) []int32 {
	if t.first == nil {
		t.seed, t.first, t.exact, t.namesakes = maphash.MakeSeed(), map[uint64]int32{}, map[testdelta.ID]int32{}, map[uint64][]int32{}
	}
	hash, next := maphash.Comparable(t.seed, id.Unscoped()), int32(len(t.ids))
	first, ok := t.first[hash]
	if !ok {
		t.ids, t.first[hash] = append(t.ids, id), next
		return append(found, next)
	}
	if t.ids[first].Identity() == id.Identity() {
		return append(found, first)
	}
	if n, ok := t.exact[id.Identity()]; ok {
		return append(found, n)
	}
	later, had := t.namesakes[hash], len(found)
	for _, n := range append([]int32{first}, later[:min(len(later), maxNamesakes-1)]...) {
		if t.ids[n].Matches(id) {
			found = append(found, n)
		}
	}
	if len(found) > had {
		return found
	}
	t.ids, t.exact[id.Identity()], t.namesakes[hash] = append(t.ids, id), next, append(later, next)
	return append(found, next)
}
