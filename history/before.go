package history

import (
	"context"
	"slices"

	"github.com/testdelta/testdelta"
)

// Before returns the past that a run is judged against: the runs of its
// environment that were recorded before it. A run is never its own baseline.
func (h *History) Before(ctx context.Context, run *testdelta.Run) (testdelta.Past, error) {
	all, err := h.index(ctx)
	if err != nil {
		return testdelta.Past{}, err
	}
	x := all.inEnv(run.Env)
	id, err := h.identify(ctx, x, &run.Info)
	if err != nil {
		return testdelta.Past{}, err
	}
	if at := x.find(id); id != "" && at >= 0 {
		x = x[:at]
	}
	slices.Reverse(x)
	past, err := h.gather(ctx, run, x)
	past.Why = "the latest earlier run"
	if past.Baseline == nil {
		past.Why = "there is no baseline run: record a run of the base branch first"
	}
	return past, err
}
