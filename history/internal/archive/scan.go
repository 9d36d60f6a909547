package archive

import (
	"context"
	"iter"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// batch is how many runs are held in memory at once by what walks a whole history.
const batch = 32

// Scan yields the runs of some entries, in their order. It passes over, unopened,
// those that wanted reports false for; nil wants all. It asks ahead of what it yields.
func (a *Archive) Scan(ctx context.Context, entries Index, wanted func(position int) bool) iter.Seq2[*Run, error] {
	return func(yield func(*Run, error) bool) {
		for next, size := 0, batch; next < len(entries); {
			var positions []int
			for ; next < len(entries) && len(positions) < size; next++ {
				if wanted == nil || wanted(next) {
					positions = append(positions, next)
				} else {
					size = 1 // the next wanted run may show that those after it are not
				}
			}
			size = min(2*size, batch)
			runs, err := a.open(ctx, entries, positions)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, run := range runs {
				if !yield(run, nil) {
					return
				}
			}
		}
	}
}

// open reads the parts of some entries, in parallel.
func (a *Archive) open(ctx context.Context, entries Index, positions []int) ([]*Run, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(runtime.GOMAXPROCS(0), 4)) // a store on a network is not bound by the processor
	parts := make([][]*Part, len(positions))
	for i, at := range positions {
		parts[i] = make([]*Part, len(entries[at].Parts))
		for j, name := range entries[at].Parts {
			if parts[i][j] = a.parts.ready(string(name)); parts[i][j] != nil {
				continue
			}
			group.Go(func() (err error) {
				if err = ctx.Err(); err == nil {
					parts[i][j], err = a.Part(ctx, name)
				}
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	runs := make([]*Run, len(positions))
	for i, at := range positions {
		runs[i] = assemble(parts[i])
		runs[i].Entry, runs[i].Position = entries[at], at
	}
	return runs, nil
}

// thorough is how many different lists of extras a [Reader] searches. Past that,
// it searches the extras of a full run only if the run after it had a wanted test in
// its own, since every new test would otherwise cost a read of the whole history. That
// can miss a test that came and went long ago. It then counts as new, which never
// lets a failure pass.
const thorough = 32

// Reader reads the results of some tests from run after run. It searches each
// list of names once, however many runs share it.
type Reader struct {
	// Match appends the numbers of the tests that a stored name counts for.
	Match func(tests []int32, id *testdelta.ID) []int32
	// Wants reports whether a test's results are still wanted. Once it says no, it
	// must always. Nil wants every result, and searches every list.
	Wants func(test int32) bool

	archive          *Archive
	rosters, extras  map[string]*slotIndex // by the tags in a part's name
	extrasWereWanted bool                  // in the part that was read last
	durations        []time.Duration
}

// slotIndex maps the slots of one list of names to the tests that are still wanted.
type slotIndex struct {
	roster    string
	first     int // the slot of entries[0]
	entries   []part.Entry
	matches   []slotMatch
	unmatched []int32
}

type slotMatch struct{ slot, test int32 }

// NewReader returns a reader with the given fields.
func (a *Archive) NewReader(match func([]int32, *testdelta.ID) []int32, wants func(int32) bool) *Reader {
	return &Reader{Match: match, Wants: wants, archive: a, rosters: map[string]*slotIndex{noRoster: {}}, extras: map[string]*slotIndex{}}
}

// MayHold reports whether a run may have a result that is wanted, by the names of its files.
func (r *Reader) MayHold(e Entry) bool {
	return slices.ContainsFunc(e.Parts, func(n Name) bool {
		shared, extras := r.rosters[n.roster()], r.extras[n.slots()]
		return shared == nil || len(r.wanted(shared)) > 0 || extras == nil && r.searchesExtras(n) || len(r.wanted(extras)) > 0
	})
}

func (r *Reader) searchesExtras(n Name) bool {
	return r.Wants == nil || len(r.extras) < thorough || n.Kind() == Partial || n.roster() == noRoster || r.extrasWereWanted
}

func (r *Reader) wanted(x *slotIndex) []slotMatch {
	if x == nil {
		return nil
	}
	if r.Wants != nil {
		x.matches = slices.DeleteFunc(x.matches, func(m slotMatch) bool { return !r.Wants(m.test) })
	}
	return x.matches
}

// indexes returns those of a part's roster and extras. The second is nil if the extras are not searched.
func (r *Reader) indexes(ctx context.Context, p *Part, all bool) ([2]*slotIndex, error) {
	shared, extras := r.rosters[p.name.roster()], r.extras[p.name.slots()]
	fits := func(x *slotIndex, first, end int) bool { // tags are short, and a part may be damaged
		return x != nil && x.roster == p.Roster && x.first == first && first+len(x.entries) == end
	}
	newRoster := !fits(shared, 0, p.Shared)
	newExtras := !fits(extras, p.Shared, len(p.Marks)) && (extras != nil || all || newRoster || r.searchesExtras(p.name))
	if newRoster || newExtras {
		names, err := r.archive.slots(ctx, p)
		if err != nil {
			return [2]*slotIndex{}, err
		}
		if newRoster {
			shared = r.search(p, names.shared, 0)
			r.rosters[p.name.roster()] = shared
		}
		extras = r.search(p, names.extras, p.Shared)
		r.extras[p.name.slots()] = extras
	}
	return [2]*slotIndex{shared, extras}, nil
}

func (r *Reader) search(p *Part, entries []part.Entry, first int) *slotIndex {
	x := &slotIndex{roster: p.Roster, first: first, entries: entries}
	if len(r.extras) == 0 { // the first list mostly holds the very tests that are wanted
		x.matches = make([]slotMatch, 0, len(entries))
	}
	var tests []int32
	for i := range entries {
		if tests = r.Match(tests[:0], &entries[i].ID); len(tests) == 0 || tests[0] < 0 {
			x.unmatched = append(x.unmatched, int32(first+i))
		}
		for _, test := range tests {
			if r.Wants == nil || r.Wants(test) {
				x.matches = append(x.matches, slotMatch{int32(first + i), test})
			}
		}
	}
	return x
}

// Read calls visit with each wanted result in some parts of a run, and must not
// keep it. If asked, it returns the results that match no test. They have no labels.
func (r *Reader) Read(
	ctx context.Context, run *Run, parts []*Part, reading testdelta.Reading, visit func(test int32, r *testdelta.Result),
) (unmatched []testdelta.Result, err error) {
	verdicts, err := r.archive.laterVerdicts(ctx, run.Entry)
	if err != nil {
		return nil, err
	}
	var result testdelta.Result
	for _, p := range parts {
		indexes, err := r.indexes(ctx, p, reading.Missing)
		if err != nil {
			return nil, err
		}
		matches := [2][]slotMatch{r.wanted(indexes[0]), r.wanted(indexes[1])}
		r.extrasWereWanted, r.durations = len(matches[1]) > 0, r.durations[:0]
		if reading.Missing || reading.Durations && len(matches[0])+len(matches[1]) > 0 {
			if r.durations, err = p.Durations(r.durations); err != nil {
				return nil, r.archive.fault(string(p.name), err)
			}
		}
		for i, x := range indexes {
			for _, m := range matches[i] {
				if p.result(int(m.slot), &x.entries[int(m.slot)-x.first], r.durations, verdicts, &result) {
					visit(m.test, &result)
				}
			}
			for j := 0; reading.Missing && j < len(x.unmatched); j++ {
				if slot := int(x.unmatched[j]); p.result(slot, &x.entries[slot-x.first], r.durations, verdicts, &result) {
					unmatched = append(unmatched, result)
				}
			}
		}
	}
	return unmatched, nil
}

// result fills in r from a slot, and reports whether the run had its test. Durations may be empty.
func (p *Part) result(slot int, e *part.Entry, durations []time.Duration, verdicts []part.Verdicts, r *testdelta.Result) bool {
	if part.Mark(p.Marks[slot]) == part.Absent {
		return false
	}
	if *r = (testdelta.Result{ID: e.ID, Duration: testdelta.NotTimed}); len(durations) > 0 {
		r.Duration = durations[slot]
	}
	if p.Outcome(slot, r); r.Status.Red() {
		for _, v := range verdicts {
			r.Judgement = part.Prefer(r.Judgement, v[part.FailureKey(r)])
		}
	}
	return true
}
