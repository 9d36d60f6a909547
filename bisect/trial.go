package bisect

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/source"
	"github.com/testdelta/testdelta/internal/words"
	"github.com/testdelta/testdelta/rerun"
	"github.com/testdelta/testdelta/run"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/worktree"
)

// trial runs one test at commit after commit.
type trial struct {
	*Job
	tests   run.Tests
	runner  runner.Runner
	tree    *worktree.Tree
	commits []testdelta.Suspect
	search  *Search

	command *runner.Command // as it runs at the tree's commit, once that is prepared
	first   *runner.Outcome
	test    runner.Test
	extent  testdelta.Extent
	failure *fingerprint.Print // the one that is looked for, once it has been seen
	runs    int
}

// orGoTest returns the command or, if it is empty and the folder is a Go module's, go test.
func orGoTest(c runner.Command) (runner.Command, error) {
	if c.String() != "" {
		return c, nil
	}
	if _, err := os.Stat(filepath.Join(c.Dir, "go.mod")); err != nil {
		return c, errors.New("give the test command after --")
	}
	return c.With("go", "test", "./..."), nil
}

// runFirst runs the whole command at the bad commit, which shows the test and its neighbours.
func (t *trial) runFirst(ctx context.Context, name string) (err error) {
	bad := len(t.commits) - 1
	first, err := t.run(ctx, bad, runner.Request{})
	if err != nil {
		return err
	}
	if t.test, err = pick(first.Results, name); err != nil {
		return fmt.Errorf("at %s: %w", words.Commit(t.commits[bad].ID), err)
	}
	t.first, t.extent = first, testdelta.WithGroup
	if status := t.statusIn(first); status != testdelta.Failed || first.Isolated || t.tests.Rerun == "" && first.Opaque {
		t.add(bad, status)
		return nil
	}
	// If it passes with its group, a test of another group may be what breaks it.
	var statuses []testdelta.Status
	for _, extent := range []testdelta.Extent{testdelta.WithGroup, testdelta.WithAll, testdelta.WithGroup, testdelta.WithAll} {
		o, err := t.run(ctx, bad, runner.Request{Extent: extent, Tests: []runner.Test{t.test}, First: first})
		if err != nil {
			return err
		}
		if statuses = append(statuses, t.statusIn(o)); (t.statusIn(o) == testdelta.Failed) != (extent == testdelta.WithAll) {
			for _, status := range append(statuses, testdelta.Failed) {
				t.add(bad, status)
			}
			return nil
		}
	}
	t.extent = testdelta.WithAll
	t.add(bad, testdelta.Failed)
	return nil
}

// pick returns the one test that a name matches.
func pick(results []testdelta.Result, name string) (runner.Test, error) {
	ids := make([]testdelta.ID, len(results))
	for i := range results {
		ids[i] = results[i].ID
	}
	at, err := testdelta.Pick(ids, name)
	if err != nil {
		return runner.Test{}, err
	}
	return runner.TestOf(&results[at]), nil
}

func (t *trial) runAt(ctx context.Context, at int) error {
	o, err := t.run(ctx, at, runner.Request{Extent: t.extent, Tests: []runner.Test{t.test}, First: t.first})
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil:
		t.add(at, testdelta.Unknown)
	default:
		t.add(at, t.statusIn(o))
	}
	return nil
}

func (t *trial) run(ctx context.Context, at int, req runner.Request) (*runner.Outcome, error) {
	if commit := t.commits[at].ID; commit != t.tree.Commit || t.command == nil {
		if t.command = nil; commit != t.tree.Commit {
			if err := t.tree.Switch(ctx, commit); err != nil {
				return nil, err
			}
		}
		command, err := rerun.Prepare(ctx, t.tree, t.tests.Command, t.tests.Setup)
		if err != nil {
			return nil, err
		}
		t.command = &command
	}
	t.runs++
	o, err := runner.Run(ctx, t.runner, *t.command, req)
	if err == nil {
		source.Open(ctx, t.command.Dir).HashLines(o.Run)
	}
	return o, err
}

// statusIn returns Failed if an outcome has the failure that is looked for, Passed if
// it shows that the commit does not, and Unknown if it cannot tell.
func (t *trial) statusIn(o *runner.Outcome) testdelta.Status {
	status, crashed := testdelta.Skipped, false
	for i := range o.Results {
		switch r := &o.Results[i]; {
		case !t.Names.Of(r.ID).Matches(t.Names.Of(t.test.ID)) && (r.ID != o.CommandID || t.test.ID != t.first.CommandID):
			crashed = crashed || r.Ownerless && r.Status.Red() // a file that does not load may be listed under any suite
		case r.Status.Red():
			// Edits along the way move the line, so only the kind and the wording count.
			p := fingerprint.OfResult(r).Anywhere()
			if t.failure == nil {
				t.failure = p
			}
			if p.Resembles(t.failure) && t.tree.Doubt(new(r.Failure())) == "" {
				return testdelta.Failed
			}
			status = testdelta.Broken // another failure may hide this one
		default:
			status = max(status, r.Status)
		}
	}
	if status == testdelta.Broken || status != testdelta.Passed && crashed {
		return testdelta.Unknown
	}
	return testdelta.Passed // a test that is not there, or is skipped, does not fail
}

// add gives the search a result. A commit that cannot tell is stepped over, unless it has told before.
func (t *trial) add(at int, status testdelta.Status) {
	c, said := &t.commits[at], "failed"
	switch status {
	case testdelta.Failed:
		c.Failed++
		t.search.Add(at, true)
	case testdelta.Passed:
		c.Passed, said = c.Passed+1, "passed"
		t.search.Add(at, false)
	default:
		if said = "cannot tell, as it does not build or fails in another way"; c.Failed+c.Passed == 0 {
			t.search.Skip(at)
		}
	}
	if t.Log != nil {
		t.Log(fmt.Sprintf("%s %s: %s", words.Commit(c.ID), strings.TrimSpace(c.Subject), said))
	}
}
