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
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/runner"
)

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
