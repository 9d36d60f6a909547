package judge

import (
	"context"

	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/internal/envname"
)

// Flaky ranks the tests that flaked in each environment's latest 1,000 runs,
// worst first. If Run.Env is set, it ranks only the tests of that environment.
func (j *Job) Flaky(ctx context.Context) ([]flaky.Tally, error) {
	h, err := j.Open(ctx)
	if err != nil {
		return nil, err
	}
	timelines, err := h.FailedTests(ctx)
	if err != nil {
		return nil, err
	}
	var tallies []flaky.Tally
	for _, t := range timelines {
		if j.Run.Env == "" || envname.Is(t.Env, j.Run.Env) {
			tallies = append(tallies, flaky.Count(t.ID, t.Env, t.Samples))
		}
	}
	return flaky.Rank(tallies), nil
}
