package archive

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// verify checks that a file is whole, and is the one that its name stands for.
func verify(name string, data []byte) error {
	if strings.HasSuffix(name, forgottenSuffix) { // only its name is ever read
		return nil
	}
	if err := part.Check(data); err != nil {
		return err
	}
	stem := name[:strings.LastIndexByte(name, '.')]
	if isPart := strings.HasSuffix(name, partSuffix); isPart && name[101:109] == fmt.Sprintf("%08x", uint32(xxhash.Sum64(data))) ||
		!isPart && strings.HasSuffix(stem, part.HashOf(data)) {
		return nil
	}
	return fmt.Errorf("%w: it holds another file's bytes", part.ErrDamaged)
}

// getWhole returns a file that passes verify.
func getWhole(ctx context.Context, store Store, name string) ([]byte, error) {
	return read(ctx, store, name, func(data []byte) ([]byte, error) { return data, verify(name, data) })
}

// rebuildRoster makes a part's lost roster again from a run with the same tests. It returns nil if they differ.
func (a *Archive) rebuildRoster(p *Part, run *testdelta.Run) *part.Roster {
	extras, _ := p.Extras() // the hash tells whether the guess was right
	shared := slices.DeleteFunc(slices.Clone(run.Results), func(r testdelta.Result) bool { return extras.Find(r.ID) >= 0 })
	roster, err := part.NewRoster(shared)
	if err != nil || roster.Hash != p.Roster {
		return nil
	}
	a.rosters.add(roster.Hash, roster)
	return roster
}

// Remember stands in, in memory, for the lost roster of a part, if a run has the same tests. It reports whether it can be read now.
func (a *Archive) Remember(ctx context.Context, name Name, run *testdelta.Run) bool {
	roster, err := a.rosterOf(ctx, name, run)
	return roster != nil && err == nil
}

// MendPart deals with a damaged part of a run that is being recorded again. It writes the
// same bytes again if the run gives them. Otherwise it sets the part aside, and returns nil.
func (a *Archive) MendPart(ctx context.Context, f *Files, name Name, run *testdelta.Run) (mended *Part, err error) {
	var roster *part.Roster
	if i := slices.IndexFunc(f.rosters, func(file string) bool { return rosterTag(file) == name.roster() }); i >= 0 {
		if roster, err = a.roster(ctx, f.rosters[i][:hashLength]); UnlessLost(err) != nil {
			return nil, err
		}
	}
	again := *run
	again.Recorded = name.Time()
	e := part.Encode(&again, roster, time.Time{})
	if nameOf(e) != name {
		return nil, a.setAside(ctx, string(name))
	}
	if err := a.ensure(ctx, string(name), e.Data); err != nil {
		return nil, err
	}
	if err := a.put(ctx, e, roster); err != nil {
		return nil, err
	}
	return a.Part(ctx, name)
}

// MendRoster writes a part's roster again if it is lost, and the run has the same tests.
func (a *Archive) MendRoster(ctx context.Context, p *Part, run *testdelta.Run) error {
	roster, err := a.rosterOf(ctx, p.name, run)
	if roster == nil || err != nil {
		return err
	}
	return a.ensure(ctx, roster.Hash+rosterSuffix, roster.Data)
}

// asideName is the name of a file once it is set aside.
func asideName(name string) string { return name[:strings.LastIndexByte(name, '.')] + asideSuffix }

// asidePart returns the name that a file had before it was set aside, and whether it is a part.
func asidePart(aside string) (Name, bool) {
	name := Name(strings.TrimSuffix(aside, asideSuffix) + partSuffix)
	return name, name.valid()
}

func isAside(name string) bool {
	stem, ok := strings.CutSuffix(name, asideSuffix)
	return ok && (isStored(stem+partSuffix) || isStored(stem+rosterSuffix) || isStored(stem+verdictsSuffix))
}

// setAside gives a file a name that no reader looks at.
func (a *Archive) setAside(ctx context.Context, name string) error {
	data, err := a.store.Get(ctx, name)
	if Lost(err) {
		return nil
	} else if err != nil {
		return a.fault(name, err)
	}
	if err := write(ctx, a.store, asideName(name), data); err != nil {
		return err
	}
	return a.delete(ctx, name)
}

// takeBack restores the whole parts that were set aside for lack of one of these rosters, and returns their names.
func (a *Archive) takeBack(ctx context.Context, f *Files, rosterTags map[string]bool) (restored []Name, err error) {
	for _, aside := range f.aside {
		name, isPart := asidePart(aside)
		if !isPart || !rosterTags[name.roster()] || f.forgets(name) {
			continue
		}
		data, err := a.store.Get(ctx, aside)
		if UnlessLost(err) != nil {
			return nil, a.fault(aside, err)
		}
		if err != nil || verify(string(name), data) != nil {
			continue
		}
		if err := write(ctx, a.store, string(name), data); err != nil {
			return nil, err
		}
		if restored = append(restored, name); a.delete(ctx, aside) != nil {
			break // a role that may only record leaves the copies
		}
	}
	return restored, nil
}

// Aged is a store that knows the age of its files, and in which a killed writer may leave a temporary one.
type Aged interface {
	ModTime(name string) (time.Time, error)
}

// longestWrite is the age from which a temporary file is taken to have no writer.
const longestWrite = time.Hour

// leftovers returns the temporary files that killed writers left.
func (a *Archive) leftovers(f *Files) []string {
	store, ok := a.store.(Aged)
	return slices.DeleteFunc(slices.Clone(f.temporary), func(name string) bool {
		if !ok {
			return true
		}
		changed, err := store.ModTime(name)
		return err != nil || time.Since(changed) < longestWrite
	})
}

// Sweep deletes what killed writers left. It is tidying, so it does not mind failing.
func (a *Archive) Sweep(ctx context.Context, f *Files) { _ = a.delete(ctx, a.leftovers(f)...) }
