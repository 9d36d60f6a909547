// Package project tells which of a store's runs belong to the project that asks.
// docs/history.md states the rules.
package project

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
)

// maxMarks is how many marks a part passes on.
const maxMarks = 32

// Asker is the checkout, or the run, whose project is wanted.
type Asker struct {
	// Run gives the project's name, the repository's marks, the commits and perhaps the tests.
	Run *testdelta.Run
	// Owner is set if the store is the checkout's own, so that only names tell projects apart.
	Owner bool
	// Pulled returns the names of the files in the refs that the checkout shares. It may be nil.
	Pulled func() []string
	// Removing asks which runs are Borrowed. Otherwise that may be left unsaid.
	Removing bool
	// Repository disregards names, and asks for every project of the repository.
	Repository bool
}

// View is a store's runs as one project sees them.
type View struct {
	asker    Asker
	all      []*project
	mine     []*project // unnamed, oldest first
	named    []*project // the one named project that is read, if any
	guessing bool       // nothing tells which of the unnamed projects asks

	byTag    map[string]archive.Access
	unmarked map[archive.Name]archive.Access // those that are not simply the asker's
	// Parts that are Borrowed by their tag are hidden from here on.
	until archive.Name
}

// Of returns the view of one project.
func Of(ctx context.Context, a *archive.Archive, f *archive.Files, asker Asker) (*View, error) {
	all, unmarked, err := projectsOf(ctx, a, f.Parts)
	if err != nil {
		return nil, err
	}
	v := &View{asker: asker, all: all, byTag: map[string]archive.Access{}}
	v.choose()
	if !asker.Owner && !v.guessing {
		if v.unmarked, err = v.shareOut(ctx, a, unmarked); err != nil {
			return nil, err
		}
	}
	v.grant(unmarked)
	return v, nil
}

func commitsOf(run *testdelta.Run) map[string]bool {
	tags := map[string]bool{}
	for _, commit := range slices.Concat([]string{run.Commit, run.Fork}, run.Parents, run.Ancestry.Commits) {
		if commit != "" {
			tags[archive.CommitTag(commit)] = true
		}
	}
	return tags
}

// choose fills in mine and named.
func (v *View) choose() {
	run := v.asker.Run
	related := v.related()
	v.guessing = len(related) == 0 && len(run.Repository) == 0
	// A guess is good enough to read by. It is not good enough to take runs over under a name, or to remove them from one of several projects.
	if v.asker.Owner || v.guessing && (v.asker.Repository || run.Project == "" && (!v.asker.Removing || len(v.all) == 1)) {
		related = v.all
	}
	for _, p := range related {
		if p.named {
			v.named = append(v.named, p)
		} else {
			v.mine = append(v.mine, p)
		}
	}
	switch tag := archive.ProjectTag(&run.Info); {
	case v.asker.Repository:
	case run.Project != "":
		v.named = slices.DeleteFunc(slices.Clone(v.all), func(p *project) bool { return p.tags[0] != tag })
	case len(v.named) > 1:
		v.named = nil
	}
}

// related returns the projects that have one of the asker's marks or commits, or runs in a ref that it shares.
func (v *View) related() []*project {
	var commits, pulled map[string]bool
	return slices.DeleteFunc(slices.Clone(v.all), func(p *project) bool {
		if p.hasMark(v.asker.Run.Repository) {
			return false
		}
		if commits == nil {
			commits = commitsOf(v.asker.Run)
		}
		if hasCommit(p.parts, commits) {
			return false
		}
		if pulled == nil {
			pulled = v.pulled()
		}
		return !slices.ContainsFunc(p.parts, func(n archive.Name) bool { return pulled[string(n)] })
	})
}

func (v *View) pulled() map[string]bool {
	names := map[string]bool{}
	if v.asker.Pulled != nil && !v.asker.Owner {
		for _, name := range v.asker.Pulled() {
			names[name] = true
		}
	}
	return names
}

