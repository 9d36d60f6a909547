package history

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// maxSiblings is how many runs of the same commit or branch are read: more than any flake lasts.
const maxSiblings = 12

// siblings returns the results of a run's red tests in its earlier attempts, and
// in the earlier runs of its commit and of its branch, newest first.
func (h *History) siblings(ctx context.Context, x index, l *lineup) (map[testdelta.ID][]testdelta.Sample, error) {
	entries := l.siblings(x)
	if len(entries) == 0 {
		return nil, nil
	}
	run, red := l.run, map[testdelta.ID][]testdelta.ID{}
	for i := range run.Results {
		if r := &run.Results[i]; r.Status.Red() {
			known := h.Names.of(r.ID).Identity()
			red[known] = append(red[known], r.Identity())
		}
	}
	if len(red) == 0 {
		return nil, nil
	}
	runs, err := h.open(ctx, entries)
	if err != nil {
		return nil, err
	}
	samples := map[testdelta.ID][]testdelta.Sample{}
	for _, s := range runs {
		pieces, attempts := slices.Concat(s.current, s.replaced), map[int]*testdelta.Earlier{}
		if longTag(s.ID) == l.id {
			pieces = s.replaced
			if run.Recorded.IsZero() { // not drawn from the history, so any part may be an earlier attempt
				pieces = slices.DeleteFunc(slices.Concat(s.current, s.replaced), func(p *piece) bool { return p.Attempt >= run.Attempt })
			}
		}
		slices.SortStableFunc(pieces, func(a, b *piece) int { return b.Attempt - a.Attempt })
		for _, p := range pieces {
			names, err := h.slots(ctx, p)
			if err != nil {
				return nil, err
			}
			if attempts[p.Attempt] == nil {
				attempts[p.Attempt] = &testdelta.Earlier{Info: p.Info}
			}
			for slot, mark := range p.Marks {
				if known := h.Names.of(names.at(slot).ID).Identity(); red[known] != nil && part.Mark(mark) != part.Absent && !s.spoiled {
					var r testdelta.Result
					p.Outcome(slot, &r)
					list := samples[known]
					sampleOf(&list, attempts[p.Attempt]).Add(&r)
					samples[known] = list
				}
			}
		}
	}
	for known, ids := range red {
		for _, id := range ids {
			samples[id] = samples[known]
		}
	}
	return samples, nil
}

// siblings picks the run itself and the earlier runs of its commit or branch
// that are no candidates, newest first. Edits count only beside other edits.
func (l *lineup) siblings(x index) (found index) {
	if at := slices.IndexFunc(x, func(e entry) bool { return e[0].run() == l.id }); at >= 0 {
		x = x[:at+1]
	}
	commit, line := commitTag(l.run.Commit), lineTag(&l.run.Info)
	for _, e := range slices.Backward(x) {
		n := e[0]
		_, candidate := l.behind[n.commit()]
		dirty := n.kind() == kindDirty
		related := commit != noCommit && n.commit() == commit || l.run.Branched && l.run.Branch != "" && !n.onBase() && n.line() == line
		if n.run() == l.id || related && (dirty && l.run.Dirty || !dirty && !candidate) {
			if found = append(found, e); len(found) == maxSiblings {
				break
			}
		}
	}
	return found
}
