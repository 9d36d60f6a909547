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
	// all has the seats of every test, in the roster and beyond it, where the recent runs have these slots.
	all [2][]seat
}

// wished returns the seats of the tests whose wishes are not yet met.
func (g *gatherer) wished(s *seating) []seat {
	s.seats = slices.DeleteFunc(s.seats, func(at seat) bool { return g.wishes[at.test] == 0 })
	return s.seats
}

// recent reports whether the run being added is one of those that are read in full.
func (g *gatherer) recent() bool { return len(g.past.Runs) <= recentRuns }

// known returns a part's seating if that takes no reading, and otherwise nil.
func (g *gatherer) known(n partName) *seating {
	if s := g.seatings[n.slots()]; s != nil {
		return s
	}
	if g.recent() || len(g.seatings) < thorough || n.kind() == kindPartial || len(g.wished(&g.extras)) > 0 {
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
		shared = &seating{roster: p.Roster, slots: p.Shared}
		shared.all[0] = g.seat(names.shared, 0)
		shared.seats = g.stillWished(nil, shared.all[0])
		if p.Roster != "" {
			g.byRoster[p.name.roster()] = shared
		}
	}
	s := &seating{roster: p.Roster, slots: len(p.Marks), all: [2][]seat{shared.all[0], g.seat(names.extras, p.Shared)}}
	s.seats = g.stillWished(slices.Clone(g.wished(shared)), s.all[1])
	g.seatings[p.name.slots()] = s
	return s, nil
}

// stillWished appends the seats of the tests whose wishes are not yet met.
func (g *gatherer) stillWished(to, seats []seat) []seat {
	to = slices.Grow(to, min(len(seats), g.wishing))
	for _, at := range seats {
		if g.wishes[at.test] != 0 {
			to = append(to, at)
		}
	}
	return to
}

// seat finds the run's tests among some entries: all in the recent runs, and then at least those still wished for.
func (g *gatherer) seat(entries []part.Entry, firstSlot int) []seat {
	if !g.recent() && g.wishing < len(g.seeking)/8 { // a small map is much quicker to miss
		few := make(map[testdelta.ID]int, g.wishing)
		for id, t := range g.seeking {
			if g.wishes[t] != 0 {
				few[id] = t
			}
		}
		g.seeking = few
	}
	seats := make([]seat, 0, min(len(entries), len(g.seeking)))
	for i := range entries {
		if t, ok := g.seeking[g.Names.of(entries[i].ID).Identity()]; ok {
			seats = append(seats, seat{int32(firstSlot + i), int32(t)})
		}
	}
	return seats
}
