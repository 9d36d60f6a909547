package formats

import (
	"hash/maphash"
	"math/bits"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
)

// findNamesakes returns the results that may share an id, in sets of one id. Most runs have
// none, which hashes show much sooner than a map of ids: first those of files or suites, then those of names.
func findNamesakes(reports []report) map[testdelta.ID][]listed {
	results, groups := 0, 0
	for i := range reports {
		if r := &reports[i]; r.run != nil {
			r.groups = fillGaps(r.groups, len(r.run.Results))
			results, groups = results+len(r.run.Results), groups+len(r.groups)
		}
	}
	if groups < 2 {
		return nil
	}
	seed, classes := maphash.MakeSeed(), newRepeatFilter(results)
	eachClass(reports, seed, func(class uint64, _ listed, _ []testdelta.Result) { classes.add(class) })
	if !classes.any {
		return nil
	}
	names, sets := newRepeatFilter(results), map[testdelta.ID][]listed{}
	eachName := func(do func(name uint64, l listed)) {
		eachClass(reports, seed, func(class uint64, l listed, results []testdelta.Result) {
			for i := 0; i < len(results) && classes.repeats(class); i++ {
				l.Result = &results[i]
				do(class^maphash.String(seed, l.Name), l)
			}
		})
	}
	eachName(func(name uint64, _ listed) { names.add(name) })
	if names.any {
		eachName(func(name uint64, l listed) {
			if names.repeats(name) && l.Key == "" {
				sets[l.ID] = append(sets[l.ID], l)
			}
		})
	}
	return sets
}

// fillGaps adds a group with no name for each stretch of a report's n results that is in none.
func fillGaps(groups []readtext.Group, n int) []readtext.Group {
	filled, end := make([]readtext.Group, 0, len(groups)+1), 0
	for _, g := range groups {
		if g.From > end {
			filled = append(filled, readtext.Group{From: end, To: g.From})
		}
		filled, end = append(filled, g), g.To
	}
	if n > end {
		filled = append(filled, readtext.Group{From: end, To: n})
	}
	return filled
}

// eachClass calls do for each stretch of a group that has one scope or, without one, one suite.
// It passes the hash of that.
func eachClass(reports []report, seed maphash.Seed, do func(class uint64, in listed, results []testdelta.Result)) {
	classOf := func(r *testdelta.Result) string {
		if r.Scope != "" {
			return r.Scope
		}
		return r.Suite
	}
	for i := range reports {
		for j := range reports[i].groups {
			in := listed{report: &reports[i], group: &reports[i].groups[j]}
			for rest := in.report.run.Results[in.group.From:in.group.To]; len(rest) > 0; {
				class, n := classOf(&rest[0]), 1
				for n < len(rest) && classOf(&rest[n]) == class {
					n++
				}
				do(maphash.String(seed, class), in, rest[:n])
				rest = rest[n:]
			}
		}
	}
}

// repeatFilter knows every hash that was added twice, and takes few others for such.
type repeatFilter struct {
	cells []struct{ once, twice uint64 }
	any   bool
}

func newRepeatFilter(size int) *repeatFilter {
	return &repeatFilter{cells: make([]struct{ once, twice uint64 }, 1<<bits.Len(uint(size/4)))}
}

// place returns a hash's cell, and its four bits there.
func (f *repeatFilter) place(hash uint64) (cell, mask uint64) {
	return hash >> 24 & uint64(len(f.cells)-1), 1<<(hash&63) | 1<<(hash>>6&63) | 1<<(hash>>12&63) | 1<<(hash>>18&63)
}

func (f *repeatFilter) add(hash uint64) {
	i, mask := f.place(hash)
	if f.cells[i].once&mask == mask {
		f.cells[i].twice, f.any = f.cells[i].twice|mask, true
	}
	f.cells[i].once |= mask
}

func (f *repeatFilter) repeats(hash uint64) bool {
	i, mask := f.place(hash)
	return f.cells[i].twice&mask == mask
}
