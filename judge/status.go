package judge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/wildcard"
	"github.com/testdelta/testdelta/internal/words"
)

// Status reports on the base branch, from the history. Run.Base names the branch, if it is not
// the repository's default, and Run.Env picks one environment. If owners are named, it shows
// only their tests. A history with no run of the branch gives a report with no environments.
func (j *Job) Status(ctx context.Context, owners ...string) (*health.Report, error) {
	h, err := j.Open(ctx)
	if err != nil {
		return nil, err
	}
	here := new(testdelta.Run)
	opt := health.Options{Gate: j.gateFor(ctx, here), Env: j.Run.Env, Owners: owners}
	opt.Gate.Now = cmp.Or(opt.Gate.Now, time.Now())
	if err := j.checkOwners(ctx, owners); err != nil {
		return nil, err
	}
	base, forge := j.detector().Base(ctx)
	scope := history.Scope{Branch: cmp.Or(strings.TrimPrefix(j.Run.Base, "origin/"), base), Earlier: opt.Gate.Now.Add(-health.Week)}
	if scope.Follow = inQuarantine(j.Gate.Quarantine); scope.Follow == nil { // an entry is judged by every environment
		scope.Env = j.Run.Env
	}
	surveys, err := h.Survey(ctx, scope)
	if err == nil && len(surveys) == 0 && j.Run.Base == "" && base != "" { // the runs were recorded with another base
		scope.Branch = ""
		surveys, err = h.Survey(ctx, scope)
	}
	if err != nil {
		return nil, err
	}
	r := health.Of(surveys, opt)
	r.Branch, r.Forge, r.Notes = cmp.Or(r.Branch, j.Run.Base, base), forge, append(r.Notes, here.Notes...)
	if len(r.Environments) == 0 && j.Run.Env != "" {
		return nil, fmt.Errorf("the history has no run of the base branch in the environment %q: testdelta history list shows its runs", j.Run.Env)
	}
	addCommits(ctx, r)
	return r, ctx.Err()
}

// inQuarantine returns a function that picks the tests of some entries, or nil if there are none.
func inQuarantine(entries []gate.QuarantineEntry) func(testdelta.ID) bool {
	if len(entries) == 0 {
		return nil
	}
	var matchers []func(string) bool
	for _, e := range entries {
		matchers = append(matchers, e.Matcher())
	}
	return func(id testdelta.ID) bool {
		name := id.String()
		return slices.ContainsFunc(matchers, func(fits func(string) bool) bool { return fits(name) })
	}
}

// checkOwners refuses an owner who can have no test, since a report on those would look healthy.
func (j *Job) checkOwners(ctx context.Context, patterns []string) error {
	if len(patterns) == 0 || j.Gate.Owners != nil {
		return nil
	}
	f := j.finder(ctx)
	if f.Err() != nil {
		return fmt.Errorf("cannot pick tests by their owner: %w", f.Err())
	}
	for _, pattern := range patterns {
		if !wildcard.Owners(pattern)(f.Names()) {
			return fmt.Errorf("CODEOWNERS does not name %s: it has %s", pattern, cmp.Or(words.Some(f.Names(), 8), "no owners"))
		}
	}
	return nil
}
