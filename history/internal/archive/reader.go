package archive

import (
	"context"
	"math"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// hastyLists is how many different lists of extras a hasty [Reader] searches.
const hastyLists = 32

// Reader reads the results of some tests from run after run. It searches each
// list of names once, however many runs share it.
type Reader struct {
	// Match appends the numbers of the tests that a stored name counts for. It must not keep id.
	Match func(tests []int32, id *testdelta.ID) []int32
	// Wants reports whether a test's results are still wanted. Once it says no, it must always.
	Wants func(test int32) bool
	// Hasty lets the reader pass over the extras of old full runs, so that a new test
	// does not cost a read of the whole history. It can then miss a test that came
	// and went long ago, so it must not be set where a failure is judged.
	Hasty bool
	// Nameless leaves the ID out of a wanted result that is not red, for a caller that goes by the tests' numbers.
	Nameless bool

	archive         *Archive
	rosters, extras map[string]*slotIndex // by the tags in a part's name

	// Buffers.
	decoder      decoder
	id           testdelta.ID
	tests        []int32
	newer, spare []slotFinder
}

// slotIndex maps the slots of one list of names to the tests that are still wanted.
type slotIndex struct {
	roster     string
	first, end int // the list's slots
	matches    []slotMatch
	list       part.List // empty if nothing matched
}

type slotMatch struct{ slot, test int32 }

// NewReader returns a reader with the given fields.
func (a *Archive) NewReader(match func([]int32, *testdelta.ID) []int32, wants func(int32) bool) *Reader {
	return &Reader{
		Match: match, Wants: wants, archive: a, decoder: decoder{archive: a, details: &part.DetailCache{}},
		rosters: map[string]*slotIndex{noRoster: {}}, extras: map[string]*slotIndex{},
	}
}

// MayHold reports whether a run may have a result that is wanted, by the names of its files.
func (r *Reader) MayHold(e Entry) bool {
	wanted := func(m slotMatch) bool { return m.test != noTest && r.Wants(m.test) }
	return slices.ContainsFunc(e.Parts, func(n Name) bool {
		shared, extras := r.rosters[n.roster()], r.extras[n.slots()]
		if shared == nil || slices.ContainsFunc(shared.matches, wanted) {
			return true
		}
		shared.matches = nil
		return extras == nil && r.searchesExtras(n) || extras != nil && slices.ContainsFunc(extras.matches, wanted)
	})
}

func (r *Reader) searchesExtras(n Name) bool {
	return !r.Hasty || len(r.extras) < hastyLists || n.Kind() == Partial || n.roster() == noRoster
}

// Read calls visit with each wanted result in some parts of a run. The result has no labels, and
// visit must neither keep nor change it. If reading asks for those that are missing, Read returns the results that match no test.
func (r *Reader) Read(
	ctx context.Context, run *Run, parts []*Part, reading testdelta.Reading, visit func(test int32, r *testdelta.Result),
) (unmatched []testdelta.Result, err error) {
	d := &r.decoder
	if d.verdicts, err = r.archive.outsideVerdicts(ctx, run); err != nil {
		return nil, err
	}
	var result testdelta.Result
	for _, p := range parts {
		indexes, err := r.matches(ctx, p, reading)
		if err != nil {
			return nil, err
		}
		if len(indexes[0].matches)+len(indexes[1].matches) == 0 {
			continue
		}
		d.start(p, reading.Durations || reading.Missing)
		for _, x := range indexes {
			if reading.Missing {
				unmatched = slices.Grow(unmatched, x.unmatched(d.marks))
			}
			for _, m := range x.matches {
				if r.Nameless && m.test != noTest && !d.marks[m.slot].Status().Red() {
					if d.result(int(m.slot), &result) {
						visit(m.test, &result)
					}
					continue
				}
				switch {
				case !d.named(int(m.slot), x.list.At(int(m.slot)-x.first).ID, &result):
				case m.test == noTest:
					unmatched = append(unmatched, result)
				default:
					visit(m.test, &result)
				}
			}
		}
	}
	return unmatched, d.err
}

// noTest is the test of a slot that Match finds none for.
const noTest = math.MinInt32

// unmatched counts the results that match no test.
func (x *slotIndex) unmatched(marks []part.Mark) (n int) {
	for _, m := range x.matches {
		if m.test == noTest && marks[m.slot] != part.Absent {
			n++
		}
	}
	return n
}

// matches returns the wanted slots of a part's roster and of its extras.
func (r *Reader) matches(ctx context.Context, p *Part, reading testdelta.Reading) (found [2]slotIndex, err error) {
	shared, extras := r.rosters[p.name.roster()], r.extras[p.name.slots()]
	fits := func(x *slotIndex, first, end int) bool { // tags are short, and a part may be damaged
		return x != nil && x.roster == p.Roster && x.first == first && x.end == end
	}
	newRoster := !fits(shared, 0, p.Shared)
	newExtras := !fits(extras, p.Shared, p.Slots) && (extras != nil || reading.Durations || r.searchesExtras(p.name))
	if newRoster || newExtras || reading.Missing {
		names, err := r.archive.names(ctx, p)
		if err != nil {
			return found, err
		}
		if newRoster || reading.Missing {
			shared = r.search(p, names.shared, 0, reading.Missing)
			r.rosters[p.name.roster()] = shared
		}
		extras = r.search(p, names.extras, p.Shared, reading.Missing)
		r.extras[p.name.slots()] = extras
	}
	for i, x := range [2]*slotIndex{shared, extras} {
		if x != nil {
			x.matches = slices.DeleteFunc(x.matches, func(m slotMatch) bool {
				return m.test == noTest && !reading.Missing || m.test != noTest && !r.Wants(m.test)
			})
			found[i] = *x
		}
	}
	return found, nil
}

// search matches a list of names that begins at a slot. If missing is set, it includes those that match no test.
func (r *Reader) search(p *Part, list part.List, first int, missing bool) *slotIndex {
	x := &slotIndex{roster: p.Roster, first: first, end: first + list.Len()}
	if missing { // the baseline mostly holds the very tests that are wanted
		x.matches = make([]slotMatch, 0, list.Len())
	}
	for i := range list.Len() {
		slot := int32(first + i)
		r.id = list.At(i).ID
		if r.tests = r.Match(r.tests[:0], &r.id); missing && (len(r.tests) == 0 || r.tests[0] < 0) {
			x.matches = append(x.matches, slotMatch{slot, noTest})
		}
		for _, test := range r.tests {
			if r.Wants(test) {
				x.matches = append(x.matches, slotMatch{slot, test})
			}
		}
	}
	if len(x.matches) > 0 {
		x.list = list
	}
	return x
}
