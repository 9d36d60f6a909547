// Package origin finds out where a run came from, from git and from the CI
// system; docs/history.md lists those that it knows. A history chooses baselines
// by these facts. It works in a clone of depth 1, and without git installed.
package origin

import (
	"cmp"
	"context"
	"errors"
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

// Fill completes a run's Info, Ancestry, Forge and Changed, and calls HashLines. What the run
// already says wins over what is detected, and a Commit that it names declares the work
// tree clean. A checkout that git refuses to read is an error.
func (d Detector) Fill(ctx context.Context, run *testdelta.Run) error {
	job, err := d.job()
	if err != nil {
		return err
	}
	job.name(&run.Info)
	tree, err := openCheckout(ctx, d.Dir, job.inCI)
	if told := run.Commit != "" && run.Branch != ""; err != nil && (!told || !errors.Is(err, errReftable)) {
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
	branch := job.place(&run.Info, tree)
	tree.describe(ctx, &run.Info)
	job.placeTestMerge(&run.Info)
	bases := tree.chooseBase(ctx, &run.Info, job)
	if commit := tree.resolve(ctx, job.baseHead); commit != "" {
		bases = append(bases, commit)
	}
	looking.Wait()
	run.Dirty, run.Edits = run.Dirty || len(edits) > 0, edits
	placed := job.inCI && run.Commit != "" || tree.head != "" || run.Base != "" && run.Branch != ""
	onBase := run.Base != "" && run.Branch == run.Base && run.Request == "" && tree.isBase(ctx, run, branch, bases)
	run.Branched = run.Branched || run.Request != "" || placed && !onBase
	tree.findFork(ctx, &run.Info, bases)
	run.Fork = cmp.Or(run.Fork, job.mergedWith(&run.Info))
	tree.locate(ctx, run)
	tree.addPrevious(ctx, run, job)
	tree.listOwnCommits(ctx, &run.Info)
	d.markRepository(ctx, run, tree)
	d.ListChanged(ctx, run, run.Fork)
	d.HashLines(ctx, run)
	return cmp.Or(editsErr, ctx.Err())
}

// Trace completes the Ancestry of a run from a history, as far as git knows its commits.
func (d Detector) Trace(ctx context.Context, run *testdelta.Run) error {
	if run.Commit != "" {
		// The run's place is stored, so without git or the CI system the parents that parts name will do.
		job, _ := d.job()
		tree, _ := openCheckout(ctx, d.Dir, job.inCI)
		tree.findFork(ctx, &run.Info, tree.refsOf(ctx, run.Base))
		tree.locate(ctx, run)
		d.ListChanged(ctx, run, run.Fork)
		run.Forge = cmp.Or(run.Forge, job.site.forge(ctx, tree))
	}
	return ctx.Err()
}

// Forge returns the links to the repository and to its CI runs, as far as they are known.
func (d Detector) Forge(ctx context.Context) testdelta.Forge {
	job, _ := d.job() // without git or the CI system there are fewer links
	tree, _ := openCheckout(ctx, d.Dir, job.inCI)
	return job.site.forge(ctx, tree)
}

// Base returns the name of the base branch, if git or the CI system knows it, and the [Detector.Forge].
func (d Detector) Base(ctx context.Context) (branch string, forge testdelta.Forge) {
	job, _ := d.job()
	tree, _ := openCheckout(ctx, d.Dir, job.inCI)
	var run testdelta.Info
	job.place(&run, tree)
	tree.chooseBase(ctx, &run, job)
	return run.Base, job.site.forge(ctx, tree)
}

func (d Detector) job() (job, error) { return detectJob(d.getenv) }

func (d Detector) getenv(name string) string {
	if d.Getenv == nil {
		return os.Getenv(name)
	}
	return d.Getenv(name)
}
