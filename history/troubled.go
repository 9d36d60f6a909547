package history

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta"
)

// troubledRuns is how many of an environment's latest runs Troubled looks at.
const troubledRuns = 1000

// Troubled returns the timelines, over each environment's latest 1,000 runs, of
// the tests that failed or were retried in them. Their samples have no durations.
func (h *History) Troubled(ctx context.Context) (timelines []*Timeline, err error) {
	err = h.withIndex(ctx, func(x index) error {
		x = x.latestOfEachEnv(troubledRuns)
		tests, err := h.troubledIn(ctx, x)
		if err != nil || len(tests) == 0 {
			return err
		}
		t := tracer{h: h, match: func(id testdelta.ID, env string) bool { return tests[testIn{id.Identity(), env}] }}
		timelines, err = t.trace(ctx, x)
		return err
	})
	return timelines, err
}

func (h *History) troubledIn(ctx context.Context, x index) (map[testIn]bool, error) {
	tests := map[testIn]bool{}
	return tests, h.walk(ctx, x, func(_ entry, s *stored) error {
		for _, p := range slices.Concat(s.current, s.replaced) {
			if s.spoiled || len(p.Troubled()) == 0 {
				continue
			}
			names, err := h.slots(ctx, p)
			if err != nil {
				return err
			}
			for _, slot := range p.Troubled() {
				tests[testIn{h.Names.of(names.at(int(slot)).ID).Identity(), p.Env}] = true
			}
		}
		return nil
	})
}

func (x index) latestOfEachEnv(n int) index {
	left := map[string]int{}
	for _, e := range x {
		left[e[0].env()]++
	}
	return x.where(func(name partName) bool {
		left[name.env()]--
		return left[name.env()] < n
	})
}
