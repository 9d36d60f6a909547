package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/findings"
	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/realpath"
)

// Script is the runner of any command. The zero value repeats the whole command,
// and looks for tests in its output and in the usual places. Failing that, the
// command is one result, whose message is its output.
type Script struct {
	// Reports are the files, folders or globs of the reports that the command writes.
	Reports []string
	// Rerun is a shell line that runs some tests, and writes the same reports. It finds
	// the tests in the file $TESTDELTA_TESTS: a JSON object a line, with suite, name and file.
	Rerun string
	// Loader reads the reports.
	Loader formats.Loader
}

// Name returns "script".
func (Script) Name() string { return "script" }

// Detect reports true.
func (Script) Detect(Command) bool { return true }

// Repeat returns the whole command.
func (Script) Repeat(c Command, _ Test) Command { return c }

// failFast matches the flags with which well-known runners stop at a failure.
var failFast = lazy.Regexp(`(pytest|playwright)\b.* -[a-z]*x[a-z]*( |$)| --?(exitfirst|bail|fail-?fast|maxfail|max-failures|stop-on-failure)(=[^0f]| |$)`)

// Prepare implements [Runner].
func (s Script) Prepare(c Command, req Request) (Plan, error) {
	if c.Redirect != nil {
		s.Rerun, s.Reports = c.Redirect(s.Rerun), slices.Clone(s.Reports)
		for i, report := range s.Reports {
			s.Reports[i] = c.Redirect(report)
		}
	}
	plan := Plan{Command: c, Reports: s.Reports, Traits: Traits{Opaque: true, StopsEarly: failFast().MatchString(c.String())}}
	plan.Read = func(ctx context.Context, e Ended) (*testdelta.Run, error) {
		run, err := e.Load(ctx, s.Loader)
		if err == nil && len(run.Results) == 0 && e.Code == 0 && req.First == nil {
			err = fmt.Errorf("it passed, but wrote no report with a test to %s; files from before it ran are not read",
				strings.Join(s.Reports, ", "))
		}
		return run, err
	}
	if len(s.Reports) == 0 {
		plan.Reports, plan.Read, plan.NeedsOutput = usualReports(), readAnything, true
	}
	isOwnerless := func(t Test) bool { return t.Ownerless }
	if s.Rerun == "" || req.Extent == testdelta.WithAll || slices.ContainsFunc(req.Tests, isOwnerless) {
		return plan, nil
	}
	list := filepath.Join(req.Scratch, "tests.jsonl")
	plan.Command.Argv, plan.Command.Shell, plan.Extent = nil, s.Rerun, req.Extent
	plan.Command = plan.Command.Setenv("TESTDELTA_TESTS", list)
	return plan, writeTests(list, c.Dir, req.Selected())
}

// Selected returns the request's tests or, with their groups, all the first run's
// tests of their suites and files, in its order. It is for runners that take a list of tests.
func (req Request) Selected() []Test {
	if req.Extent != testdelta.WithGroup || req.First == nil {
		return req.Tests
	}
	var selected []Test
	groups, listed := map[testdelta.ID]bool{}, map[testdelta.ID]bool{}
	add := func(t Test) {
		if !listed[t.ID] {
			listed[t.ID], selected = true, append(selected, t)
		}
	}
	for _, t := range req.Tests {
		groups[GroupOf(t.ID)] = true
	}
	for i := range req.First.Results {
		if r := &req.First.Results[i]; groups[GroupOf(r.ID)] && !r.Ownerless {
			add(TestOf(r))
		}
	}
	for _, t := range req.Tests {
		add(t)
	}
	return selected
}

// GroupOf returns what the tests of one group have in common: their file, or else their suite.
func GroupOf(id testdelta.ID) testdelta.ID {
	if file := id.ScopeFile(); file != "" {
		return testdelta.ID{Scope: file}
	}
	return testdelta.ID{Suite: id.Suite}
}

// writeTests lists tests for a command that runs in dir.
func writeTests(path, dir string, tests []Test) error {
	type line struct {
		Suite string `json:"suite"`
		Name  string `json:"name"`
		File  string `json:"file,omitempty"`
	}
	var list bytes.Buffer
	encoder := json.NewEncoder(&list)
	encoder.SetEscapeHTML(false)
	dir, err := realpath.Of(dir)
	if err != nil {
		return err
	}
	top := git.Top(dir)
	for _, t := range tests {
		if file := t.ScopeFile(); filepath.Ext(file) != "" { // the test's own file, where File may be a helper's
			t.File = file
		}
		if err := encoder.Encode(line{t.Suite, t.Name, fromFolder(t.File, top, dir)}); err != nil {
			return err
		}
	}
	return os.WriteFile(path, list.Bytes(), 0o600)
}

// fromFolder returns a file of the work tree as a path from dir. Any other name stays as it is.
func fromFolder(file, top, dir string) string {
	if top == dir || !filepath.IsLocal(file) {
		return file
	}
	path, err := filepath.Rel(dir, filepath.Join(top, file))
	if _, missing := os.Lstat(filepath.Join(top, file)); err != nil || missing != nil {
		return file
	}
	return filepath.ToSlash(path)
}

// readAnything reads a command of which nothing is known. What it printed beside
// its tests is a result of its own, since it may have run a linter too.
func readAnything(ctx context.Context, e Ended) (*testdelta.Run, error) {
	run, cut := guessTests(ctx, e)
	whole := testdelta.Result{Status: testdelta.Passed, Duration: e.Took}
	red := run.Counts().Red() > 0
	switch {
	case e.Code == 0 && len(run.Results) == 0:
		run.Results = append(run.Results, whole)
	case e.Code != 0:
		if !red || slices.ContainsFunc(run.Results, func(r testdelta.Result) bool { return r.Ownerless }) {
			cut = nil // the report may not explain the failure, so any line may
		}
		said, err := findings.InFile(e.Output, cut)
		if err != nil {
			return nil, err
		}
		killed := formats.Unexplained(e.Code, max(run.Counts().Red(), 1)) != ""
		if red && !killed && findings.OnlyCounts(said) {
			break
		}
		whole.Status, whole.Ownerless, whole.Trace = testdelta.Broken, true, fmt.Sprintf("it exited with status %d", e.Code)
		if whole.Message = said; killed && said != "" {
			whole.Message += "\nthe command was killed"
		}
		run.Results = append(run.Results, whole)
	}
	return run, nil
}
