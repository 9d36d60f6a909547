package verify

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
)

// run runs a task in a work tree, and returns its tests or, failing that, one result for it all.
func (v *verifier) run(ctx context.Context, t *task, top string) (_ []testdelta.Result, code int, err error) {
	dir := filepath.Join(top, t.dir)
	before, err := listReports(dir, t.reportGlobs())
	if err != nil {
		return nil, 0, err
	}
	e, err := execute(ctx, dir, t.argv, t.Run, t.Timeout)
	if err != nil {
		return nil, 0, err
	}
	defer e.discard()
	whole := testdelta.Result{ID: t.id(), Status: testdelta.Broken, Ownerless: true, Duration: e.took}
	if e.timedOut { // with no message, a time-out at the base too proves nothing
		whole.Trace = fmt.Sprintf("it did not end within %s", t.Timeout)
		return []testdelta.Result{whole}, e.code, nil
	}
	results, err := v.readTests(ctx, t, dir, before, e)
	if err != nil {
		return nil, 0, err
	}
	var cut func(string) string
	guessed := len(results) == 0 && t.guessesReports()
	if guessed {
		results, cut = guessTests(ctx, dir, before, e)
	}
	switch red := slices.ContainsFunc(results, isRed); {
	case e.code == 0 && len(results) == 0:
		whole.Status, whole.Ownerless = testdelta.Passed, false
		results = append(results, whole)
	case e.code < 0 || e.code > 0 && (!red || guessed):
		if !red || slices.ContainsFunc(results, isOwnerless) {
			cut = nil // the report may not explain the failure, so any line may
		}
		if whole.Message, err = findingsBeside(e.output, cut); e.code < 0 || e.code > 128 && whole.Message != "" {
			whole.Message += "\nthe command was killed"
		}
		if noPackages().MatchString(whole.Message) && t.argv != nil && len(v.Command)+len(v.Checks) == 0 {
			whole.Status, whole.Ownerless = testdelta.Skipped, false // a module that only lists tools
		}
		whole.Trace = fmt.Sprintf("it exited with status %d", e.code)
		if !red || whole.Message != "" || e.code > 128 {
			results = append(results, whole)
		}
	}
	return withoutPath(results, top), e.code, err
}

func isOwnerless(r testdelta.Result) bool { return r.Ownerless }

// readTests reads the reports that a command wrote, or the go test -json in its output.
func (v *verifier) readTests(ctx context.Context, t *task, dir string, before reports, e exit) ([]testdelta.Result, error) {
	loader, paths := formats.Loader{PassOver: true, Only: "gotest"}, []string{e.output}
	if len(t.Report) > 0 {
		after, err := listReports(dir, t.Report)
		if err != nil {
			return nil, err
		}
		loader.Only, paths = "", after.since(before)
	}
	run, err := (*testdelta.Run)(nil), formats.ErrNoReport
	if len(paths) > 0 {
		run, err = loader.Load(ctx, paths...)
	}
	switch none := errors.Is(err, formats.ErrNoReport) || errors.Is(err, formats.ErrNoTests); {
	case none && len(t.Report) > 0 && e.code == 0:
		return nil, fmt.Errorf("it passed, but wrote no report with a test to %s; files from before it ran are not read",
			strings.Join(t.Report, ", "))
	case none:
		return nil, nil
	case err != nil:
		return nil, err
	}
	return run.Results, nil
}

// withoutPath takes a work tree's own path out of results, so that two trees' can be compared.
func withoutPath(results []testdelta.Result, top string) []testdelta.Result {
	slashed := filepath.ToSlash(top)
	strip := strings.NewReplacer(top+string(filepath.Separator), "", slashed+"/", "", top, ".", slashed, ".").Replace
	for i := range results {
		r := &results[i]
		for _, text := range []*string{&r.Suite, &r.Name, &r.Message, &r.Trace, &r.File} {
			*text = strip(*text)
		}
	}
	return results
}
