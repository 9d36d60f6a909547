// Package verify says what a work tree's changes broke, with no history: it runs
// checks there and, where they fail, again at the base commit. It compares test
// by test and finding by finding, so a check that is already red hides nothing.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/report"
)

// Job says what to verify. The zero value builds, vets and tests what changed
// in the Go module of the current folder.
type Job struct {
	// Config has the checks, and the quarantine; see [config.Load].
	config.Config
	// Dir is the folder in which commands run.
	Dir string
	// Base is a commit or branch to compare with. The default is the base branch.
	Base string
	// Command, if set, is run in place of the checks, with no shell.
	Command []string
	// Reports are the files, folders or globs of the reports that Command writes.
	Reports []string
	// Timeout limits each command that has no limit of its own. Zero is none.
	Timeout time.Duration

	// NoChecks runs only Command or the Go tests: no configured check, build or vet.
	NoChecks bool
	// NoBase leaves the base alone, so that every failure is unproven.
	NoBase bool
	// NoCache runs the base even if its results are known.
	NoCache bool
	// Log, if set, is told what is being run and why.
	Log io.Writer
}

// verifier is a job under way.
type verifier struct {
	Job
	*checkout
	base        *worktree // made when first needed
	flakes      map[testdelta.ID]string
	steppedOver map[testdelta.ID]bool // crashes
}

// Verify runs the job. It leaves the checkout, the index and the stash as they
// are, but for what the commands themselves write. If ctx ends, so do they.
// An error means that the changes cannot be judged, not that they fail.
func (j Job) Verify(ctx context.Context) (_ *gate.Outcome, err error) {
	v := &verifier{Job: j, flakes: map[testdelta.ID]string{}, steppedOver: map[testdelta.ID]bool{}}
	reports := slices.Clone(j.Reports)
	for _, check := range j.Checks {
		reports = append(reports, check.Report...)
	}
	if v.checkout, err = openCheckout(ctx, j.Dir, j.Base, reports); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, v.base.remove()) }()
	tasks, err := v.plan(ctx)
	if err != nil {
		return nil, err
	}
	err = v.runHere(ctx, tasks)
	rewrote, noteErr := v.noteWritten(context.WithoutCancel(ctx))
	if err = cmp.Or(err, noteErr); err != nil {
		return nil, err
	}
	o, err := v.compare(ctx, tasks)
	if err != nil || o.Passed() {
		return o, err
	}
	// A test that rewrites its snapshot passes the next time, and is no flake.
	for i := 0; i < len(tasks) && !rewrote; i++ {
		if err := v.findFlakes(ctx, tasks[i], o); err != nil {
			return nil, fmt.Errorf("%s, run again: %w", tasks[i].Name, err)
		}
	}
	if o, err = v.judge(tasks); err != nil {
		return nil, err
	}
	v.explain(o, tasks)
	_, err = v.noteWritten(ctx)
	return o, err
}

func (v *verifier) runHere(ctx context.Context, tasks []*task) (err error) {
	for _, t := range tasks {
		if t.skipped != "" {
			t.results = []testdelta.Result{{ID: t.id(), Status: testdelta.Skipped, Message: t.skipped}}
			v.logf("Skipping %s: %s", t.Name, t.skipped)
			continue
		}
		v.logf("Running %s", t.Name)
		if t.results, t.code, err = v.run(ctx, t, v.top); err != nil {
			return fmt.Errorf("%s: %w", t.Name, err)
		}
	}
	return nil
}

// compare runs at the base what failed here, and judges.
func (v *verifier) compare(ctx context.Context, tasks []*task) (*gate.Outcome, error) {
	for _, t := range tasks {
		if slices.ContainsFunc(t.results, isRed) {
			if err := v.runAtBase(ctx, t); err != nil {
				return nil, fmt.Errorf("%s, at the base: %w", t.Name, err)
			}
			t.results = append(t.results, t.unfinished()...)
		}
	}
	o, err := v.judge(tasks)
	for i := 0; i < len(tasks) && err == nil && o.Passed() && len(v.steppedOver) < maxCrashes; {
		var ran bool
		if ran, err = v.runPastCrashes(ctx, tasks[i], o); err == nil && ran {
			o, err = v.judge(tasks)
		} else {
			i++
		}
	}
	return o, err
}

func isRed(r testdelta.Result) bool { return r.Status.Red() }

func (v *verifier) logf(format string, args ...any) {
	if v.Log != nil {
		_ = report.Message(v.Log, fmt.Sprintf(format, args...)) // a log that is lost changes no verdict
	}
}
