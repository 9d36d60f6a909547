package origin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
)

// chooseBase fills in the base branch, and returns the refs that stand for it.
func (c checkout) chooseBase(ctx context.Context, run *testdelta.Info, job job) []string {
	if run.Base = cmp.Or(run.Base, job.base); run.Base == "" && c.hasGit {
		return c.defaultBranch(ctx, run)
	}
	if run.Base == "" && isTrunk(run.Branch) && run.Request == "" {
		run.Base = run.Branch
	}
	run.Base = cmp.Or(run.Base, c.trunk)
	refs := c.refsOf(ctx, run.Base)
	if short, remote := strings.CutPrefix(run.Base, "origin/"); remote {
		run.Base = short
	}
	return refs
}

func isTrunk(branch string) bool { return branch == "main" || branch == "master" }

func (c checkout) defaultBranch(ctx context.Context, run *testdelta.Info) []string {
	const head = "refs/remotes/origin/HEAD"
	list := []string{"for-each-ref", "--format=%(refname) %(symref)", head}
	out, _ := c.Run(ctx, slices.Concat(list, refNames("main"), refNames("master"))...)
	refs := strings.Fields(out)
	if at := slices.Index(refs, head); at >= 0 && at+1 < len(refs) {
		if run.Base = strings.TrimPrefix(refs[at+1], "refs/remotes/origin/"); !isTrunk(run.Base) {
			return c.refsOf(ctx, run.Base)
		}
	}
	for _, name := range []string{cmp.Or(run.Base, "main"), "master"} {
		if found := among(refs, refNames(name)); len(found) > 0 || run.Branch == name && run.Request == "" {
			run.Base = name
			return found
		}
	}
	if only, _ := c.Run(ctx, "for-each-ref", "--count=2", "--format=%(refname)", "refs/heads"); !c.inCI && len(strings.Fields(only)) == 1 {
		run.Base = strings.TrimPrefix(only, "refs/heads/")
		return []string{only}
	}
	return nil
}

// refsOf returns the local and remote refs of a branch.
func (c checkout) refsOf(ctx context.Context, branch string) []string {
	if !c.hasGit || branch == "" {
		return nil
	}
	out, _ := c.Run(ctx, append([]string{"for-each-ref", "--format=%(refname)"}, refNames(branch)...)...)
	return among(strings.Fields(out), refNames(branch))
}

func refNames(branch string) []string {
	return []string{"refs/heads/" + branch, "refs/remotes/origin/" + branch, "refs/remotes/upstream/" + branch, "refs/remotes/" + branch}
}

func among(refs, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !slices.Contains(refs, name) })
}

// trusted prefers the remote's base branch where the local one may have been moved to what is
// tested, as CI systems do. It reports whether the refs can show that a run is on the base branch.
func (c checkout) trusted(run *testdelta.Info, refs []string) (_ []string, believed bool) {
	remote := slices.DeleteFunc(slices.Clone(refs), func(ref string) bool { return strings.HasPrefix(ref, "refs/heads/") })
	moved := c.branch == run.Base && c.head == run.Commit
	if (c.inCI || moved) && len(remote) > 0 {
		return remote, true
	}
	return refs, !moved && (!c.inCI || !c.hasRemote)
}

// mergeBase returns the latest commit that the run shares with the base branch, if git can tell.
func (c checkout) mergeBase(ctx context.Context, run *testdelta.Info, refs []string) string {
	if !c.hasGit {
		return unless(c.files.commitOf("refs/remotes/origin/"+run.Base) != run.Commit, run.Commit)
	}
	refs, believed := c.trusted(run, refs)
	if len(refs) == 0 {
		return ""
	}
	shared, _ := c.Run(ctx, append([]string{"merge-base", "--end-of-options", run.Commit}, refs...)...)
	return unless(shared == run.Commit && !believed, shared)
}

// isBase reports whether a run whose branch has the base branch's name is really on it.
func (c checkout) isBase(ctx context.Context, run *testdelta.Run, branch claim, refs []string) bool {
	if branch == certain || branch == tagName {
		return branch == certain
	}
	shared := c.mergeBase(ctx, &run.Info, refs)
	if shared == run.Commit || shared == "" && branch == likely {
		return true
	}
	if shared == "" {
		run.Notes = append(run.Notes, fmt.Sprintf(
			"git cannot show that origin's %s has this commit, so the run counts as a change: fetch that branch, or give --branch", run.Base))
	}
	run.Branch = ""
	return false
}

// findFork fills in where a run left the base branch, or finds that it is on it.
func (c checkout) findFork(ctx context.Context, run *testdelta.Info, refs []string) {
	if run.Fork != "" || !run.Branched || !c.hasGit {
		return
	}
	switch fork := c.mergeBase(ctx, run, refs); {
	case fork != run.Commit:
		run.Fork = fork
	case run.Request == "":
		run.Branched = false
	case len(run.Parents) > 0 && run.Branch != run.Base: // a merged pull request, and not a clone of a fork's main
		run.Fork = run.Parents[0]
	}
}
