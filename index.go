package testdelta

import (
	"hash/maphash"
	"math/bits"
	"strings"
)

// maxLooseMatches is the most namesakes that are searched for a scope that fits.
const maxLooseMatches = 64

// testIndex numbers tests from 0. It is a hash table of its own because a map
// with string keys takes four times the memory, all of which the collector scans.
type testIndex struct {
	names Names
	ids   []*ID // by number, as names has them
	seed  maphash.Seed
	// table finds the first test of each suite and name. A cell holds half of the
	// hash above the test's number plus one.
	table []uint64
	// Tests that differ from the first only in scope.
	namesakes map[int32][]int32
	scoped    map[ID]int32
}

func newTestIndex(names Names, size int) *testIndex {
	return &testIndex{names: names, ids: make([]*ID, 0, size), seed: maphash.MakeSeed(), table: make([]uint64, 2<<bits.Len(uint(size)))}
}

// known returns the name that a test is known by, without copying one that stays.
func (x *testIndex) known(id *ID) *ID {
	if len(x.names.Masks)+len(x.names.Renames) == 0 {
		return id
	}
	return new(x.names.Of(*id))
}

// add returns a test's number, which is new if the index lacked the test. It keeps id.
func (x *testIndex) add(id *ID) int32 {
	id = x.known(id)
	first, cell, tag := x.first(id)
	if test := x.exact(id, first); test >= 0 {
		return test
	}
	test := int32(len(x.ids))
	x.ids = append(x.ids, id)
	if first >= 0 {
		if x.scoped == nil {
			x.namesakes, x.scoped = map[int32][]int32{}, map[ID]int32{}
		}
		x.namesakes[first], x.scoped[*id] = append(x.namesakes[first], test), test
	} else if x.table[cell] = tag<<32 | uint64(test+1); 2*len(x.ids) > len(x.table) {
		x.grow()
	}
	return test
}

func (x *testIndex) grow() {
	old := x.table
	x.table = make([]uint64, 2*len(old))
	mask := uint64(len(x.table) - 1)
	for _, entry := range old {
		if entry != 0 {
			cell := entry >> 32 & mask
			for x.table[cell] != 0 {
				cell = (cell + 1) & mask
			}
			x.table[cell] = entry
		}
	}
}

// first returns the first test with id's key, or suite and name. If there is
// none, it returns -1, and the cell and tag under which to add one.
func (x *testIndex) first(id *ID) (test int32, cell, tag uint64) {
	if id.Key != "" {
		tag = maphash.String(x.seed, id.Key) >> 32
	} else {
		tag = (31*maphash.String(x.seed, id.Suite) + maphash.String(x.seed, id.Name)) >> 32
	}
	mask := uint64(len(x.table) - 1)
	for cell = tag & mask; x.table[cell] != 0; cell = (cell + 1) & mask {
		if x.table[cell]>>32 == tag {
			test = int32(x.table[cell]) - 1
			if at := x.ids[test]; at.Key == id.Key && (id.Key != "" || at.Name == id.Name && at.Suite == id.Suite) {
				return test, cell, tag
			}
		}
	}
	return -1, cell, tag
}

// exact returns the test, among first and its namesakes, that has id's very scope, or -1.
func (x *testIndex) exact(id *ID, first int32) int32 {
	if first < 0 || id.Key != "" || x.ids[first].Scope == id.Scope {
		return first
	}
	if test, ok := x.scoped[*id]; ok {
		return test
	}
	return -1
}

// find appends the tests that id stands for: the one with its very scope, or else
// those whose scope fits. Runs mostly keep their order, so a guess is tried first.
func (x *testIndex) find(tests []int32, id *ID, guess int32) []int32 {
	id = x.known(id)
	if uint(guess) < uint(len(x.ids)) && *x.ids[guess] == *id {
		return append(tests, guess)
	}
	first, _, _ := x.first(id)
	if test := x.exact(id, first); test >= 0 {
		return append(tests, test)
	}
	if others := x.namesakes[first]; first >= 0 && len(others) < maxLooseMatches {
		for _, test := range append([]int32{first}, others...) {
			if scopesFit(x.ids[test].Scope, id.Scope) {
				tests = append(tests, test)
			}
		}
	}
	return tests
}

// only returns the one test that id stands for, or -1 if there is none or several.
func (x *testIndex) only(id *ID, guess int32) int32 {
	if x == nil {
		return -1
	}
	var room [1]int32
	if tests := x.find(room[:0], id, guess); len(tests) == 1 {
		return tests[0]
	}
	return -1
}

// Matches reports whether two ids may be those of one test: they are equal but for scopes that fit.
func (id ID) Matches(other ID) bool {
	a, b := id.Identity(), other.Identity()
	return a.Key == b.Key && a.Name == b.Name && a.Suite == b.Suite && scopesFit(a.Scope, b.Scope)
}

// scopesFit reports whether two scopes may be one: either is unknown, or one path ends in the other.
func scopesFit(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	return b == "" || strings.HasSuffix(a, b) && (len(a) == len(b) || a[len(a)-len(b)-1] == '/')
}
