package rerun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/words"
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

	started   time.Time              // of the reruns
	rewrote   string                 // see rewritten
	evidence  map[int]*gate.Evidence // by position in First.Results
	cutShort  bool                   // the first run may lack tests
	leftOut   string                 // what the last rerun of everything could not run
	whyNoRest string                 // set if the tests that the first run lacks could not be run
	baseCalls int
	wholeBase *testdelta.Run
	here      *side
}

// open is a failure that has no verdict yet.
type open struct {
	Case
	at   int // its position in First.Results
	test runner.Test
	next Step
	why  string // the history's reason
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

// smallSuite is the number of tests up to which running them all is cheap enough to rule out rare mistakes.
const smallSuite = 500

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

// openCases returns the failures that need reruns, of some tests that start at a position.
func (s *Session) openCases(tests []*gate.Test, from int, hasBaseline bool) (cases []*open) {
	for i, t := range tests {
		if !t.Status.Red() || t.Folded || t.Verdict == gate.Quarantined || isStanding(t) || s.evidence[from+i] != nil {
			continue
		}
		c := &open{at: from + i, test: runner.TestOf(t.Result), why: t.Reason}
		c.Failure, c.Tests, c.Base = t.Failure(), len(s.First.Results), s.Base.name()
		c.Isolated = s.First.Isolated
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
		cases = slices.DeleteFunc(cases, func(c *open) bool {
			c.Hurry, c.OutOfTime = time.Since(s.started)+s.First.Took > s.Budget/2, outOfTime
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
	switch {
	case d.Verdict == gate.Flaky && s.rewrote != "":
		d.Verdict, d.Reason = gate.Unproven, d.Reason+", but the first run wrote "+s.rewrote
	case d.Verdict == gate.Flaky && c.KnownFlake:
		d.Reason += "; in the history it " + c.why
	}
	s.evidence[c.at] = &gate.Evidence{Verdict: d.Verdict, Reason: d.Reason, Changed: d.Changed, Base: s.Base.Commit, Tries: c.Tries}
}

// A test that the baseline lacks is run newTestRuns times in all, or as often as fits in newTestTime.
const newTestRuns, newTestTime = 10, 30 * time.Second

// repeatNew runs the new tests that passed again. One that fails takes the place of its pass.
func (s *Session) repeatNew(ctx context.Context, tests []*gate.Test, from int) error {
	var cases []*open
	for i, t := range tests {
		if t.Status == testdelta.Passed && t.Transition == diff.New && t.ID != s.First.CommandID {
			cases = append(cases, &open{at: from + i, test: runner.TestOf(t.Result)})
		}
	}
	began := time.Now()
	for n := 2; n <= newTestRuns && len(cases) > 0 && (n == 2 || time.Since(began) < newTestTime); n++ {
		s.logf("Running %s again", words.Count(len(cases), "new test"))
		// With their groups, since a test may need one that runs before it.
		o, err := s.runHere(ctx, runner.Request{Extent: testdelta.WithGroup, Tests: testsOf(cases)})
		if errors.Is(err, errOutOfTime) {
			return nil // each has passed, which is all that any other test has
		} else if err != nil {
			return err
		}
		found := resultsByName(o, s.Base.Names)
		for _, c := range cases {
			results := found.of(c.test.ID)
			if i := slices.IndexFunc(results, func(r *testdelta.Result) bool { return r.Status.Red() }); i >= 0 {
				s.First.Results[c.at] = *results[i]
				s.evidence[c.at] = &gate.Evidence{
					Verdict: gate.Introduced, Reason: fmt.Sprintf("failed 1 of %d here; a new test that is flaky", n), Tries: c.Tries,
				}
			} else {
				c.Tries = append(c.Tries, testdelta.Try{Extent: o.Extent, Failure: testdelta.Failure{Status: testdelta.Passed}})
			}
		}
		if s.blocks() {
			break
		}
	}
	return nil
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

func testsOf(cases []*open) []runner.Test {
	tests := make([]runner.Test, len(cases))
	for i, c := range cases {
		tests[i] = c.test
	}
	return tests
}
