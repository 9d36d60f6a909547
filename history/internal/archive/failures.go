package archive

import (
	"cmp"
	"context"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// Failures lists a run's red results, each with its test's status in the run after
// it. That is the run of the call before, so runs must be given newest first.
func (r *Reader) Failures(ctx context.Context, run *Run) ([]testdelta.PastFailure, error) {
	failures := make([]testdelta.PastFailure, 0, min(run.Counts.Red(), 1<<20))
	d, n := &r.decoder, len(run.Current)
	next, now := r.newer, slices.Grow(r.spare[:0], n)[:n] // the two take turns, and keep their buffers
	r.newer, r.spare = now, next
	var result testdelta.Result
	for i, p := range run.Current {
		d.start(p, false)
		own := &now[i]
		own.Part, own.marks, own.named = p, append(own.marks[:0], d.marks...), false
		for _, slot := range p.Failed() {
			if !d.result(int(slot), &result) || !result.Status.Red() {
				continue
			}
			status, err := r.archive.statusIn(ctx, next, own, int(slot))
			if err != nil {
				return nil, err
			}
			failures = append(failures, testdelta.PastFailure{Failure: result.Failure(), Next: status})
		}
	}
	return failures, d.err
}

// slotFinder is a part with its marks, and with its names once they were needed.
type slotFinder struct {
	*Part
	marks []part.Mark
	names names
	named bool
}

func (a *Archive) name(ctx context.Context, f *slotFinder) (err error) {
	if !f.named {
		f.names, err = a.names(ctx, f.Part)
		f.named = err == nil
	}
	return err
}

// statusIn returns the status, in the parts of another run, of the test in one of p's slots.
// It reads names only where the two runs' slots differ.
func (a *Archive) statusIn(ctx context.Context, others []slotFinder, p *slotFinder, slot int) (testdelta.Status, error) {
	for i := range others {
		q := &others[i]
		sameSlot := slot < len(q.marks) && (slot < p.Shared && p.Roster == q.Roster || p.name.slots() == q.name.slots())
		if sameSlot && q.marks[slot] != part.Absent {
			return q.marks[slot].Ran(), nil
		}
	}
	for i := range others {
		q := &others[i]
		if err := cmp.Or(a.name(ctx, p), a.name(ctx, q)); err != nil {
			return testdelta.Unknown, err
		}
		id := p.names.at(slot).ID
		if at := q.names.shared.Find(id); at >= 0 && q.marks[at] != part.Absent {
			return q.marks[at].Ran(), nil
		}
		if at := q.names.extras.Find(id); at >= 0 {
			return q.marks[q.Shared+at].Ran(), nil
		}
	}
	return testdelta.Unknown, nil
}
