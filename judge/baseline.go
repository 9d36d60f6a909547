package judge

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/envname"
)

// beside reads a run and its baseline at the same time, and pairs their environments.
func (j *Job) beside(ctx context.Context, baseline, reports []string, place bool) ([]gate.Comparison, error) {
	if slices.Contains(baseline, "-") && slices.Contains(reports, "-") {
		return nil, errors.New("standard input can be the baseline or the current run, but not both")
	}
	var (
		pasts   []testdelta.Past
		baseErr error
		loading sync.WaitGroup
	)
	loading.Go(func() {
		var bases []*testdelta.Run
		bases, baseErr = j.loadBaseline(ctx, baseline)
		for _, base := range bases {
			pasts = append(pasts, j.Names.PastOf(base))
		}
	})
	runs, err := j.load(ctx, reports, place)
	if loading.Wait(); baseErr != nil {
		return nil, baseErr
	}
	comparisons := make([]gate.Comparison, len(runs))
	for i, run := range runs {
		comparisons[i] = gate.Comparison{Run: run, Past: testdelta.NoPast("the baseline lacks this environment: choose one with --env")}
		for _, past := range pasts {
			if env := past.Baseline().Env; env == run.Env || envname.Is(run.Env, env) && comparisons[i].Past.Baseline() == nil ||
				len(pasts) == 1 && len(runs) == 1 {
				comparisons[i].Past = past
			}
		}
	}
	return comparisons, err
}

// loadBaseline reads the reports of a baseline. Of the job's Run, only the environment applies to them.
func (j *Job) loadBaseline(ctx context.Context, reports []string) ([]*testdelta.Run, error) {
	if isStored(reports) {
		return j.fromHistory(ctx, reports)
	}
	loader := j.Loader
	loader.ExitCode = 0
	run, err := loader.Load(ctx, reports...)
	if err != nil {
		return nil, err
	}
	run.Env = j.Run.Env
	return []*testdelta.Run{run}, nil
}
