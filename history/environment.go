package history

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/envname"
)

// maxMissed is how many base runs a qualified environment may record before
// those under its short name are out of date.
const maxMissed = 5

// runsFor returns the entries that may be an environment's past: its own, and those
// from before its name got a qualifier. A short name that is no longer recorded
// stands for the environment that took its place, if there is only one.
func (h *History) runsFor(ctx context.Context, all archive.Index, env string) (archive.Index, error) {
	own, short := archive.ShortTag(env), archive.ShortTag(envname.Short(env))
	with := func(also func(archive.Entry) bool) archive.Index {
		return all.Where(func(e archive.Entry) bool {
			return e.Env() == own || e.Env() == short && e.Kind() == archive.Imported || also(e)
		})
	}
	first := slices.IndexFunc(all, func(e archive.Entry) bool { return e.Env() == own && ranOnBase(e) })
	if own != short && first >= 0 {
		return with(func(e archive.Entry) bool { return e.Env() == short && e.Time().Before(all[first].Time()) }), nil
	}
	later, err := h.successors(ctx, all, envname.Short(env))
	switch {
	case err != nil:
		return nil, err
	case own != short:
		outdated := false
		for _, runs := range later {
			outdated = outdated || runs > maxMissed
		}
		return with(func(e archive.Entry) bool { return e.Env() == short && !outdated }), nil
	case len(later) > 1: // any of them may be meant, and the short name's own base runs are out of date
		return all.Where(func(e archive.Entry) bool { return e.Env() == own && !e.OnBase() }), nil
	}
	return with(func(e archive.Entry) bool { return later[e.Env()] > 0 }), nil
}

func ranOnBase(e archive.Entry) bool { return e.OnBase() && e.Kind() != archive.Imported }

// successors finds the environments that took a short name's place: all their base runs, or more
// than maxMissed, came after its last. It returns their tags, each with the number of those runs.
func (h *History) successors(ctx context.Context, all archive.Index, short string) (map[string]int, error) {
	tag, total, since, sample := archive.ShortTag(short), map[string]int{}, map[string]int{}, map[string]archive.Name{}
	for _, e := range all {
		if env := e.Env(); ranOnBase(e) && env == tag {
			clear(since)
		} else if ranOnBase(e) {
			total[env], since[env], sample[env] = total[env]+1, since[env]+1, e.Name
		}
	}
	found := map[string]int{}
	for env, runs := range since {
		if runs < total[env] && runs <= maxMissed {
			continue
		}
		p, err := h.archive.Part(ctx, sample[env])
		if err != nil {
			return nil, err
		}
		if envname.Short(p.Env) == short {
			found[env] = runs
		}
	}
	return found, nil
}

// cutOffBy takes the runs that a prune removes from one environment. It returns the last run of each base
// branch from before the environment's name got a qualifier, which must not stand in for them.
func (h *History) cutOffBy(ctx context.Context, all, removed archive.Index) (last archive.Index, err error) {
	if removed = removed.Where(ranOnBase); len(removed) == 0 {
		return nil, nil
	}
	p, err := h.archive.Part(ctx, removed[0].Name)
	if err != nil || envname.Short(p.Env) == p.Env {
		return nil, err
	}
	lines := map[string]bool{}
	for _, e := range removed {
		lines[e.Line()] = true
	}
	for _, e := range slices.Backward(all.InEnv(envname.Short(p.Env))) {
		if ranOnBase(e) && lines[e.Line()] && e.Time().Before(removed[0].Time()) {
			last, lines[e.Line()] = append(last, e), false
		}
	}
	return last, nil
}
