package flaky

import (
	"slices"

	"github.com/testdelta/testdelta"
)

// shortSpell is the longest red streak that counts as evidence of a flake.
const shortSpell = 2

// spell is a streak of red results that a pass ended.
type spell struct {
	age      int // executions since it ended
	messages []string
	samples  []testdelta.Sample
}

func (s spell) short() bool { return len(s.samples) <= shortSpell }

// edited reports whether it was work in progress on a branch that has since been merged.
func (s spell) edited() bool {
	return slices.ContainsFunc(s.samples, func(red testdelta.Sample) bool { return red.Run.Branched })
}

// proof is a failure that went away with no change to the code: on a retry, or
// in another run of one clean commit.
type proof struct {
	message string
	retried bool
	run     *testdelta.Earlier
}

// record is a test's samples, read for signs of flakes.
type record struct {
	streak int // red results since the last pass
	runs   int // executions before those
	spells []spell
}

// read takes in up to lookback executions from before the present streak. What
// is in the streak is left out, so that the evidence stays the same while it grows.
func read(samples []testdelta.Sample, lookback int) (r record, rest []testdelta.Sample) {
	for len(samples) > 0 && samples[0].Status != testdelta.Passed {
		if samples[0].Status.Red() {
			r.streak++
		}
		samples = samples[1:]
	}
	var (
		open   spell
		healed bool // the pass that ended the open spell was really run
		seen   int
	)
	for i, s := range samples {
		if seen == lookback {
			return r, samples[:i] // an open spell is cut off, and its length unknown
		}
		switch {
		case s.Status.Red():
			if len(open.samples) == 0 {
				open.age = r.runs
			}
			open.samples = append(open.samples, s)
			for _, f := range s.Failures {
				open.messages = append(open.messages, f.Message)
			}
		case s.Status == testdelta.Passed:
			// Go replays a pass only for inputs that it has seen, so that was a revert.
			if len(open.samples) > 0 && healed {
				r.spells = append(r.spells, open)
			}
			open, healed = spell{}, !s.Cached
		default:
			continue
		}
		if seen++; !s.Cached {
			r.runs++
		}
	}
	if len(open.samples) > 0 && healed { // the history began with it
		r.spells = append(r.spells, open)
	}
	return r, samples
}

// proofs finds the failures that passed on a retry or on the same commit.
func proofs(samples []testdelta.Sample) []proof {
	var found []proof
	for i, s := range samples {
		if len(s.Failures) == 0 || s.Run.Dirty || s.Cached {
			continue
		}
		if s.Status == testdelta.Passed {
			for _, f := range s.Failures {
				found = append(found, proof{f.Message, true, s.Run})
			}
		} else if s.Status.Red() && passedOn(&s.Run.Info, beside(samples, i)) {
			for _, f := range s.Failures {
				found = append(found, proof{f.Message, false, s.Run})
			}
		}
	}
	return found
}

// beside returns the samples around one that are of the same code, as the runs of a commit stand together.
func beside(samples []testdelta.Sample, i int) []testdelta.Sample {
	from, to, run := i, i+1, &samples[i].Run.Info
	for from > 0 && samples[from-1].Run.SameCode(run) {
		from--
	}
	for to < len(samples) && samples[to].Run.SameCode(run) {
		to++
	}
	return samples[from:to]
}

// passedOn reports whether a test was run, and passed, on the same code as in a run.
func passedOn(run *testdelta.Info, samples []testdelta.Sample) bool {
	for i := range samples {
		if s := &samples[i]; s.Status == testdelta.Passed && !s.Cached && s.Run.SameCode(run) {
			return true
		}
	}
	return false
}
