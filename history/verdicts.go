package history

import (
	"context"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/archive"
)

// RecordVerdicts stores the judgements in the results of a run that was loaded from
// this history. A failure that has been judged before keeps that judgement.
func (h *History) RecordVerdicts(ctx context.Context, run *testdelta.Run) error {
	return h.withIndex(ctx, run, func(all archive.Index) error {
		return h.addVerdicts(ctx, under(run.Project, all.InEnv(run.Env)), run, func(stored *archive.Run) []*archive.Part { return stored.Current })
	})
}

// addVerdicts adds a run's judgements to the failures in some of its stored parts.
func (h *History) addVerdicts(ctx context.Context, x archive.Index, run *testdelta.Run, parts func(*archive.Run) []*archive.Part) error {
	judged := map[uint64]*testdelta.Judgement{}
	for i := range run.Results {
		if r := &run.Results[i]; r.Judgement != nil {
			// Of namesakes with one key, the one that has not blocked decides, so that it still can.
			if key := archive.FailureKey(r); judged[key] == nil || judged[key].Reported {
				judged[key] = r.Judgement
			}
		}
	}
	if len(judged) == 0 {
		return nil
	}
	judge := func(r *testdelta.Result) *testdelta.Judgement { return judged[archive.FailureKey(r)] }
	for stored, err := range h.archive.Scan(ctx, x.OfRun(run.ID), nil) {
		if err == nil {
			err = h.archive.AddVerdicts(ctx, stored, parts(stored), judge)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
