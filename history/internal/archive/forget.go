package archive

import (
	"context"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// A forgotten run leaves a file named run-project.forgotten, so that a listing is enough
// to keep it out. A roster with a name that only such a run held leaves roster.forgotten.
func forgottenRun(run, project string) string { return run + "-" + project + forgottenSuffix }

func isForgotten(name string) bool {
	stem, ok := strings.CutSuffix(name, forgottenSuffix)
	return ok && plain(name) && (len(stem) == len(noRoster) || len(stem) == len(NoCommit)+1+len(NoProject))
}

func (f *Files) forgets(n Name) bool { return f.forgotten[forgottenRun(n.Run(), n.Project())] }

func (f *Files) forgetsRoster(tag string) bool { return f.forgotten[tag+forgottenSuffix] }

// Forgets reports whether a run was forgotten under one of some project tags.
func (f *Files) Forgets(id string, projects ...string) bool {
	return slices.ContainsFunc(projects, func(project string) bool { return f.forgotten[forgottenRun(LongTag(id), project)] })
}

// AsideProjects returns the project tags of a run's parts that were set aside, and are the reader's to remove.
func (f *Files) AsideProjects(id string, access func(Name) Access) (projects []string) {
	for _, name := range f.withAside()[len(f.Parts):] {
		if how := access(name); name.Run() == LongTag(id) && !how.Borrowed && (!how.Hidden || !f.hasProject(name.Project())) {
			projects = append(projects, name.Project())
		}
	}
	return projects
}

func (f *Files) hasProject(tag string) bool {
	return slices.ContainsFunc(f.Parts, func(n Name) bool { return n.Project() == tag })
}

// PrunedUnder returns a function that tells under which of some project tags a run was pruned.
func (a *Archive) PrunedUnder(ctx context.Context, f *Files) (func(id string, projects []string) []string, error) {
	m, err := readMarker(ctx, a.store, f.markers, true)
	return func(id string, projects []string) []string {
		return slices.DeleteFunc(slices.Clone(projects), func(project string) bool { return !m.Has(prunedRunKey(LongTag(id), project)) })
	}, err
}

// Forget removes runs for good. It takes each one's id, and the project tags that its parts have or may come to have.
// If one was pruned, nothing says which rosters it used, so all are searched for names that no run holds.
func (a *Archive) Forget(ctx context.Context, runs map[string][]string, somePruned bool) error {
	for id, projects := range runs {
		for _, project := range projects {
			if err := write(ctx, a.store, forgottenRun(LongTag(id), project), part.Forgotten()); err != nil {
				return err
			}
		}
	}
	if somePruned {
		f, err := a.Files(ctx)
		if err == nil {
			err = a.forgetRosters(ctx, f, f.Parts)
		}
		if err != nil {
			return err
		}
	}
	return a.tidy(ctx)
}

// forgetRosters marks the rosters of some parts as forgotten, if they have a name that no remaining part has a result for.
func (a *Archive) forgetRosters(ctx context.Context, f *Files, of []Name) error {
	users := map[string][]Name{}
	for _, name := range f.Parts {
		users[name.roster()] = append(users[name.roster()], name)
	}
	for tag := range setOf(of, Name.roster) {
		if tag == noRoster || f.forgetsRoster(tag) {
			continue
		}
		held, err := a.holdEveryName(ctx, users[tag])
		if err == nil && !held {
			f.forgotten[tag+forgottenSuffix], err = true, write(ctx, a.store, tag+forgottenSuffix, part.Forgotten())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// purge deletes the parts of forgotten runs, and takes the names that only they held out of the other parts' rosters.
// It first stores which rosters those are, so that another machine can do the same for its own parts.
func (a *Archive) purge(ctx context.Context, f *Files) error {
	gone := slices.Concat(f.dead, slices.DeleteFunc(slices.Clone(f.withAside()[len(f.Parts):]), func(n Name) bool { return !f.forgets(n) }))
	if err := a.forgetRosters(ctx, f, gone); err != nil {
		return err
	}
	if err := a.delete(ctx, append(texts(f.dead), f.copiesOfForgotten()...)...); err != nil {
		return err
	}
	for _, name := range f.Parts {
		if f.forgetsRoster(name.roster()) {
			if err := UnlessLost(a.dropAbsentNames(ctx, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// copiesOfForgotten returns the files that were set aside or half written, and are of a forgotten run or roster.
func (f *Files) copiesOfForgotten() []string {
	return slices.DeleteFunc(slices.Concat(f.aside, f.temporary), func(name string) bool {
		stem, _, _ := strings.Cut(name, ".")
		if p := Name(stem + partSuffix); p.valid() {
			return !f.forgets(p)
		}
		return len(stem) != hashLength || !f.forgetsRoster(rosterTag(stem))
	})
}

// holdEveryName reports whether each name in a roster has a result in one of the parts that use it.
func (a *Archive) holdEveryName(ctx context.Context, users []Name) (bool, error) {
	var (
		held  []bool
		marks []part.Mark
	)
	for _, name := range users {
		p, err := a.Part(ctx, name)
		if Lost(err) {
			continue
		} else if err != nil {
			return false, err
		}
		held, marks = append(held, make([]bool, max(p.Shared-len(held), 0))...), p.Marks(marks)
		for slot, mark := range marks[:p.Shared] {
			held[slot] = held[slot] || mark != part.Absent
		}
		if !slices.Contains(held, false) {
			return true, nil
		}
	}
	return false, nil
}

// dropAbsentNames writes a part again if its roster has names that it has no result for.
func (a *Archive) dropAbsentNames(ctx context.Context, name Name) error {
	p, err := a.Part(ctx, name)
	if err != nil || !slices.Contains(p.Marks(nil)[:p.Shared], part.Absent) {
		return err
	}
	if err := a.rewrite(ctx, p); err != nil {
		return err
	}
	return a.delete(ctx, string(name))
}

// rewrite stores a part as it reads, with a roster of only its own names. Any machine writes the same bytes.
func (a *Archive) rewrite(ctx context.Context, p *Part) error {
	run, err := a.Decode(ctx, &Run{}, p.Info, []*Part{p})
	if err != nil {
		return err
	}
	var roster *part.Roster
	if shared := withoutExtras(run, p); len(shared) > 0 {
		if roster, err = part.NewRoster(shared); err != nil {
			return err
		}
	}
	e := part.Encode(run, roster, p.Ahead)
	if e.Roster != "" && e.RosterData == nil {
		e.RosterData = roster.Data
	}
	return a.put(ctx, e, roster)
}

// withoutExtras returns the results of a part that its roster names.
func withoutExtras(run *testdelta.Run, p *Part) []testdelta.Result {
	return run.Results[:max(len(run.Results)-(p.Slots-p.Shared), 0)]
}
