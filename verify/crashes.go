package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// maxCrashes is how many standing crashes are stepped over.
const maxCrashes = 20

// runPastCrashes runs, on both sides, the Go tests that an inherited panic kept
// from running, since the change may have broken them. It reports whether it ran any.
func (v *verifier) runPastCrashes(ctx context.Context, t *task, o *gate.Outcome) (ran bool, err error) {
	if t.goTest == nil || t.goTest.has("skip") {
		return false, nil
	}
	for _, test := range o.Tests {
		crashed := test.Ownerless && !strings.HasPrefix(test.Name, "(") && test.ID != t.id() && !test.Blocking
		if !crashed || v.steppedOver[test.ID] || !slices.ContainsFunc(t.results, func(r testdelta.Result) bool { return r.ID == test.ID }) {
			continue
		}
		v.steppedOver[test.ID] = true
		v.logf("Running the tests after %s", test.ID)
		w, err := v.worktree(ctx)
		if err == nil {
			err = w.setUp(ctx, t)
		}
		if err == nil {
			t.results, err = v.runRest(ctx, t, v.top, test.Suite, t.results)
		}
		if err == nil {
			t.atBase, err = v.runRest(ctx, t, w.top, test.Suite, t.atBase)
		}
		return true, err
	}
	return false, nil
}

// runRest adds the results of a package's tests that have none yet.
func (v *verifier) runRest(ctx context.Context, t *task, top, pkg string, results []testdelta.Result) ([]testdelta.Result, error) {
	seen := map[testdelta.ID]bool{}
	for _, r := range results {
		if r.Suite == pkg {
			seen[r.ID] = true
		}
	}
	rest := *t
	rest.argv, rest.Report = t.goTest.command([]string{pkg}, "-skip="+runPattern(seen)), nil
	more, _, err := v.run(ctx, &rest, top)
	return append(results, slices.DeleteFunc(more, func(r testdelta.Result) bool { return t.isWhole(r) && !isRed(r) })...), err
}

// unfinished returns a failure for a runner that ended otherwise than at the base
// and left out tests that passed there. The failures that it did report would hide that.
func (t *task) unfinished() []testdelta.Result {
	if t.goTest != nil || t.code <= max(t.baseCode, 1) {
		return nil
	}
	ran := map[testdelta.ID]bool{}
	for _, r := range t.results {
		ran[r.Identity()] = true
	}
	for _, r := range t.atBase {
		if r.Status == testdelta.Passed && !ran[r.Identity()] && !ran[t.id()] {
			return []testdelta.Result{{
				ID: t.id(), Status: testdelta.Broken, Ownerless: true,
				Message: fmt.Sprintf("it exited with status %d, not %d as at the base, and did not report %s", t.code, t.baseCode, r.ID),
			}}
		}
	}
	return nil
}
