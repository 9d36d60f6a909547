package rerun

import (
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/runner"
)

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
	if crash := f.crashes[f.CommandID.Suite]; crash != nil || len(f.ran) > 0 {
		return crash
	}
	return f.crashes[""] // the whole run's, as when Mocha cannot load a file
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

// movedFrom returns a result with a test's name, in a suite or file where the change no longer has it. A red one comes first.
func (f *results) movedFrom(id testdelta.ID, here *results) (moved *testdelta.Result) {
	for i := range f.Results {
		if r := &f.Results[i]; r.Name == id.Name && r.Status.Significant() && !f.taken[r] && len(here.of(r.ID)) == 0 {
			if moved = r; r.Status.Red() {
				f.taken[r] = true
				break
			}
		}
	}
	return moved
}
