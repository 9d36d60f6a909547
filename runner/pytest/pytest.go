// Package pytest is the runner of pytest 6.2 and later.
//
// It loads a small plugin, which logs each result as it comes and selects the tests of a rerun.
package pytest

import (
	"context"
	_ "embed" // for the plugin
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
)

//go:embed testdelta_plugin.py
var plugin []byte

// Runner runs pytest. A test's group is its file.
type Runner struct{}

// Name returns "pytest".
func (Runner) Name() string { return "pytest" }

// Detect reports whether the command is pytest, be it behind
// "python -m", "coverage run -m", "uv run", "poetry run" or "pdm run".
func (Runner) Detect(c runner.Command) bool {
	_, ok := arguments(c, c.Words())
	return ok
}

// Prepare implements [runner.Runner].
func (Runner) Prepare(c runner.Command, req runner.Request) (runner.Plan, error) {
	argv := c.Words()
	args, ok := arguments(c, argv)
	if !ok {
		return runner.Plan{}, errors.New("the command is not pytest")
	}
	folder := filepath.Join(req.Scratch, "plugin") // of its own, since all in it can be imported
	if err := errors.Join(os.Mkdir(folder, 0o700), os.WriteFile(filepath.Join(folder, "testdelta_plugin.py"), plugin, 0o600)); err != nil {
		return runner.Plan{}, err
	}
	// A flag, unlike PYTEST_ADDOPTS, does not reach a pytest that a test starts.
	c = c.With(slices.Concat(argv[:len(argv)-len(args)], []string{"-p", "testdelta_plugin"}, args)...)
	c = c.Setenv("PYTHONPATH", strings.Join(append(filepath.SplitList(c.Getenv("PYTHONPATH")), folder), string(filepath.ListSeparator)))
	plan := runner.Plan{Command: c, Traits: runner.Traits{CanSkip: true}}
	plan.Read = func(ctx context.Context, e runner.Ended) (*testdelta.Run, error) {
		return read(ctx, e, folder, len(req.Tests) > 0)
	}
	if req.First == nil {
		return plan, nil
	}
	plan.Command = c.Setenv("COVERAGE_FILE", filepath.Join(req.Scratch, "coverage"))
	var s selection
	s, plan.Extent = choose(req)
	data, err := json.Marshal(s)
	return plan, errors.Join(err, os.WriteFile(filepath.Join(folder, "request.json"), data, 0o600))
}

// selection is what the plugin is asked to run. A test is its suite and its name.
type selection struct {
	Files []string    `json:"files"` // none means all
	Only  [][2]string `json:"only"`  // none means all in those files
	Skip  [][2]string `json:"skip"`
	Order [][2]string `json:"order"`
	Seed  string      `json:"seed"`
	// Coverage keeps pytest-cov on.
	Coverage bool `json:"coverage"`
}

// choose returns the selection for a rerun, and how much that runs.
func choose(req runner.Request) (selection, testdelta.Extent) {
	s := selection{Files: []string{}, Only: names(nil), Skip: names(req.Skip), Order: names(nil), Seed: req.First.Memo[seedMemo]}
	// Too little coverage must come back when that is the failure, or it would pass for a flake.
	s.Coverage = len(req.Tests) == 0 || slices.ContainsFunc(req.Tests, func(t runner.Test) bool { return t.Ownerless && t.Scope == "" })
	extent, files := req.Extent, map[string]bool{}
	for _, t := range req.Tests {
		if files[t.Scope] = true; t.Scope == "" {
			extent = testdelta.WithAll
		} else if t.Ownerless {
			extent = min(extent, testdelta.WithGroup)
		}
	}
	for i := range req.First.Results {
		if r := &req.First.Results[i]; req.First.Memo[shuffledMemo] != "" && (extent == testdelta.WithAll || files[r.Scope]) {
			s.Order = append(s.Order, [2]string{r.Suite, r.Name})
		}
	}
	if extent != testdelta.WithAll {
		s.Files = slices.Sorted(maps.Keys(files))
	}
	if extent == testdelta.Alone {
		s.Only = names(req.Tests)
	}
	return s, extent
}

// names never returns nil, which would be null to the plugin.
func names(tests []runner.Test) [][2]string {
	all := make([][2]string, len(tests))
	for i, t := range tests {
		all[i] = [2]string{t.Suite, t.Name}
	}
	return all
}

// Repeat implements [runner.Runner].
func (Runner) Repeat(c runner.Command, t runner.Test) runner.Command {
	argv := c.Words()
	args, ok := arguments(c, argv)
	if !ok || t.Scope == "" {
		return c
	}
	// The suite is the file with dots for slashes, and then the classes.
	node, module := t.Scope, "."+strings.TrimSuffix(path.Base(t.Scope), ".py")+"."
	if at := strings.LastIndex("."+t.Suite+".", module); at >= 0 {
		node += "::" + strings.ReplaceAll(("." + t.Suite + ".")[at+len(module):], ".", "::") + t.Name
	}
	return c.With(slices.Concat(argv[:len(argv)-len(args)], withoutPaths(c.Dir, args), []string{node})...)
}
