package history

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// thorough is how many different lists of names are searched in full. Beyond
// them, a full run is searched only for tests that its roster has or that the
// run after it had, since every new test would otherwise cost a read of the
// whole history. That can miss a test that came and went long ago, between two
// rosters. It then counts as new, which never lets a failure pass.
const thorough = 32

// seat ties a slot of a part to a test of the run.
type seat struct{ slot, test int32 }

// seating is the seats in one list of slots, of the tests whose wishes were
// open when it was last looked at.
type seating struct {
	roster string
	slots  int
	seats  []seat
}

// wished returns the seats of the tests whose wishes are not yet met.
func (g *gatherer) wished(s *seating) []seat {
	s.seats = slices.DeleteFunc(s.seats, func(at seat) bool { return g.wishes[at.test] == 0 })
	return s.seats
}

// known returns a part's seating if that takes no reading, and otherwise nil.
func (g *gatherer) known(n partName) *seating {
	if s := g.seatings[n.slots()]; s != nil {
		return s
	}
	if len(g.seatings) < thorough || n.kind() == kindPartial || len(g.wished(&g.extras)) > 0 {
		return nil
	}
	return g.byRoster[n.roster()]
}

// wants reports whether a run may hold something that is still wanted.
func (g *gatherer) wants(e entry) bool {
	if g.past.Full == nil && e[0].kind() != kindPartial {
		return true
	}
	return g.wishing > 0 && slices.ContainsFunc(e, func(n partName) bool {
		s := g.known(n)
		return s == nil || len(g.wished(s)) > 0
	})
}

func (g *gatherer) unseenRoster(e entry) bool {
	return e[0].roster() != noRoster && g.byRoster[e[0].roster()] == nil
}

// seating finds the run's tests among a part's slots.
func (g *gatherer) seating(ctx context.Context, p *piece) (*seating, error) {
	if s := g.known(p.name); s != nil && s.roster == p.Roster && s.slots <= len(p.Marks) {
		return s, nil
	}
	names, err := g.slots(ctx, p)
	if err != nil {
		return nil, err
	}
	shared := g.byRoster[p.name.roster()]
	if shared == nil || shared.roster != p.Roster {
		shared = &seating{p.Roster, p.Shared, g.seat(nil, names.shared, 0)}
		if p.Roster != "" {
			g.byRoster[p.name.roster()] = shared
		}
	}
	s := &seating{p.Roster, len(p.Marks), g.seat(slices.Clone(g.wished(shared)), names.extras, p.Shared)}
	g.seatings[p.name.slots()] = s
	return s, nil
}

func (g *gatherer) seat(seats []seat, entries []part.Entry, firstSlot int) []seat {
	if g.wishing < len(g.seeking)/8 { // a small map is much quicker to miss
		few := make(map[testdelta.ID]int32, g.wishing)
		for id, t := range g.seeking {
			if g.wishes[t] != 0 {
				few[id] = t
			}
		}
		g.seeking = few
	}
	seats = slices.Grow(seats, min(len(entries), g.wishing))
	for i := range entries {
		if t, ok := g.seeking[g.Names.of(entries[i].ID).Identity()]; ok && g.wishes[t] != 0 {
			seats = append(seats, seat{int32(firstSlot + i), t})
		}
	}
	return seats
}
