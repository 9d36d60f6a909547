package rerun

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/runner"
)

// open is a failure that has no verdict yet.
type open struct {
	Case
	at   int // its position in First.Results
	test runner.Test
	next Step
	why  string // the history's reason
}

func testsOf(cases []*open) []runner.Test {
	tests := make([]runner.Test, len(cases))
	for i, c := range cases {
		tests[i] = c.test
	}
	return tests
}

// smallSuite is the number of tests up to which running them all is cheap enough to rule out rare mistakes.
const smallSuite = 500

// openCases returns the failures that need reruns, of some tests that start at a position.
func (s *Session) openCases(tests []*gate.Test, from int, hasBaseline bool) (cases []*open) {
	for i, t := range tests {
		if !t.Status.Red() || t.Folded || t.Verdict == gate.Quarantined || isStanding(t) || s.evidence[from+i] != nil {
			continue
		}
		c := &open{at: from + i, test: runner.TestOf(t.Result), why: t.Reason}
		c.Failure, c.Tests, c.Base = t.Failure(), len(s.First.Results), s.Base.name()
		c.Isolated, c.Wrote = s.First.Isolated, s.written.mayMend(&c.Failure)
		c.KnownFlake, c.New = t.Verdict == gate.Flaky, hasBaseline && t.Transition == diff.New && !t.StandsForSuite()
		// A test may fail with its group at the base only for lack of one that runs earlier.
		c.WholeBase = !s.First.Isolated && (t.Was == testdelta.Passed || c.Tests <= smallSuite) || t.Ownerless && !s.First.CanSkip
		cases = append(cases, c)
	}
	return cases
}

// isStanding reports whether the history has shown a failure to be inherited and
// steady: in two runs, or in one that was run again. One run alone may have been a flake.
func isStanding(t *gate.Test) bool {
	if t.Verdict != gate.Inherited || t.Prior == nil {
		return false
	}
	if j := t.Prior.Judgement; j != nil && j.Here.Failed > 0 {
		return j.Here.Passed == 0
	}
	return t.Since != t.Baseline.Run
}

// Of a cause with more than manyFailures tests, sampleSize are run first.
const manyFailures, sampleSize = 20, 5

// settleAll settles some failures. A sample of a large cause is enough to block the rest, but never to excuse them.
func (s *Session) settleAll(ctx context.Context, cases []*open) error {
	causes := map[uint64][]*open{}
	for _, c := range cases {
		cause := fingerprint.Of(&c.Failure).Cause()
		causes[cause] = append(causes[cause], c)
	}
	var sampled [][]*open
	waits := map[*open]bool{}
	for cause, alike := range causes {
		if cause != 0 && len(alike) > manyFailures {
			sampled = append(sampled, alike)
			for _, c := range alike[sampleSize:] {
				waits[c] = true
			}
		}
	}
	if err := s.settle(ctx, slices.DeleteFunc(slices.Clone(cases), func(c *open) bool { return waits[c] })); err != nil {
		return err
	}
	for _, alike := range sampled {
		if !slices.ContainsFunc(alike[:sampleSize], func(c *open) bool { return s.evidence[c.at].Verdict != gate.Introduced }) {
			for _, c := range alike[sampleSize:] {
				waits[c], s.evidence[c.at] = false, &gate.Evidence{
					Verdict: gate.Introduced,
					Reason:  fmt.Sprintf("not run again: %d others that fail alike were, and all are introduced", sampleSize),
				}
			}
		}
	}
	return s.settle(ctx, slices.DeleteFunc(cases, func(c *open) bool { return !waits[c] }))
}

// settle makes tries until each case has a verdict. One call of the runner serves all that want the same step.
func (s *Session) settle(ctx context.Context, cases []*open) error {
	for {
		outOfTime := errors.Is(context.Cause(ctx), errOutOfTime)
		hurry := time.Since(s.started) > (s.Budget-s.First.Took)/2 // a run of all tests may be still to come
		cases = slices.DeleteFunc(cases, func(c *open) bool {
			c.Hurry, c.OutOfTime = hurry, outOfTime
			d := Decide(c.Case)
			if c.next = d.Next; d.Verdict != "" {
				s.conclude(c, d)
			}
			return d.Verdict != ""
		})
		if len(cases) == 0 {
			return nil
		}
		// The case with the fewest tries goes first, so that none waits for a long one.
		step := slices.MinFunc(cases, func(a, b *open) int { return len(a.Tries) - len(b.Tries) }).next
		batch := slices.DeleteFunc(slices.Clone(cases), func(c *open) bool { return c.next != step })
		if err := s.try(ctx, step, batch); err != nil && !errors.Is(err, errOutOfTime) {
			return err
		}
	}
}

func (s *Session) conclude(c *open, d Decision) {
	if d.Verdict == gate.Flaky && c.KnownFlake {
		d.Reason += "; in the history it " + c.why
	}
	s.evidence[c.at] = &gate.Evidence{Verdict: d.Verdict, Reason: d.Reason, Changed: d.Changed, Base: s.Base.Commit, Tries: c.Tries}
}
