// Package origin finds out where a run came from, from git and from the CI
// system: GitHub Actions, GitLab, Buildkite, CircleCI or Jenkins. A history
// chooses baselines by these facts. It works in a clone of depth 1, and without
// git installed.
package origin

import (
	"cmp"
	"context"
	"os"
	"sync"

	"github.com/testdelta/testdelta"
)

// Detector finds origins. The zero value looks at the current folder and the
// process's environment.
type Detector struct {
	// Dir is a folder of the work tree.
	Dir string
	// Ignore has the files and folders that do not make the work tree dirty, such
	// as the history. The run's own reports never do.
	Ignore []string
	// Getenv reads the CI system's variables. Nil means [os.Getenv].
	Getenv func(string) string
}

// Fill is [Detector.Fill] with the zero Detector.
func Fill(ctx context.Context, run *testdelta.Run) error { return Detector{}.Fill(ctx, run) }

// Fill completes a run's Info, Ancestry and Changed, and calls HashLines. What the run already says wins over
// what is detected, and a Commit that it names declares the work tree clean.
func (d Detector) Fill(ctx context.Context, run *testdelta.Run) error {
	if d.Getenv == nil {
		d.Getenv = os.Getenv
	}
	job, err := detectJob(d.Getenv)
	if err != nil {
		return err
	}
	job.name(&run.Info)
	tree, err := openCheckout(ctx, d.Dir)
	if err != nil && !job.inCI { // in CI, its variables say enough
		return err
	}
	var (
		edits    []string
		editsErr error
		looking  sync.WaitGroup
	)
	if !job.inCI && run.Commit == "" && tree.hasGit {
		looking.Go(func() { edits, editsErr = tree.edits(ctx, run.Sources, d.Ignore) })
	}
	looking.Go(func() { run.Forge = cmp.Or(run.Forge, job.site.forge(ctx, tree)) })
	testMerge := job.place(&run.Info, tree)
	tree.describe(ctx, &run.Info)
	if testMerge && run.Fork == "" && len(run.Parents) > job.ownParents {
		run.Fork = run.Parents[0]
	}
	bases := tree.chooseBase(ctx, &run.Info, job)
	looking.Wait()
	run.Dirty, run.Edits = run.Dirty || len(edits) > 0, edits
	placed := job.inCI && run.Commit != "" || tree.head != "" || run.Base != "" && run.Branch != ""
	onBase := run.Base != "" && run.Branch == run.Base
	run.Branched = run.Branched || run.Request != "" || placed && !onBase
	tree.locate(ctx, run, bases)
	job.addPrevious(run)
	tree.listOwnCommits(ctx, &run.Info)
	d.ListChanged(ctx, run, run.Fork)
	d.HashLines(ctx, run)
	return cmp.Or(editsErr, ctx.Err())
}

// Trace completes the Ancestry of a run from a history, as far as git knows its commits.
func (d Detector) Trace(ctx context.Context, run *testdelta.Run) error {
	if run.Commit != "" {
		tree, _ := openCheckout(ctx, d.Dir) // without git, the parents that parts name will do
		tree.locate(ctx, run, tree.refsOf(ctx, run.Base))
		d.ListChanged(ctx, run, run.Fork)
	}
	return ctx.Err()
}