// grant fills in byTag. Runs with and without a name are one project that was given a name, or lost it, unless
// both kinds were recorded on a base branch in the same period. Then the later one borrows the runs from before it began.
func (v *View) grant(unmarked []archive.Name) {
	var withName, without span
	for _, p := range v.named {
		withName.add(p.parts)
	}
	for _, p := range v.mine {
		without.add(p.parts)
	}
	if len(v.named) > 0 {
		without.add(slices.DeleteFunc(slices.Clone(unmarked), func(n archive.Name) bool { return v.unmarked[n].Hidden }))
	}
	apart, named := withName.overlaps(without) && !v.asker.Repository, v.asker.Run.Project != ""
	if v.until = without.first; named {
		v.until = withName.first
	}
	v.byTag[archive.NoProject] = archive.Access{Borrowed: apart && named}
	for i, p := range slices.Concat(v.mine, v.named) {
		access := archive.Access{Borrowed: apart && p.named != named}
		if p.named || v.guessing && !v.asker.Owner && len(v.mine) > 1 {
			access.Group = int32(i + 1)
		}
		for _, tag := range p.tags {
			v.byTag[tag] = access
		}
	}
}

// Access says how the project stands to a part.
func (v *View) Access(n archive.Name) archive.Access {
	access, ok := v.byTag[n.Project()]
	access.Hidden = !ok || access.Borrowed && n >= v.until
	if len(v.unmarked) > 0 {
		own := v.unmarked[n]
		access.Hidden, access.Borrowed = access.Hidden || own.Hidden, access.Borrowed || own.Borrowed
	}
	return access
}

// Marks returns the marks to store with the asker's run. The first decides its tag, if it has no name.
func (v *View) Marks() []uint64 {
	own, projects := v.asker.Run.Repository, slices.Concat(v.mine, v.named)
	if v.asker.Owner { // its store may be merged into a shared one, so join no more projects than needed
		if related := v.related(); len(related) > 0 || len(own) == 0 {
			projects = related
		} else {
			projects = v.mine[max(len(v.mine)-1, 0):]
		}
	} else if v.guessing {
		return nil
	}
	var founding, others []uint64
	for _, p := range projects {
		founding, others = append(founding, p.founding()...), append(others, p.marks...)
	}
	marks := distinct(founding, own, others)
	return marks[:min(len(marks), maxMarks)]
}

// Tags returns the project tags under which the asker's runs are stored, or would be. They leave out [archive.NoProject], unless
// that is what a new run would get.
func (v *View) Tags() []string {
	info := v.asker.Run.Info
	info.Repository = v.Marks()
	tags := []string{archive.ProjectTag(&info)}
	if v.guessing && !v.asker.Owner || info.Project != "" {
		return tags
	}
	for _, p := range v.mine {
		tags = append(tags, p.tags...)
	}
	for _, mark := range v.asker.Run.Repository[:min(len(v.asker.Run.Repository), 1)] { // what a machine with no history gives
		tags = append(tags, archive.MarkTag(mark))
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// Others returns the names of the projects that are left out. An unnamed one is the empty string.
func (v *View) Others() (names []string) {
	for _, p := range v.all {
		if v.Access(p.parts[len(p.parts)-1]).Hidden {
			names = append(names, p.name)
		}
	}
	return names
}

// Each returns the asker or, if that takes in several projects, one for each of them and one for the runs with no project tag.
func (v *View) Each() (askers []Asker) {
	if !v.asker.Repository {
		return []Asker{v.asker}
	}
	one := func(info testdelta.Info) Asker {
		return Asker{Run: &testdelta.Run{Info: info}, Owner: v.asker.Owner, Removing: v.asker.Removing}
	}
	for _, p := range slices.Concat(v.mine, v.named) {
		askers = append(askers, one(testdelta.Info{Project: p.name, Repository: p.marks}))
	}
	return append(askers, one(testdelta.Info{}))
}
