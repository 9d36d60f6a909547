package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/internal/git"
)

const storedPrefix = "run:"

func isStored(reports []string) bool {
	return slices.ContainsFunc(reports, func(report string) bool { return strings.HasPrefix(report, storedPrefix) })
}

// Load reads reports as one run or, from the history, as one for each environment.
func (j *Job) Load(ctx context.Context, reports ...string) ([]*testdelta.Run, error) {
	return j.load(ctx, reports, false)
}

// load is Load. If place is set, it asks git and the CI system for what Run does not say.
func (j *Job) load(ctx context.Context, reports []string, place bool) ([]*testdelta.Run, error) {
	if isStored(reports) {
		return j.loadStored(ctx, reports, place)
	}
	var (
		detector = j.detector()
		known    = j.Run
		earlyErr error
		asking   sync.WaitGroup
	)
	known.ExitCode = j.Loader.ExitCode
	early := &testdelta.Run{Info: known}
	if place { // git takes as long to answer as a large report does to read
		asking.Go(func() { earlyErr = detector.Fill(ctx, early) })
	}
	loader := j.Loader
	loader.Locate = loader.Locate || inCheckout(loader.Dir)
	run, loadErr := loader.Load(ctx, reports...)
	if asking.Wait(); run == nil || earlyErr != nil {
		return nil, cmp.Or(loadErr, earlyErr)
	}
	if len(early.Edits) > 0 { // the edits may be the reports themselves, so ask again now that their paths are known
		early = &testdelta.Run{Info: known, Sources: run.Sources}
		if err := detector.Fill(ctx, early); err != nil {
			return nil, err
		}
	}
	describe(run, early.Info)
	run.Ancestry, run.Edits, run.Changed, run.Forge = early.Ancestry, early.Edits, early.Changed, early.Forge
	run.Notes = append(run.Notes, early.Notes...)
	if place {
		detector.HashLines(ctx, run)
	}
	if loadErr != nil && run.Shard.Total <= 1 { // a shard may have no tests
		return nil, loadErr
	}
	return []*testdelta.Run{run}, nil
}

// inCheckout reports whether dir is in a git work tree, or in CI, where a checkout may be no more than its files.
func inCheckout(dir string) bool {
	abs, _ := filepath.Abs(dir) // on an error it is empty, and the current folder is tried
	_, err := os.Lstat(filepath.Join(git.Top(abs), ".git"))
	return err == nil || os.Getenv("CI") != ""
}

func (j *Job) detector() origin.Detector {
	return origin.Detector{Ignore: append([]string{j.place()}, j.Outputs...)}
}

// describe gives a run what is known about it besides its reports.
func describe(run *testdelta.Run, known testdelta.Info) {
	read := run.Info
	run.Info = known
	run.Digest, run.RedReports, run.ExitCode = read.Digest, read.RedReports, read.ExitCode
	if len(read.Metrics) > 0 {
		maps.Copy(read.Metrics, known.Metrics)
		run.Metrics = read.Metrics
	}
}

func (j *Job) loadStored(ctx context.Context, reports []string, place bool) ([]*testdelta.Run, error) {
	if r := j.Run; r.ID+r.Commit+r.Branch != "" || r.Attempt+r.Shard.Total+len(r.Metrics) != 0 || j.Loader.ExitCode != 0 {
		const flags = "--run-id, --attempt, --shard, --commit, --branch, --metric and --exit-code"
		return nil, fmt.Errorf("%s is already recorded: %s cannot change it", reports[0], flags)
	}
	runs, err := j.fromHistory(ctx, reports)
	for _, run := range runs {
		run.Partial, run.Base = run.Partial || j.Run.Partial, cmp.Or(j.Run.Base, run.Base)
		if place && err == nil {
			err = origin.Detector{}.Trace(ctx, run)
		}
	}
	return runs, err
}

func (j *Job) fromHistory(ctx context.Context, reports []string) ([]*testdelta.Run, error) {
	if len(reports) > 1 {
		return nil, errors.New("run:ID is a whole run: give it alone, without other reports")
	}
	h, err := j.Open(ctx)
	if err != nil {
		return nil, err
	}
	var envs []string
	if j.Run.Env != "" {
		envs = []string{j.Run.Env}
	}
	return h.Load(ctx, strings.TrimPrefix(reports[0], storedPrefix), envs...)
}
