package history

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/testdelta/testdelta/history/internal/archive"
)

// Forget removes runs for good, with all their environments, shards, attempts and verdicts,
// and with the names that only they held. Their ids can never be recorded again, and no
// merge, import or pull brings them back. It works on damaged and pruned runs too.
//
// If the history never had one of the runs, it is an error and none is removed.
func (h *History) Forget(ctx context.Context, ids ...string) error {
	asker := h.asker(ctx, nil)
	if asker.Removing = true; h.own && h.Checkout != nil { // for the marks that a shard on another machine gets
		asker.Run.Repository = h.Checkout.Describe(ctx).Repository
	}
	return h.withProject(ctx, asker, func(p inProject) error {
		byRun, projects, tags := map[string]archive.Index{}, map[string][]string{}, p.Tags()
		for _, e := range p.all {
			if !e.Borrowed {
				byRun[e.Run()] = append(byRun[e.Run()], e)
			}
		}
		prunedUnder, err := h.archive.PrunedUnder(ctx, p.files)
		if err != nil {
			return err
		}
		groupOf, somePruned := p.ownTags(), false
		known := slices.Collect(maps.Keys(groupOf))
		for _, id := range ids {
			found, groups := p.files.AsideProjects(id, p.Access), map[int32]bool{}
			for _, e := range h.nearest(byRun[archive.LongTag(id)]) {
				for _, name := range e.Parts {
					found, groups[p.Access(name).Group] = append(found, name.Project()), true
				}
			}
			pruned := prunedUnder(id, known)
			if somePruned = somePruned || len(pruned) > 0; len(found) == 0 {
				for _, tag := range pruned {
					found, groups[groupOf[tag]] = append(found, tag), true
				}
			}
			switch {
			case len(groups) > 1:
				return fmt.Errorf("history %s has a run %q in several projects: forget it in its own checkout, or with --project", h.archive, id)
			case len(found) == 0 && !p.files.Forgets(id, slices.Concat(tags, known, []string{archive.NoProject})...):
				return fmt.Errorf("history %s has no run %q%s; if another machine recorded it, pull first", h.archive, id, notOthers(p.Others()))
			case len(found) > 0 && !asker.Repository:
				found = append(found, tags...)
			}
			slices.Sort(found)
			projects[id] = slices.Compact(found)
		}
		return h.archive.Forget(ctx, projects, somePruned)
	})
}

// ownTags returns the project tags whose runs are the project's to remove, each with its [archive.Access] group.
func (p inProject) ownTags() map[string]int32 {
	groups := map[string]int32{archive.NoProject: 0}
	for _, tag := range p.Tags() {
		groups[tag] = 0
	}
	others := map[string]bool{}
	for _, name := range p.files.Parts {
		if how := p.Access(name); how.Hidden || how.Borrowed {
			others[name.Project()] = true
		} else {
			groups[name.Project()] = how.Group
		}
	}
	maps.DeleteFunc(groups, func(tag string, _ int32) bool { return others[tag] })
	return groups
}

// nearest takes the entries of one id. If there are some both with and without a project's name, it returns the history's own.
func (h *History) nearest(x archive.Index) archive.Index {
	if own := under(h.Project, x); len(own) > 0 && (h.Project != "" || h.Checkout != nil) {
		return own
	}
	return x
}

// notOthers qualifies "has no run" where there are other projects.
func notOthers(others []string) string {
	if len(others) == 0 {
		return ""
	}
	return " in this project"
}
