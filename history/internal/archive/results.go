package archive

import (
	"context"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
	"github.com/testdelta/testdelta/internal/secret"
)

// decoder turns the slots of one part after another into results, with the same buffers.
type decoder struct {
	archive  *Archive
	verdicts []part.Verdicts   // of the run
	details  *part.DetailCache // may be nil

	part      *Part
	marks     []part.Mark
	durations []time.Duration // empty if they were not asked for
	err       error           // the first
}

func (d *decoder) start(p *Part, timed bool) {
	d.part, d.marks, d.durations = p, p.Marks(d.marks), d.durations[:0]
	if timed {
		var err error
		d.durations, err = p.Durations(d.durations, d.marks)
		d.check(err)
	}
}

func (d *decoder) check(err error) {
	if err != nil && d.err == nil {
		d.err = d.archive.fault(string(d.part.name), err)
	}
}

// result fills in r from a slot, all but its ID and labels, and reports whether the run had the slot's test.
func (d *decoder) result(slot int, r *testdelta.Result) bool {
	if d.marks[slot] == part.Absent || d.err != nil {
		return false
	}
	if r.Status.Red() || r.Retries != nil { // otherwise it holds only what is set below
		*r = testdelta.Result{}
	}
	if r.Duration = testdelta.NotTimed; len(d.durations) > 0 {
		r.Duration = d.durations[slot]
	}
	d.check(d.part.Outcome(slot, d.marks[slot], r, d.details))
	return d.err == nil
}

// named is result with the slot's ID, and with the judgement that stands.
func (d *decoder) named(slot int, id testdelta.ID, r *testdelta.Result) bool {
	if !d.result(slot, r) {
		return false
	}
	if r.ID = id; r.Status.Red() {
		for _, v := range d.verdicts {
			r.Judgement = part.Prefer(r.Judgement, v[part.FailureKey(d.part.Attempt, r)])
		}
	}
	return true
}

// Decode returns a run with all the results in some of its parts, under the given info.
func (a *Archive) Decode(ctx context.Context, run *Run, info testdelta.Info, parts []*Part) (*testdelta.Run, error) {
	verdicts, err := a.outsideVerdicts(ctx, run)
	if err != nil {
		return nil, err
	}
	decoded, d := &testdelta.Run{Info: info}, decoder{archive: a, verdicts: verdicts}
	if decoded.Config, err = a.Config(parts[0]); err != nil {
		return nil, err
	}
	for _, p := range parts {
		names, err := a.names(ctx, p)
		if err != nil {
			return nil, err
		}
		if p.Written.After(decoded.Written) {
			decoded.Written = p.Written
		}
		d.start(p, true)
		decoded.Results = slices.Grow(decoded.Results, min(p.Slots, p.Counts.Total))
		var r testdelta.Result
		for slot := range p.Slots {
			if e := names.at(slot); d.named(slot, e.ID, &r) {
				r.Labels = e.Labels()
				decoded.Results = append(decoded.Results, r)
			}
		}
	}
	if slices.ContainsFunc(parts, func(p *Part) bool { return p.Version() == 1 }) { // its labels may hold secrets
		secret.In(nil).Run(decoded)
	}
	return decoded, d.err
}

// Config returns the text of the configuration that a part was recorded under.
func (a *Archive) Config(p *Part) (string, error) {
	text, err := p.Config()
	if err != nil {
		return "", a.fault(string(p.name), err)
	}
	return text, nil
}

// Duration returns the sum of the durations of a run's results.
func (a *Archive) Duration(run *Run) (total time.Duration, err error) {
	for _, p := range run.Current {
		d, err := p.Duration()
		if total += d; err != nil {
			return 0, a.fault(string(p.name), err)
		}
	}
	return total, nil
}

// Failed calls visit with each result in some parts of a run that is red or was retried.
func (a *Archive) Failed(ctx context.Context, run *Run, parts []*Part, visit func(*testdelta.Result)) error {
	verdicts, err := a.outsideVerdicts(ctx, run)
	if err != nil {
		return err
	}
	d := decoder{archive: a, verdicts: verdicts}
	for _, p := range parts {
		if len(p.Failed()) == 0 {
			continue
		}
		names, err := a.names(ctx, p)
		if err != nil {
			return err
		}
		d.start(p, false)
		var r testdelta.Result
		for _, slot := range p.Failed() {
			if d.named(int(slot), names.at(int(slot)).ID, &r) {
				visit(&r)
			}
		}
	}
	return d.err
}

// FailedNames is [Archive.Failed] for all parts of a run, with only the results' names.
func (a *Archive) FailedNames(ctx context.Context, run *Run, visit func(testdelta.ID)) error {
	for _, p := range run.Parts() {
		if len(p.Failed()) == 0 {
			continue
		}
		names, err := a.names(ctx, p)
		if err != nil {
			return err
		}
		for _, slot := range p.Failed() {
			visit(names.at(int(slot)).ID)
		}
	}
	return nil
}
