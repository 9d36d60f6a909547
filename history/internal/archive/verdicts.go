package archive

import (
	"context"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
)

// FailureKey identifies a red result within its part, before and after it is stored.
func FailureKey(r *testdelta.Result) uint64 { return part.FailureKey(0, r) }

// AddVerdicts stores judgements of some parts of a run. It calls judge with each red
// result that no gate has judged, for its judgement or nil. A gate's judgement is never replaced.
func (a *Archive) AddVerdicts(ctx context.Context, run *Run, parts []*Part, judge func(*testdelta.Result) *testdelta.Judgement) error {
	verdicts := part.Verdicts{}
	for i, p := range parts {
		err := a.Failed(ctx, run, parts[i:i+1], func(r *testdelta.Result) {
			if r.Status.Red() && (r.Judgement == nil || r.Judgement.Verdict == "") {
				if j := judge(r); j != nil && (r.Judgement == nil || j.Verdict != "") {
					verdicts[part.FailureKey(p.Attempt, r)] = j
				}
			}
		})
		if err != nil {
			return err
		}
	}
	if len(verdicts) == 0 {
		return nil
	}
	data, hash := verdicts.Encode()
	return write(ctx, a.store, run.Entry.verdictsPrefix()+"-"+hash+verdictsSuffix, data)
}

// outsideVerdicts returns a run's judgements that its parts do not hold: those in
// files of verdicts, and those in a second copy of a part.
func (a *Archive) outsideVerdicts(ctx context.Context, run *Run) (all []part.Verdicts, err error) {
	for _, name := range run.Entry.verdicts {
		v, err := a.verdicts.get(name, func() (part.Verdicts, error) { return read(ctx, a.store, name, part.DecodeVerdicts) })
		if err != nil {
			return nil, err
		}
		all = append(all, v)
	}
	for i, p := range run.duplicates {
		v := part.Verdicts{}
		err := a.Failed(ctx, &Run{}, run.duplicates[i:i+1], func(r *testdelta.Result) { v[part.FailureKey(p.Attempt, r)] = r.Judgement })
		if all = append(all, v); err != nil {
			return nil, err
		}
	}
	return all, nil
}
