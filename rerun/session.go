package rerun

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/worktree"
)

// Session settles the failures of one command. Set its fields before the first call.
type Session struct {
	Runner runner.Runner
	// Command is the user's. Its Dir must be absolute.
	Command runner.Command
	// First is the outcome of the user's own run. The session adds to its results
	// those of tests that a crash or a fail-fast flag kept from running.
	First *runner.Outcome
	// Base is where tests are run without the change. Sessions may share one.
	Base *Base
	// Setup is a shell line that supplies what the base's fresh work tree lacks.
	Setup string
	// Budget limits the time for all reruns. Zero means the longer of five minutes and twice the first run.
	Budget time.Duration
	// Here, if set, is the work tree in which the first run was, in place of the user's checkout.
	Here *worktree.Tree
	// Began is when the first run began. If that wrote a snapshot, a later pass proves nothing.
	Began time.Time
	// Log, if set, is told what is being run.
	Log func(string)

	started   time.Time // of the reruns
	written   written
	evidence  map[int]*gate.Evidence // by position in First.Results
	cutShort  bool                   // the first run may lack tests
	leftOut   string                 // what the last rerun of everything could not run
	whyNoRest string                 // set if the tests that the first run lacks could not be run
	baseCalls int
	wholeBase *testdelta.Run
	here      *side
}

// Settle runs tests again until each failure has a verdict, and returns the evidence
// by position in First.Results. It calls judge for what is known without reruns,
// which must return one test for each of those results.
func (s *Session) Settle(ctx context.Context, judge func() (*gate.Outcome, error)) (map[int]*gate.Evidence, error) {
	if s.Budget == 0 {
		s.Budget = max(5*time.Minute, 2*s.First.Took)
	}
	s.started, s.evidence, s.cutShort = time.Now(), map[int]*gate.Evidence{}, s.mayBeCutShort()
	limited, cancel := context.WithTimeoutCause(ctx, s.Budget, errOutOfTime)
	defer cancel()
	if err := s.prepareHere(ctx); err != nil {
		return nil, err
	}
	s.pruneCache()
	for judged := 0; judged < len(s.First.Results); {
		o, err := judge()
		if err != nil {
			return nil, err
		}
		tests, from := o.Tests[judged:len(s.First.Results)], judged
		judged = len(s.First.Results)
		hasBaseline := o.Comparisons[0].Past.Baseline() != nil
		err = s.settleAll(limited, s.openCases(tests, from, hasBaseline))
		if err == nil && hasBaseline && !s.blocks() {
			err = s.repeatNew(limited, tests, from)
		}
		if err == nil && s.cutShort && (!s.blocks() || s.First.StopsEarly && !s.First.Opaque) {
			err = s.runTheRest(limited)
		}
		if err != nil {
			return nil, err
		}
	}
	s.doubtTheRest()
	return s.evidence, nil
}

// WholeBase returns the results of all tests at the base, if they were run there.
func (s *Session) WholeBase() *testdelta.Run { return s.wholeBase }

var errOutOfTime = errors.New("the budget ran out")

func (s *Session) logf(format string, args ...any) {
	if s.Log != nil {
		s.Log(fmt.Sprintf(format, args...))
	}
}

func (s *Session) blocks() bool {
	for _, e := range s.evidence {
		if e.Verdict == gate.Introduced || e.Verdict == gate.Unproven {
			return true
		}
	}
	return false
}
