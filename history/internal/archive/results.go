package archive

import (
	"context"
	"fmt"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/internal/part"
	"github.com/testdelta/testdelta/internal/secret"
)

// Decode returns a run with all the results in some of its parts, under the given info.
func (a *Archive) Decode(ctx context.Context, run *Run, info testdelta.Info, parts []*Part) (*testdelta.Run, error) {
	total := 0
	for _, p := range parts {
		total += len(p.Marks)
	}
	verdicts, err := a.laterVerdicts(ctx, run.Entry)
	if err != nil {
		return nil, err
	}
	decoded := &testdelta.Run{Info: info, Results: make([]testdelta.Result, 0, total)}
	if decoded.Config, err = a.Config(parts[0]); err != nil {
		return nil, err
	}
	for _, p := range parts {
		names, err := a.slots(ctx, p)
		if err != nil {
			return nil, err
		}
		durations, err := p.Durations(nil)
		if err != nil {
			return nil, a.fault(string(p.name), err)
		}
		var r testdelta.Result
		for slot := range p.Marks {
			if e := names.at(slot); p.result(slot, e, durations, verdicts, &r) {
				r.Labels = e.Labels()
				decoded.Results = append(decoded.Results, r)
			}
		}
	}
	if parts[0].Version() == 1 { // its labels may hold secrets
		secret.In(nil).Run(decoded)
	}
	return decoded, nil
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
	verdicts, err := a.laterVerdicts(ctx, run.Entry)
	if err != nil {
		return err
	}
	for _, p := range parts {
		if len(p.Failed()) == 0 {
			continue
		}
		names, err := a.slots(ctx, p)
		if err != nil {
			return err
		}
		var r testdelta.Result
		for _, slot := range p.Failed() {
			p.result(int(slot), names.at(int(slot)), nil, verdicts, &r)
			visit(&r)
		}
	}
	return nil
}

// Failures lists a run's red results, each with its status in the run after it, which may be nil.
func (a *Archive) Failures(ctx context.Context, run, next *Run) ([]testdelta.PastFailure, error) {
	failures := make([]testdelta.PastFailure, 0, run.Counts.Red())
	f := follower{a, next, map[*Part]slots{}}
	for _, p := range run.Current {
		for _, slot := range p.Failed() {
			if !part.Mark(p.Marks[slot]).Status().Red() {
				continue
			}
			var r testdelta.Result
			p.Outcome(int(slot), &r)
			status, err := f.status(ctx, p, int(slot))
			if err != nil {
				return nil, err
			}
			failures = append(failures, testdelta.PastFailure{Failure: r.Failure(), Next: status})
		}
	}
	return failures, nil
}

// follower finds the tests of one run in the next.
type follower struct {
	archive *Archive
	next    *Run
	names   map[*Part]slots
}

// status reads names only where the two runs' slots differ.
func (f follower) status(ctx context.Context, p *Part, slot int) (testdelta.Status, error) {
	if f.next == nil {
		return testdelta.Unknown, nil
	}
	for _, q := range f.next.Current {
		if slot < len(q.Marks) && (p.name.slots() == q.name.slots() || slot < p.Shared && p.Roster == q.Roster) {
			if mark := part.Mark(q.Marks[slot]); mark != part.Absent {
				return mark.Outcome(), nil
			}
		}
	}
	for _, q := range append([]*Part{p}, f.next.Current...) {
		if _, read := f.names[q]; !read {
			names, err := f.archive.slots(ctx, q)
			if err != nil {
				return testdelta.Unknown, err
			}
			f.names[q] = names
		}
	}
	for _, q := range f.next.Current {
		if at := f.names[q].find(f.names[p].at(slot).ID, q.Marks); at >= 0 {
			return part.Mark(q.Marks[at]).Outcome(), nil
		}
	}
	return testdelta.Unknown, nil
}

// find returns a slot that has a result of a test, or -1.
func (s slots) find(id testdelta.ID, marks []byte) int {
	if at := part.Find(s.shared, id); at >= 0 && part.Mark(marks[at]) != part.Absent {
		return at
	}
	if at := part.Find(s.extras, id); at >= 0 {
		return len(s.shared) + at
	}
	return -1
}

// Describe names one environment of a run in a message.
func Describe(info *testdelta.Info) string {
	if info.Env == "" {
		return info.ID
	}
	return fmt.Sprintf("%s (%s)", info.ID, info.Env)
}
