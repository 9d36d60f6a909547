package history

import (
	"context"
	"fmt"
	"slices"

	"github.com/testdelta/testdelta/history/internal/archive"
)

// Forget removes runs for good, with all their environments, shards, attempts and verdicts,
// and with the names that only they held. Their ids can never be recorded again, and no
// merge, import or pull brings them back. It works on damaged runs too.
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
		for _, id := range ids {
			found, groups := p.files.AsideProjects(id, p.Access), map[int32]bool{}
			for _, e := range h.nearest(byRun[archive.LongTag(id)]) {
				for _, name := range e.Parts {
					found, groups[p.Access(name).Group] = append(found, name.Project()), true
				}
			}
			switch {
			case len(groups) > 1:
				return fmt.Errorf("history %s has a run %q in several projects: forget it in its own checkout, or with --project", h.archive, id)
			case len(found) == 0 && !p.files.Forgets(id, append(tags, archive.NoProject)...):
				return fmt.Errorf("history %s has no run %q%s; if another machine recorded it, pull first", h.archive, id, notOthers(p.Others()))
			case len(found) > 0 && !asker.Repository:
				found = append(found, tags...)
			}
			slices.Sort(found)
			projects[id] = slices.Compact(found)
		}
		return h.archive.Forget(ctx, projects)
	})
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
