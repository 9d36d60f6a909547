package rerun

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/findings"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/runner"
)

// try runs the tests of some cases once, and gives each case its try.
func (s *Session) try(ctx context.Context, step Step, cases []*open) error {
	req, where, run := runner.Request{Extent: step.Extent, Tests: testsOf(cases)}, "here", s.runHere
	if step.AtBase {
		where, run = "at the base, "+s.Base.name(), s.runAtBase
	}
	s.logf("Running %s again %s (%s)", words.Count(len(cases), "failure"), where, step.Extent)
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

// results finds the results of one call of a runner by name.
type results struct {
	*runner.Outcome
	names   testdelta.Names
	byName  map[string][]*testdelta.Result
	taken   map[*testdelta.Result]bool
	crashes map[string]*testdelta.Result // by suite
	ran     map[string]bool              // the suites in which a test passed or failed
}

func resultsByName(o *runner.Outcome, names testdelta.Names) *results {
	found := &results{o, names, map[string][]*testdelta.Result{}, map[*testdelta.Result]bool{}, map[string]*testdelta.Result{}, map[string]bool{}}
	for i := range o.Results {
		r := &o.Results[i]
		name := found.key(r.ID)
		if found.byName[name] = append(found.byName[name], r); r.Ownerless {
			found.crashes[r.Suite] = r
		} else if r.Status.Significant() {
			found.ran[r.Suite] = true
		}
	}
	return found
}

func (f *results) key(id testdelta.ID) string {
	id = f.names.Of(id).Identity()
	return id.Key + "\x00" + id.Suite + "\x00" + id.Name
}

// of returns a test's results. Those with its very scope come before any whose scope only fits.
func (f *results) of(id testdelta.ID) []*testdelta.Result {
	all := f.byName[f.key(id)]
	exact := slices.DeleteFunc(slices.Clone(all), func(r *testdelta.Result) bool { return r.Scope != id.Scope })
	if len(exact) > 0 {
		return exact
	}
	return slices.DeleteFunc(slices.Clone(all), func(r *testdelta.Result) bool { return !f.names.Of(r.ID).Matches(f.names.Of(id)) })
}

// renamed reports whether a test has its results under another name.
func (f *results) renamed(id testdelta.ID) bool {
	own := f.of(id)
	return len(own) > 0 && own[0].ID != id
}

// crashIn returns a failure that may have kept a suite's tests from running, or nil.
func (f *results) crashIn(suite string) *testdelta.Result {
	if f.crashes[suite] != nil || f.ran[suite] {
		return f.crashes[suite]
	}
	return f.crashes[f.CommandID.Suite]
}

// take returns what a case's test did. Where its name repeats, each failure serves one case only.
func (f *results) take(c *open) testdelta.Failure {
	own := f.of(c.test.ID)
	red := slices.DeleteFunc(slices.Clone(own), func(r *testdelta.Result) bool { return !r.Status.Red() || f.taken[r] })
	if len(red) > 0 {
		at := 0
		if cause := fingerprint.Of(&c.Failure).Cause(); len(red) > 1 {
			at = max(slices.IndexFunc(red, func(r *testdelta.Result) bool { return fingerprint.OfResult(r).Cause() == cause }), 0)
		}
		f.taken[red[at]] = true
		return red[at].Failure()
	}
	status := testdelta.Unknown
	for _, r := range own {
		if !r.Status.Red() && !r.Cached {
			status = max(status, r.Status)
		}
	}
	// A failure that is listed only when it happens is gone if tests ran, and nothing crashed.
	suite := c.test.Suite
	if len(own) == 0 && f.crashIn(suite) == nil && (c.test.Ownerless && len(f.ran) > 0 || c.test.Name == suite && f.ran[suite]) {
		status = testdelta.Passed
	}
	return testdelta.Failure{Status: status}
}

// movedFrom returns a red result with a test's name, in a suite or file where the change no longer has it.
func (f *results) movedFrom(id testdelta.ID, here *results) *testdelta.Result {
	for i := range f.Results {
		if r := &f.Results[i]; r.Name == id.Name && r.Status.Red() && !f.taken[r] && len(here.of(r.ID)) == 0 {
			f.taken[r] = true
			return r
		}
	}
	return nil
}
