package history

import "github.com/testdelta/testdelta"

// maxNamesakes is how many tests of one name are searched for a scope that fits.
const maxNamesakes = 64

// testNumbers numbers tests from 0, as they are met. The zero value is empty.
type testNumbers struct {
	ids       []testdelta.ID // by number
	exact     map[testdelta.ID]int32
	namesakes map[testdelta.ID][]int32 // by id without its scope
}

// find appends the number of the test with this very id, or else of those whose
// scope fits. If there is none, it adds the test.
func (t *testNumbers) find(found []int32, id testdelta.ID) []int32 {
	if n, ok := t.exact[id.Identity()]; ok {
		return append(found, n)
	}
	same, had := t.namesakes[unscoped(id)], len(found)
	for _, n := range same[:min(len(same), maxNamesakes)] {
		if t.ids[n].Matches(id) {
			found = append(found, n)
		}
	}
	if len(found) > had {
		return found
	}
	if t.exact == nil {
		t.exact, t.namesakes = map[testdelta.ID]int32{}, map[testdelta.ID][]int32{}
	}
	n := int32(len(t.ids))
	t.ids, t.exact[id.Identity()], t.namesakes[unscoped(id)] = append(t.ids, id), n, append(same, n)
	return append(found, n)
}

func unscoped(id testdelta.ID) testdelta.ID {
	id.Scope = ""
	return id.Identity()
}
