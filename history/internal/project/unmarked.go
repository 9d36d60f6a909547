package project

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
	"github.com/testdelta/testdelta/internal/envname"
)

// sampledParts is how many of an environment's parts show which tests it has.
const sampledParts = 8

// shareOut finds, among the parts with no project tag, those that are not simply the asker's. A part
// belongs to the projects that its chain of commits leads to. The rest of an environment
// belongs to the projects that went on with its tests.
func (v *View) shareOut(ctx context.Context, a *archive.Archive, parts []archive.Name) (map[archive.Name]archive.Access, error) {
	own := slices.Concat(v.mine, v.named)
	if len(parts) == 0 || len(own) == len(v.all) && !v.asker.Removing {
		return nil, nil
	}
	chains, pulled := chainsOf(parts), v.pulled()
	ours, theirs := map[string]bool{}, map[string]bool{}
	for commit := range commitsOf(v.asker.Run) {
		ours[chains.root(commit)] = true
	}
	linked := map[*project]bool{}
	for _, p := range v.all {
		if slices.Contains(own, p) {
			linked[p] = chains.reach(p.parts, ours)
		} else {
			linked[p] = chains.reach(p.parts, theirs)
		}
	}
	access, loose, known := map[archive.Name]archive.Access{}, map[string][]archive.Name{}, false
	for _, n := range parts {
		switch chain := chains.root(n.Commit()); {
		case chain != "" && ours[chain] || pulled[string(n)]:
			known = true
		case chain != "" && theirs[chain]:
			access[n] = archive.Access{Hidden: true}
		default:
			loose[n.Env()] = append(loose[n.Env()], n)
		}
	}
	// A project that the commits lead to has been using the store. Any other has only been seen to since its first run.
	order := slices.Clone(v.all)
	slices.SortStableFunc(order, func(p, q *project) int { return cmp.Compare(rank(linked[p]), rank(linked[q])) })
	var unclaimed []archive.Name
	for _, env := range slices.Sorted(maps.Keys(loose)) {
		us, them, err := v.users(ctx, a, loose[env], order, own, known)
		if known = known || us; err != nil {
			return nil, err
		}
		for _, n := range loose[env] {
			if them {
				access[n] = archive.Access{Hidden: !us, Borrowed: true}
			} else if !us && (n.Commit() != archive.NoCommit || len(own) < len(v.all)) {
				unclaimed = append(unclaimed, n)
			}
		}
	}
	// Nobody has these yet. They are the asker's to remove, unless it shows no sign of having used the store.
	if stranger := !known && (len(v.all) > 0 || v.asker.Run.Ancestry.Complete); stranger {
		for _, n := range unclaimed {
			access[n] = archive.Access{Borrowed: n.Commit() != archive.NoCommit || len(v.all) > 0}
		}
	}
	return access, nil
}

func rank(first bool) int {
	if first {
		return 0
	}
	return 1
}

// users reports whether the asker, and whether any other project, went on with the tests of some parts of one environment.
// Each test goes to the first project that has it, so that a newcomer with the same names gets none. The run
// being judged comes first if its commits are known to the store, and otherwise last.
func (v *View) users(
	ctx context.Context, a *archive.Archive, parts []archive.Name, order, own []*project, known bool,
) (us, them bool, err error) {
	free := map[testdelta.ID]bool{}
	ids, err := testsOf(ctx, a, parts[max(len(parts)-sampledParts, 0):])
	for _, id := range ids {
		free[id] = true
	}
	takes := func(ids []testdelta.ID) bool {
		had := len(free)
		for _, id := range ids {
			delete(free, id)
		}
		return len(free) < had
	}
	var judged []testdelta.ID
	for i := 0; continues(v.asker.Run.Env, parts[0].Env()) && i < len(v.asker.Run.Results); i++ {
		judged = append(judged, plainID(v.asker.Run.Results[i].ID))
	}
	us = known && takes(judged)
	for i := 0; i < len(order) && len(free) > 0 && err == nil; i++ {
		var first []archive.Name
		if first, err = order[i].firstIn(ctx, a, parts[0].Env()); err != nil {
			break
		}
		if ids, err = testsOf(ctx, a, first); takes(ids) {
			mine := slices.Contains(own, order[i])
			us, them = us || mine, them || !mine
		}
	}
	return us || takes(judged), them, err
}

// continues reports whether an environment is the one with a tag, perhaps under a longer name.
func continues(env, tag string) bool {
	return archive.ShortTag(env) == tag || archive.ShortTag(envname.Short(env)) == tag
}

// firstIn returns the project's first few parts that continue an environment.
func (p *project) firstIn(ctx context.Context, a *archive.Archive, env string) (first []archive.Name, err error) {
	fits := map[string]bool{env: true}
	for _, n := range p.parts {
		if _, known := fits[n.Env()]; !known {
			part, err := a.Part(ctx, n)
			if archive.UnlessLost(err) != nil {
				return nil, err
			}
			fits[n.Env()] = err == nil && continues(part.Env, env)
		}
		if fits[n.Env()] {
			if first = append(first, n); len(first) == sampledParts {
				break
			}
		}
	}
	return first, nil
}

// plainID leaves out what format 1 may lack.
func plainID(id testdelta.ID) testdelta.ID { return testdelta.ID{Suite: id.Suite, Name: id.Name} }

func testsOf(ctx context.Context, a *archive.Archive, parts []archive.Name) (all []testdelta.ID, err error) {
	for _, name := range parts {
		ids, err := a.Tests(ctx, name)
		if err = archive.UnlessLost(err); err != nil {
			return nil, err
		}
		for _, id := range ids {
			all = append(all, plainID(id))
		}
	}
	return all, nil
}

// chains joins commits, by their tags, with their parents. Each commit leads to another of its chain, and the last to itself.
type chains map[string]string

func chainsOf(parts []archive.Name) chains {
	c := chains{}
	for _, n := range parts {
		for _, commit := range []string{n.Commit(), n.Parent()} {
			if commit != archive.NoCommit && c[commit] == "" {
				c[commit] = commit
			}
		}
		if child, parent := c.root(n.Commit()), c.root(n.Parent()); child != "" && parent != "" {
			c[child] = parent
		}
	}
	return c
}

// root returns the commit that stands for a commit's chain, or nothing if it is in none.
func (c chains) root(commit string) string {
	for c[commit] != commit && commit != "" {
		if next := c[commit]; next != "" {
			c[commit] = c[next]
		}
		commit = c[commit]
	}
	return commit
}

// reach adds the chains that some parts' commits are in to a set, and reports whether there are any.
func (c chains) reach(parts []archive.Name, into map[string]bool) (found bool) {
	for _, n := range parts {
		for _, commit := range []string{n.Commit(), n.Parent()} {
			if root := c.root(commit); root != "" {
				into[root], found = true, true
			}
		}
	}
	return found
}
