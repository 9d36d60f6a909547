package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
)

// runAtBase finds out what the base does with a task that failed. Where the
// base cannot say, the task is left unanswered, and its failures unproven.
func (v *verifier) runAtBase(ctx context.Context, t *task) error {
	switch {
	case v.NoBase:
		t.unanswered = "the base was not run: leave --baseline-on-failure on"
		return nil
	case v.baseCommit == "":
		t.unanswered = v.why
		return nil
	}
	units := t.failedUnits()
	units = slices.DeleteFunc(units, func(unit string) bool {
		known, ok := v.cached(t, unit)
		t.atBase = append(t.atBase, known...)
		return ok
	})
	if len(units) == 0 {
		v.logf("Using what %s gave at %s before", t.Name, words.Commit(v.baseCommit))
		return v.followRenames(ctx, t)
	}
	v.logf("Running %s at the base, %s", t.Name, words.Commit(v.baseCommit))
	w, err := v.worktree(ctx)
	if err != nil {
		return err
	}
	results, err := v.runUnits(ctx, t, w, units)
	if err != nil {
		t.unanswered = "the base cannot answer: " + failtext.Excerpt(err.Error())
		return context.Cause(ctx)
	}
	t.atBase = append(t.atBase, results...)
	v.cache(t, units, results)
	return v.followRenames(ctx, t)
}

// followRenames has the base's findings name the files as they are called now.
func (v *verifier) followRenames(ctx context.Context, t *task) error {
	if !slices.ContainsFunc(t.atBase, isOwnerless) {
		return nil
	}
	renames, err := v.renames(ctx, t.dir)
	for i := range t.atBase {
		t.atBase[i].Message = renames.Replace(t.atBase[i].Message)
	}
	return err
}

// failedUnits returns what has to run again: Go packages, or the whole task as "".
func (t *task) failedUnits() (units []string) {
	for _, r := range t.results {
		if isRed(r) {
			if t.goTest == nil || t.isWhole(r) || !isImportPath(r.Suite) {
				return []string{""}
			}
			units = append(units, r.Suite)
		}
	}
	slices.Sort(units)
	return slices.Compact(units)
}

// isImportPath reports whether a suite of go test names one package, and not files or a pattern.
func isImportPath(suite string) bool {
	return suite != "" && suite != "command-line-arguments" && !strings.HasPrefix(suite, ".") && !strings.Contains(suite, "...")
}

func (v *verifier) runUnits(ctx context.Context, t *task, w *worktree, units []string) ([]testdelta.Result, error) {
	dir := filepath.Join(w.top, t.dir)
	if _, err := os.Stat(dir); errors.Is(err, os.ErrNotExist) {
		return nil, nil // all in it is new
	}
	if err := w.setUp(ctx, t); err != nil {
		return nil, err
	}
	some := *t
	if units[0] != "" {
		packages, err := t.goTest.existing(ctx, dir, units, t)
		if err != nil || len(packages) == 0 {
			return nil, err
		}
		some.argv = t.goTest.command(packages)
	}
	results, code, err := v.run(ctx, &some, w.top)
	t.baseCode = code
	n := len(results)
	testless := n > 0 && (code < 0 || !slices.ContainsFunc(results[:n-1], isRed))
	if testless && isRed(results[n-1]) && t.isWhole(results[n-1]) && !slices.ContainsFunc(t.results, t.isWhole) {
		return nil, fmt.Errorf("it failed outside any test (does it need a setup?): %s %s", results[n-1].Trace, results[n-1].Message)
	}
	return results, err
}
