package rerun

import (
	"context"
	"errors"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/findings"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/runner"
)

// try runs the tests of some cases once, and gives each case its try.
func (s *Session) try(ctx context.Context, step Step, cases []*open) error {
	req, where, run := runner.Request{Extent: step.Extent, Tests: testsOf(cases)}, "here", s.runHere
	if step.AtBase {
		where, run = "at the base, "+s.Base.name(), s.runAtBase
	}
	how := step.Extent.String()
	if len(cases) > 1 && step.Extent != testdelta.WithAll {
		how = "each " + how
	}
	s.logf("Running %s again %s (%s)", words.Count(len(cases), "failure"), where, how)
	o, err := run(ctx, req)
	if cannot, ok := errors.AsType[cannotRun](err); ok {
		for _, c := range cases {
			c.NoBase = string(cannot)
		}
		return nil
	} else if err != nil {
		return err
	}
	found := resultsByName(o, s.Base.Names)
	for _, c := range cases {
		try := testdelta.Try{AtBase: step.AtBase, Extent: min(o.Extent, step.Extent), Failure: found.take(c)}
		if !step.AtBase {
			if o.Extent < step.Extent && len(cases) == 1 || o.Extent == testdelta.WithAll && step.Extent != testdelta.WithAll {
				c.Narrowest = new(o.Extent)
			}
			c.Tries = append(c.Tries, try)
		} else if s.checkBaseTry(ctx, c, &try, found) {
			c.Tries = append(c.Tries, try)
		}
	}
	if step.AtBase {
		s.keepInCache(req, o, cases)
	}
	return nil
}

// checkBaseTry reports whether a try at the base counts. If not, it tells the case why.
func (s *Session) checkBaseTry(ctx context.Context, c *open, try *testdelta.Try, found *results) bool {
	if try.Status == testdelta.Unknown && try.Extent == testdelta.WithAll {
		if moved := found.movedFrom(c.test.ID, resultsByName(s.First, s.Base.Names)); moved != nil {
			try.Failure, c.Moved = moved.Failure(), true
		}
	}
	switch crash := found.crashIn(c.test.Suite); {
	case try.Status.Red():
		if doubt := s.Base.doubt(&try.Failure); doubt != "" {
			c.NoBase = "the base's failure excuses nothing: " + doubt
			return false
		}
		if c.test.ID == s.First.CommandID {
			c.Failure.Message = findings.WithoutFallenCounts(c.Failure.Message, try.Message)
		}
	case try.Status == testdelta.Unknown && crash != nil:
		c.NoBase = "the base failed before it got to this test (does it need a setup?): " +
			failtext.Clip(strings.Join(strings.Fields(failtext.Excerpt(crash.Message+"\n"+crash.Trace)), " "), 300)
		return false
	case try.Status == testdelta.Unknown:
		c.MayHaveMoved = s.Base.hasMoves(ctx)
	}
	c.Moved = c.Moved || s.Base.Names.Of(c.test.ID) != c.test.ID || len(s.Base.Names.Renames) > 0 && try.Status.Red() && found.renamed(c.test.ID)
	return true
}
