package health

import (
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/words"
)

// An entry can go once its tests have passed for so many of their usual gaps between failures, within these limits.
const quietGaps, leastPasses, mostPasses = 3, 20, 200

// Due is why a quarantine entry should go. The empty string is no reason.
type Due string

// The reasons. They are also those of a [gate.Stale].
const (
	Expired   Due = "expired"
	NoTest    Due = "matches no test"
	PassesNow Due = "passes again"
)

// Entry is a quarantine entry, and how its tests do on the base branch.
type Entry struct {
	gate.QuarantineEntry
	Due Due
	// State says how its tests do, in one line.
	State string
}

type matcher struct {
	gate.QuarantineEntry
	fits func(test string) bool
}

func (st *study) entryFor(id testdelta.ID) *matcher {
	if len(st.entries) == 0 {
		return nil
	}
	name := id.String()
	if i := slices.IndexFunc(st.entries, func(m matcher) bool { return m.fits(name) }); i >= 0 {
		return &st.entries[i]
	}
	return nil
}

// quarantine gives a standing failure its verdict if an entry covers it.
func (st *study) quarantine(t *gate.Test) {
	if e := st.entryFor(t.ID); e != nil {
		t.Verdict, t.Reason = gate.Quarantined, t.Reason+"; in quarantine: "+e.Terms()
	}
}

// covered sums up the tests of one entry.
type covered struct {
	tests, red, notRun int
	passes             int  // the fewest in a row of any test
	unsure             bool // one has not passed for long enough
	shown              bool
}

func entries(studies []*study, opt Options) (all []Entry) {
	whole := slices.ContainsFunc(studies, func(st *study) bool { return st.lastWhole != never })
	crashed := slices.ContainsFunc(studies, func(st *study) bool {
		return slices.ContainsFunc(st.failed, func(f *failedTest) bool { return f.forSuite && redStreak(f.base) > 0 })
	})
	names := make([][]named, len(studies))
	for i := 0; i < len(studies) && len(opt.Gate.Quarantine) > 0; i++ {
		names[i] = studies[i].present()
	}
	for _, e := range opt.Gate.Quarantine {
		c, fits := covered{passes: never, shown: opt.shown()([]string{e.Owner})}, e.Matcher()
		for i, st := range studies {
			for _, t := range names[i] {
				if fits(t.name) {
					c.add(st, t.failedTest)
				}
			}
		}
		if entry := c.judge(e, whole, crashed); c.shown {
			if e.Expired(opt.Gate.Now) {
				entry.Due = Expired
			}
			all = append(all, entry)
		}
	}
	return all
}

type named struct {
	name string
	*failedTest
}

// present returns the tests that the latest runs have, of those that failed or were followed.
func (st *study) present() (tests []named) {
	for _, f := range st.failed {
		if !f.gone {
			tests = append(tests, named{f.String(), f})
		}
	}
	for _, t := range st.Followed {
		if _, failed := st.timed[t.ID]; !failed && t.Samples[0].Run.Back <= st.lastWhole {
			tests = append(tests, named{t.String(), st.read(t)})
		}
	}
	return tests
}

func (c *covered) add(st *study, f *failedTest) {
	c.tests++
	if !c.shown {
		_, c.shown = st.test(f.Timeline, f.ownerless)
	}
	if f.skipped || len(f.base) == 0 {
		c.notRun++
		return
	}
	if f.base[0].Status.Red() {
		c.red++
	}
	needed := leastPasses
	if n := f.tally.Flakes; n > 1 {
		gap := float64(f.tally.In[n-1].Run.Back-f.tally.LastSeen.Back) / float64(n-1)
		needed = min(max(int(quietGaps*gap), leastPasses), mostPasses)
	}
	c.passes, c.unsure = min(c.passes, f.passes), c.unsure || f.passes < needed
}

func (f *failedTest) passesInARow() int {
	lastFlake, passes := never, 0
	if f.tally.LastSeen != nil { // perhaps on another branch
		lastFlake = f.tally.LastSeen.Back
	}
	for _, s := range f.base {
		if len(s.Failures) > 0 || s.Run.Back >= lastFlake {
			break
		} else if !s.Cached {
			passes++
		}
	}
	return passes
}

func (c *covered) judge(e gate.QuarantineEntry, whole, crashed bool) Entry {
	switch {
	case c.tests == 0 && crashed:
		return Entry{QuarantineEntry: e, State: "the latest runs have no such test, but a crash may keep it from running"}
	case c.tests == 0 && whole:
		return Entry{QuarantineEntry: e, Due: NoTest, State: "the latest runs have no such test"}
	case c.tests == 0:
		return Entry{QuarantineEntry: e, State: "the history has no whole run of the base branch"}
	case c.red > 0:
		return Entry{QuarantineEntry: e, State: "still red"}
	case c.notRun == c.tests:
		return Entry{QuarantineEntry: e, State: "skipped"}
	case c.passes == 0:
		return Entry{QuarantineEntry: e, State: "flaked lately"}
	case c.unsure:
		return Entry{QuarantineEntry: e, State: "passed in the last " + words.Count(c.passes, "run") + ", too few to be sure"}
	}
	return Entry{QuarantineEntry: e, Due: PassesNow, State: "passed in the last " + words.Count(c.passes, "run")}
}
