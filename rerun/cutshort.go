package rerun

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/runner"
)

// mayBeCutShort reports whether the first run may have ended before all its tests had run.
func (s *Session) mayBeCutShort() bool {
	results := s.First.Results
	crashed := func(r testdelta.Result) bool { return r.Ownerless && (r.ID != s.First.CommandID || r.Message == "") }
	if s.First.Counts().Red() == 0 || s.First.Complete {
		return false
	}
	// A runner that nothing is known of may stop at its first failure.
	last := &results[len(results)-1]
	return s.First.StopsEarly || slices.ContainsFunc(results, crashed) || s.First.Opaque && last.Status.Red() && !last.Ownerless
}

// runTheRest runs the tests that the first run did not get to.
func (s *Session) runTheRest(ctx context.Context) error {
	s.logf("Running the tests that the first run did not get to")
	req := runner.Request{}
	for i := range s.First.Results {
		if r := &s.First.Results[i]; r.Ownerless && s.First.Isolated && !s.First.StopsEarly {
			req.Extent, req.Tests = testdelta.WithGroup, append(req.Tests, runner.TestOf(r))
		}
	}
	o, err := s.here.runPastCrashes(ctx, s, req, true)
	if err == nil {
		s.addMissing(o)
	} else if errors.Is(err, errOutOfTime) {
		s.cutShort, s.whyNoRest = false, "the budget ran out before the tests after it were run"
		return nil
	}
	if s.cutShort && err == nil {
		s.cutShort = false
		s.whyNoRest = cmp.Or(s.leftOut, "the command stops at a failure, so the tests after it never run: drop its fail-fast flag")
	}
	return err
}

// doubtTheRest makes the last failure block for the tests after it, if those never ran and nothing else blocks.
func (s *Session) doubtTheRest() {
	if s.whyNoRest == "" || s.blocks() {
		return
	}
	for at, r := range slices.Backward(s.First.Results) {
		if r.Status.Red() {
			s.evidence[at] = &gate.Evidence{Verdict: gate.Unproven, Reason: s.whyNoRest}
			return
		}
	}
}

// addMissing adds to the first run the results that it lacks. One that only failed to run is replaced.
func (s *Session) addMissing(o *runner.Outcome) {
	s.cutShort, s.leftOut = o.StopsEarly && o.Counts().Red() > 0 || o.LeftOut != "", o.LeftOut
	had, more := map[testdelta.ID]int{}, map[testdelta.ID]int{}
	for i := range s.First.Results {
		id := s.First.Results[i].Identity()
		had[id] = i
		more[id]--
	}
	for i := range o.Results {
		more[o.Results[i].Identity()]++
	}
	for _, r := range o.Results {
		switch i, ok := had[r.Identity()]; {
		case !ok && (r.ID != o.CommandID || r.Status.Red()):
			s.First.Results = append(s.First.Results, r)
		case ok && !s.First.Results[i].Status.Significant() && r.Status == testdelta.Passed:
			s.First.Results[i] = r
		// Where a name repeats, the first run may not have got to all that have it.
		case ok && r.Status.Red() && (!s.First.Results[i].Status.Significant() || more[r.Identity()] > 0):
			s.First.Results = append(s.First.Results, r) // at the end, where it is yet to be judged
		}
	}
}
