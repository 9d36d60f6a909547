package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta/history/internal/part"
	"github.com/testdelta/testdelta/internal/words"
)

// Fault is the history package's Fault.
type Fault struct{ File, Problem, Repair string }

// Check reads every file. If repair is set, it mends what it can from some other stores, and sets the rest aside.
func (a *Archive) Check(ctx context.Context, repair bool, copies []Store) ([]Fault, error) {
	c := &checker{Archive: New(a.store), repair: repair, copies: copies} // with nothing in its caches
	for _, step := range []func(context.Context, *Files) error{c.checkBytes, c.checkRosters, c.checkSecrets, c.checkRemains} {
		f, err := c.Files(ctx)
		if err == nil {
			err = step(ctx, f)
		}
		if err != nil {
			return c.faults, err
		}
	}
	if repair && len(c.faults) > 0 {
		return c.faults, c.tidy(ctx)
	}
	return c.faults, nil
}

type checker struct {
	*Archive
	repair bool
	copies []Store
	faults []Fault
}

// found notes a fault, and what a repair does about it.
func (c *checker) found(file, problem, repair string) {
	if !c.repair {
		repair = ""
	}
	c.faults = append(c.faults, Fault{file, problem, repair})
}

func (c *checker) checkBytes(ctx context.Context, f *Files) error {
	for _, name := range slices.Concat(f.markers, f.rosters, texts(f.Parts), f.verdicts, f.summaries) {
		_, err := getWhole(ctx, c.store, name)
		switch {
		case !errors.Is(err, part.ErrDamaged):
		case isSummary(name):
			if c.found(name, "it is damaged; it only saves time, so nothing is lost", "deleted"); c.repair {
				err = c.delete(ctx, name)
			}
		default:
			err = c.mend(ctx, name, "it is damaged, and with it "+c.contentOf(ctx, f, name))
		}
		if err = cmp.Or(UnlessLost(err), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// mend takes a file from a store that has it whole, or else sets it aside.
func (c *checker) mend(ctx context.Context, name, problem string) error {
	for i := 0; c.repair && i < len(c.copies); i++ {
		if data, err := getWhole(ctx, c.copies[i], name); err == nil {
			c.found(name, problem, "mended from "+c.copies[i].String())
			return c.ensure(ctx, name, data)
		}
	}
	if c.found(name, problem, "set aside as "+asideName(name)); !c.repair {
		return nil
	}
	return c.setAside(ctx, name)
}

// contentOf says what is lost with a file.
func (c *checker) contentOf(ctx context.Context, f *Files, name string) string {
	those := func(is func(Name) bool) string {
		return c.runsOf(ctx, slices.DeleteFunc(slices.Clone(f.Parts), func(n Name) bool { return !is(n) }))
	}
	switch {
	case strings.HasSuffix(name, partSuffix):
		return "results of " + c.runsOf(ctx, []Name{Name(name)})
	case strings.HasSuffix(name, rosterSuffix):
		return "the tests' names of " + those(func(n Name) bool { return n.roster() == rosterTag(name) })
	case strings.HasSuffix(name, verdictsSuffix):
		return "stored verdicts of " + those(func(n Name) bool { return strings.HasPrefix(name, n.verdictsPrefix()) })
	}
	return "a list of pruned runs, which another machine may then bring back"
}

// runsOf names the runs of some parts, which may be damaged.
func (c *checker) runsOf(ctx context.Context, parts []Name) string {
	const few = 5
	var runs []string
	seen := map[string]bool{}
	for _, name := range parts {
		if seen[name.Run()] {
			continue
		}
		seen[name.Run()], runs = true, append(runs, "the run of "+name.Time().Format(time.DateTime)+" UTC")
		if len(runs) <= few {
			if data, _ := c.store.Get(ctx, string(name)); LongTag(part.IDIn(data)) == name.Run() { // else the time will do
				runs[len(runs)-1] = "run " + part.IDIn(data)
			}
		}
	}
	return cmp.Or(words.Some(runs, few), "no run")
}

// checkRosters finds the parts whose roster is missing, and those that were set aside and have it again.
func (c *checker) checkRosters(ctx context.Context, f *Files) error {
	has := setOf(f.rosters, rosterTag)
	if c.repair {
		restored, err := c.takeBack(ctx, f, has)
		if err != nil {
			return err
		}
		for _, name := range restored {
			c.found(string(name), "it was set aside, and its list of names is back", "restored")
		}
	}
	for _, name := range f.Parts {
		if name.roster() == noRoster || has[name.roster()] {
			continue
		}
		p, err := c.Part(ctx, name)
		if err == nil {
			has[name.roster()], err = c.findRoster(ctx, p)
		}
		if err = UnlessLost(err); err != nil {
			return err
		}
	}
	return nil
}

// findRoster mends a part's missing roster, or else sets the part aside.
func (c *checker) findRoster(ctx context.Context, p *Part) (mended bool, err error) {
	file := p.Roster + rosterSuffix
	for i := 0; c.repair && i < len(c.copies); i++ {
		if _, err := getWhole(ctx, c.copies[i], file); err == nil {
			return true, c.mend(ctx, file, "it is missing")
		}
	}
	problem := fmt.Sprintf("its list of names, %s, is missing, and with it results of run %s", file, Describe(&p.Info))
	if c.found(string(p.name), problem, "set aside until that list is back"); !c.repair {
		return false, nil
	}
	return false, c.setAside(ctx, string(p.name))
}

// checkSecrets finds the parts of format 1 that hold secrets, and writes them again with those masked.
func (c *checker) checkSecrets(ctx context.Context, f *Files) error {
	var old []Name
	inRoster := map[string]bool{}
	for _, name := range f.Parts {
		if len(name) != nameLength1 {
			continue
		}
		p, err := c.Part(ctx, name)
		if err == nil && p.Roster != "" {
			err = c.searchRoster(ctx, p.Roster, inRoster)
		}
		if err == nil && (inRoster[p.Roster] || p.HoldsSecret()) {
			c.found(string(name), "run "+Describe(&p.Info)+" has a secret, which is masked when it is read but is pushed as it is", "written again, masked")
			if old = append(old, name); c.repair {
				err = c.rewrite(ctx, p)
			}
		}
		if err = UnlessLost(err); err != nil {
			return err
		}
	}
	if !c.repair || len(old) == 0 {
		return nil
	}
	m, err := readMarker(ctx, c.store, f.markers, false)
	if err != nil {
		return err
	}
	for _, name := range old {
		m.Add(replacedKey(name))
	}
	if err := c.saveMarker(ctx, m); err != nil {
		return err
	}
	return c.delete(ctx, texts(old)...)
}

func (c *checker) searchRoster(ctx context.Context, hash string, holdsSecret map[string]bool) error {
	if _, searched := holdsSecret[hash]; searched {
		return nil
	}
	roster, err := c.roster(ctx, hash)
	if err == nil {
		holdsSecret[hash] = roster.HoldsSecret()
	}
	return err
}

// checkRemains finds the files that tidy removes and that a user should know of.
func (c *checker) checkRemains(_ context.Context, f *Files) error {
	for _, name := range f.dead {
		c.found(string(name), "it is of a run that was forgotten", "deleted")
	}
	for _, name := range c.leftovers(f) {
		c.found(name, "a writer that was killed left it", "deleted")
	}
	return nil
}
