package judge

import (
	"context"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history/origin"
)

// These are the steps of [Job.Check], for a caller that runs the tests itself.

// Origin returns an empty run with what git and the CI system say of the work tree.
// Call it before the tests run, so that what they write is not taken for edits.
func (j *Job) Origin(ctx context.Context) (*testdelta.Run, error) {
	run := &testdelta.Run{Info: j.Run}
	return run, j.detector().Fill(ctx, run)
}

// Compare gives a run what [Job.Origin] found, and finds its past in the history or in Baseline.
func (j *Job) Compare(ctx context.Context, run, found *testdelta.Run) (gate.Comparison, error) {
	describe(run, found.Info)
	run.Ancestry, run.Edits, run.Forge = found.Ancestry, found.Edits, found.Forge
	run.Notes, found.Notes = append(run.Notes, found.Notes...), nil // a run may be compared again
	origin.Detector{}.ListChanged(ctx, run, run.Fork)
	origin.Detector{}.HashLines(ctx, run)
	switch {
	case len(j.Baseline) > 0:
		bases, err := j.loadBaseline(ctx, j.Baseline)
		if err != nil {
			return gate.Comparison{}, err
		}
		return gate.Comparison{Run: run, Past: j.Names.PastOf(bases[0])}, nil
	case run.Branched && run.Base == "" && run.Fork == "": // no run can be its baseline
		return gate.Comparison{Run: run}, nil
	}
	return j.inHistory(ctx, run)
}

// Conclude judges a run, with the gate as the change found it too, and records it if Record is set.
func (j *Job) Conclude(ctx context.Context, c gate.Comparison) (*gate.Outcome, error) {
	return j.check(ctx, []gate.Comparison{c}, j.askConfig(ctx, c.Run), j.Record)
}
