// Package judge joins the stages: it loads reports, finds their place in git and
// their past in a history, and checks them with a gate. The testdelta command is
// a thin user of it, so a program that calls it judges exactly as the command does.
//
// Wherever reports are named, each is a file, a folder, a glob, "-" for standard
// input, or "run:ID" for a run in the history.
package judge

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/internal/source"
	"github.com/testdelta/testdelta/owners"
)

// Job says how to judge. The zero value is the command with no flags and no
// configuration file. Set its fields before the first use, and Close it after the last.
type Job struct {
	// Config has the gate; see [config.Load].
	config.Config
	// Loader reads the reports.
	Loader formats.Loader
	// Run is what is known of the run. It wins over git and the CI system.
	Run testdelta.Info
	// Place is the history's folder or postgres:// URL. The default is
	// $TESTDELTA_HISTORY, or else [DefaultPlace].
	Place string
	// Store, if set, holds the history, whatever Place says.
	Store history.Store
	// Baseline, if set, names reports to judge against in place of the history.
	Baseline []string
	// Record has [Job.Check] store the run and its verdicts, whether it passes or not.
	Record bool
	// Outputs are the files that the caller writes. They do not make the work tree dirty.
	Outputs []string
	// Owners finds the owners of tests, unless the gate has its own way. The default is that of the current folder.
	Owners *owners.Finder

	opening sync.Mutex
	history *history.History
	close   func()
}

// Check judges a run. An error means that it cannot be judged, not that it fails.
func (j *Job) Check(ctx context.Context, reports ...string) (*gate.Outcome, error) {
	ctx = source.Share(ctx)
	if len(j.Baseline) > 0 {
		comparisons, err := j.beside(ctx, j.Baseline, reports, true)
		if err != nil {
			return nil, err
		}
		return j.check(ctx, comparisons, j.askConfig(ctx, comparisons[0].Run), j.Record)
	}
	runs, err := j.load(ctx, reports, true)
	if err != nil {
		return nil, err
	}
	return j.checkInHistory(ctx, runs, j.Record)
}

// Diff compares two runs. Of the gate it takes the detector and the quarantine,
// and blocks only on failures and on the given rules.
func (j *Job) Diff(ctx context.Context, base, current string, rules ...gate.Rule) (*gate.Outcome, error) {
	ctx = source.Share(ctx)
	comparisons, err := j.beside(ctx, []string{base}, []string{current}, j.Loader.ExitCode != 0)
	if err != nil {
		return nil, err
	}
	g := j.gateFor(ctx, comparisons[0].Run).OnFailures()
	g.Rules = rules
	return g.CheckAll(comparisons...)
}

// Save stores a run without judging it, and reports whether it was new to the history.
func (j *Job) Save(ctx context.Context, reports ...string) (run *testdelta.Run, added bool, err error) {
	if isStored(reports) {
		return nil, false, fmt.Errorf("%s names a run of the history: record takes reports", reports[0])
	}
	runs, err := j.load(source.Share(ctx), reports, true)
	if err != nil {
		return nil, false, err
	}
	h, err := j.Open(ctx)
	if err != nil {
		return nil, false, err
	}
	runs[0].Config = j.askConfig(ctx, runs[0])().stored()
	added, err = h.Record(ctx, runs[0])
	return runs[0], added, err
}

func (j *Job) checkInHistory(ctx context.Context, runs []*testdelta.Run, record bool) (_ *gate.Outcome, err error) {
	file := j.askConfig(ctx, runs[0])
	comparisons := make([]gate.Comparison, len(runs))
	for i, run := range runs {
		comparisons[i], err = j.inHistory(ctx, run)
		if record && history.Damaged(err) && run.Recorded.IsZero() { // or one damaged file would stop all recording
			err = errors.Join(err, j.store(ctx, run, file()))
		}
		if err != nil {
			return nil, err
		}
	}
	return j.check(ctx, comparisons, file, record)
}

// store records a run with the configuration that it was to be judged by.
func (j *Job) store(ctx context.Context, run *testdelta.Run, file configFile) error {
	h, err := j.Open(ctx)
	if err == nil {
		run.Config = file.stored()
		_, err = h.Record(ctx, run)
	}
	return err
}

func (j *Job) inHistory(ctx context.Context, run *testdelta.Run) (c gate.Comparison, err error) {
	h, err := j.Open(ctx)
	if err != nil {
		return c, err
	}
	c.Run = run
	c.Past, err = h.Before(ctx, run, j.Gate.Needs())
	if base := c.Past.Baseline(); base != nil && base.Commit != run.Fork { // the commits in between may have removed tests
		origin.Detector{}.ListChanged(ctx, run, base.Commit)
	}
	return c, err
}

func (j *Job) check(ctx context.Context, comparisons []gate.Comparison, file func() configFile, record bool) (*gate.Outcome, error) {
	g := j.gateFor(ctx, comparisons[0].Run)
	g.Edit = file().edit(comparisons[0])
	outcome, err := g.CheckAll(comparisons...)
	if err != nil || !record {
		return outcome, err
	}
	if err := j.record(ctx, outcome, file()); err != nil {
		return nil, err
	}
	return outcome, nil
}

// record stores a judged run or, if it came from the history, its verdicts.
func (j *Job) record(ctx context.Context, o *gate.Outcome, file configFile) error {
	h, err := j.Open(ctx)
	if err != nil {
		return err
	}
	o.KeepVerdicts()
	for _, t := range o.Tests {
		// Given reports do not say when a failure began, or whether it has blocked. The history will.
		if len(j.Baseline) > 0 && t.Judgement != nil && t.Judgement.Since != nil {
			t.Judgement = nil
		}
	}
	for _, c := range o.Comparisons {
		if c.Run.Recorded.IsZero() {
			err = j.store(ctx, c.Run, file)
		} else {
			err = h.RecordVerdicts(ctx, c.Run)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
