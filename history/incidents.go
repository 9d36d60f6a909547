package history

import (
	"context"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// incidents lists a run's red results, each with its status in the run after it, if any.
func (h *History) incidents(ctx context.Context, s, next *stored) ([]testdelta.Incident, error) {
	incidents := make([]testdelta.Incident, 0, s.Counts.Red())
	names := map[*piece]slots{}
	namesOf := func(p *piece) (n slots, err error) {
		n, ok := names[p]
		if !ok {
			n, err = h.slots(ctx, p)
			names[p] = n
		}
		return n, err
	}
	// follow finds a slot's test in the next run. Names are read only where the slots differ.
	follow := func(p *piece, slot int) (testdelta.Status, error) {
		for _, q := range next.current {
			if slot < len(q.Marks) && (p.name.slots() == q.name.slots() || slot < p.Shared && p.Roster == q.Roster) {
				if mark := part.Mark(q.Marks[slot]); mark != part.Absent {
					return mark.Outcome(), nil
				}
			}
		}
		mine, err := namesOf(p)
		for _, q := range next.current {
			if err != nil {
				break
			}
			var theirs slots
			if theirs, err = namesOf(q); err == nil {
				if at := theirs.find(mine.at(slot).ID, q.Marks); at >= 0 {
					return part.Mark(q.Marks[at]).Outcome(), nil
				}
			}
		}
		return testdelta.Unknown, err
	}
	for _, p := range s.current {
		for _, slot := range p.Troubled() {
			if !part.Mark(p.Marks[slot]).Status().Red() {
				continue
			}
			var r testdelta.Result
			p.Outcome(int(slot), &r)
			incident := testdelta.Incident{Message: r.Message}
			if next != nil {
				var err error
				if incident.Next, err = follow(p, int(slot)); err != nil {
					return nil, err
				}
			}
			incidents = append(incidents, incident)
		}
	}
	return incidents, nil
}

// find returns a slot that has a result of a test, or -1.
func (s slots) find(id testdelta.ID, marks []byte) int {
	if at := part.Find(s.shared, id); at >= 0 && part.Mark(marks[at]) != part.Absent {
		return at
	}
	if at := part.Find(s.extras, id); at >= 0 {
		return len(s.shared) + at
	}
	return -1
}
