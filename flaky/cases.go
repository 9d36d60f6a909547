package flaky

import (
	"hash/maphash"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
)

// Cases makes the cases of a run's failures. It is not safe for concurrent use.
type Cases struct {
	run  *testdelta.Run
	past testdelta.Past

	seed    maphash.Seed
	causes  map[uint64]uint64                        // by the hash of a failureText
	byRun   map[*testdelta.PastRun]map[uint64]Spread // by cause; nil is the run being judged
	spreads map[spreadKey][]Spread
}

// failureText is all that a failure's cause depends on, if it has words of its own.
type failureText struct{ kind, message, lines, hashes string }

type spreadKey struct {
	run   *testdelta.PastRun
	cause uint64
}

// NewCases returns the cases of a run.
func NewCases(run *testdelta.Run, past testdelta.Past) *Cases {
	return &Cases{run, past, maphash.MakeSeed(), map[uint64]uint64{}, map[*testdelta.PastRun]map[uint64]Spread{}, map[spreadKey][]Spread{}}
}

// Of returns the case of one of the run's red results.
func (cs *Cases) Of(r *testdelta.Result) Case {
	c := Case{Result: r, Run: &cs.run.Info, OwnRuns: cs.past.OwnRuns(r.ID), OtherBranches: cs.past.OtherBranches(r.ID)}
	if h := cs.past.Of(r.ID); h != nil {
		c.Samples, c.Spread = h.Samples, func() []Spread { return cs.spread(nil, new(r.Failure())) }
	}
	return c
}

// Earlier returns the case of a failure in samples[0], as it stood then. The samples are those of one test.
func (cs *Cases) Earlier(id testdelta.ID, samples []testdelta.Sample, f *testdelta.Failure) Case {
	s := &samples[0]
	r := &testdelta.Result{ID: id, Status: f.Status, Ownerless: f.Ownerless, Message: f.Message, Fingerprint: f.Fingerprint, Flaky: s.Flaky}
	for _, f := range s.Failures[:min(len(s.Failures), maxFailures)] {
		if f.Retried {
			r.Retries = append(r.Retries, testdelta.Attempt{Status: f.Status, Message: f.Message, Fingerprint: f.Fingerprint})
		}
	}
	return Case{Result: r, Run: &s.Run.Info, Samples: samples[1:], Spread: func() []Spread { return cs.spread(s.Run, f) }}
}

// spread returns [Case.Spread] for a failure in an earlier run or, given nil, in the run being judged.
func (cs *Cases) spread(in *testdelta.PastRun, f *testdelta.Failure) []Spread {
	if len(cs.past.Runs()) < 2 || in != nil && len(in.Failures) < outageSize {
		return nil
	}
	key, back := spreadKey{in, cs.cause(f)}, 0
	if spread, known := cs.spreads[key]; known || key.cause == 0 || cs.count(in)[key.cause].Tests < outageSize {
		return spread
	}
	if !fingerprint.Of(f).HasOwnWords() { // different tests may share stock words by chance
		cs.spreads[key] = nil
		return nil
	}
	if in != nil {
		back = in.Back
	}
	spread := []Spread{{Tests: cs.count(in)[key.cause].Tests}}
	for _, run := range cs.past.Runs() {
		if run.Back <= back || len(run.Failures) == 0 {
			continue
		}
		if s := cs.count(run)[key.cause]; s.Tests > 0 {
			s.Back = run.Back - back
			spread = append(spread, s)
		}
	}
	cs.spreads[key] = spread
	return spread
}

// count returns what each cause did in a run.
func (cs *Cases) count(run *testdelta.PastRun) map[uint64]Spread {
	if cs.byRun[run] != nil {
		return cs.byRun[run]
	}
	counts := map[uint64]Spread{}
	add := func(f *testdelta.Failure, next testdelta.Status) {
		cause := cs.cause(f)
		s := counts[cause]
		if s.Tests++; next == testdelta.Passed {
			s.Recovered++
		} else if next.Red() {
			s.Lasted++
		}
		counts[cause] = s
	}
	if run == nil {
		for i := range cs.run.Results {
			if r := &cs.run.Results[i]; r.Status.Red() {
				add(new(r.Failure()), testdelta.Unknown)
			}
		}
	} else {
		for i := range run.Failures {
			add(&run.Failures[i].Failure, run.Failures[i].Next)
		}
	}
	cs.byRun[run] = counts
	return counts
}

// cause returns a hash of a failure's kind, text and values.
func (cs *Cases) cause(f *testdelta.Failure) uint64 {
	text := failureText{message: f.Message}
	if p := f.Fingerprint; p != nil {
		text.kind, text.lines, text.hashes = p.Kind, p.Lines, p.Hashes
	}
	key := maphash.Comparable(cs.seed, text)
	cause, known := cs.causes[key]
	if !known {
		cause = fingerprint.Of(f).Text()
		cs.causes[key] = cause
	}
	return cause
}
