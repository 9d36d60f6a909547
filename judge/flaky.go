package judge

import (
	"cmp"
	"context"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/internal/envname"
	"github.com/testdelta/testdelta/internal/wildcard"
)

// Flaky ranks the tests that flaked in each environment's latest 1,000 runs,
// worst first. If Run.Env is set, it ranks only the tests of that environment,
// and if owners are named, only theirs.
func (j *Job) Flaky(ctx context.Context, owners ...string) ([]flaky.Tally, error) {
	h, err := j.Open(ctx)
	if err = cmp.Or(err, j.checkOwners(ctx, owners)); err != nil {
		return nil, err
	}
	timelines, err := h.FailedTests(ctx)
	if err != nil {
		return nil, err
	}
	var tallies []flaky.Tally
	wanted := wildcard.Owners(owners...)
	for _, t := range timelines {
		if j.Run.Env != "" && !envname.Is(t.Env, j.Run.Env) {
			continue
		}
		tally := flaky.Count(t.ID, t.Env, t.Samples)
		if tally.Flakes > 0 {
			tally.Owners = j.OwnersOf(ctx, &testdelta.Result{ID: t.ID, File: t.File})
		}
		if len(owners) == 0 || wanted(tally.Owners) {
			tallies = append(tallies, tally)
		}
	}
	return flaky.Rank(tallies), nil
}
