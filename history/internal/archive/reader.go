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
	// Match appends the numbers of the tests that a stored name counts for.
	Match func(tests []int32, id *testdelta.ID) []int32
	// Wants reports whether a test's results are still wanted. Once it says no, it must always.
	Wants func(test int32) bool
	// Hasty lets the reader pass over the extras of old full runs, so that a new test
	// does not cost a read of the whole history. It can then miss a test that came
	// and went long ago, so it must not be set where a failure is judged.
	Hasty bool

	archive         *Archive
	rosters, extras map[string]*slotIndex // by the tags in a part's name

	// Buffers.
	decoder      decoder
	entries      []part.Entry
	tests        []int32
	newer, spare []slotFinder
}

// slotIndex maps the slots of one list of names to the tests that are still wanted.
type slotIndex struct {
	roster     string
	first, end int // the list's slots
	matches    []slotMatch
}

type slotMatch struct {
	slot, test int32
	id         *testdelta.ID
}

// NewReader returns a reader with the given fields.
func (a *Archive) NewReader(match func([]int32, *testdelta.ID) []int32, wants func(int32) bool) *Reader {
	return &Reader{
		Match: match, Wants: wants, archive: a, decoder: decoder{archive: a},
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
// visit must not keep it. If reading asks for those that are missing, Read returns the results that match no test.
func (r *Reader) Read(
	ctx context.Context, run *Run, parts []*Part, reading testdelta.Reading, visit func(test int32, r *testdelta.Result),
) (unmatched []testdelta.Result, err error) {
	d := &r.decoder
	if d.verdicts, err = r.archive.outsideVerdicts(ctx, run); err != nil {
		return nil, err
	}
	var result testdelta.Result
	for _, p := range parts {
		matches, err := r.matches(ctx, p, reading)
		if err != nil {
			return nil, err
		}
		if len(matches[0])+len(matches[1]) == 0 {
			continue
		}
		d.start(p, reading.Durations || reading.Missing)
		for _, list := range matches {
			for _, m := range list {
				switch {
				case !d.named(int(m.slot), m.id, &result):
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

// matches returns the wanted slots of a part's roster and of its extras.
func (r *Reader) matches(ctx context.Context, p *Part, reading testdelta.Reading) (found [2][]slotMatch, err error) {
	shared, extras := r.rosters[p.name.roster()], r.extras[p.name.slots()]
	fits := func(x *slotIndex, first, end int) bool { // tags are short, and a part may be damaged
		return x != nil && x.roster == p.Roster && x.first == first && x.end == end
	}
	newRoster := !fits(shared, 0, p.Shared)
	newExtras := !fits(extras, p.Shared, p.Slots) && (extras != nil || reading.Durations || r.searchesExtras(p.name))
	if newRoster || newExtras || reading.Missing {
		names, err := r.archive.names(ctx, p, r.entries)
		if err != nil {
			return found, err
		}
		if r.entries = names.extras; newRoster || reading.Missing {
			shared = r.search(p, names.shared, 0, reading.Missing)
			r.rosters[p.name.roster()] = shared
		}
		extras = r.search(p, names.extras, p.Shared, reading.Missing)
		r.extras[p.name.slots()] = extras
		for i := range extras.matches { // the entries are reused
			extras.matches[i].id = new(*extras.matches[i].id)
		}
	}
	for i, x := range [2]*slotIndex{shared, extras} {
		if x != nil {
			x.matches = slices.DeleteFunc(x.matches, func(m slotMatch) bool {
				return m.test == noTest && !reading.Missing || m.test != noTest && !r.Wants(m.test)
			})
			found[i] = x.matches
		}
	}
	return found, nil
}

// search matches a list of names that begins at a slot. If missing is set, it includes those that match no test.
func (r *Reader) search(p *Part, entries []part.Entry, first int, missing bool) *slotIndex {
	x := &slotIndex{roster: p.Roster, first: first, end: first + len(entries)}
	if missing { // the baseline mostly holds the very tests that are wanted
		x.matches = make([]slotMatch, 0, len(entries))
	}
	for i := range entries {
		slot, id := int32(first+i), &entries[i].ID
		if r.tests = r.Match(r.tests[:0], id); missing && (len(r.tests) == 0 || r.tests[0] < 0) {
			x.matches = append(x.matches, slotMatch{slot, noTest, id})
		}
		for _, test := range r.tests {
			if r.Wants(test) {
				x.matches = append(x.matches, slotMatch{slot, test, id})
			}
		}
	}
	return x
}
