// Package gotest is the runner of "go test".
package gotest

import (
	"context"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/runner"
)

// maxPattern keeps a -run flag within what every system allows a command line.
const maxPattern = 8 << 10

// Runner runs go test. A test's group is its package.
type Runner struct{}

// Name returns "go".
func (Runner) Name() string { return "go" }

// Detect reports whether the command is go test itself.
func (Runner) Detect(c runner.Command) bool { return parse(c.Words()) != nil }

// Prepare implements [runner.Runner].
func (Runner) Prepare(c runner.Command, req runner.Request) (runner.Plan, error) {
	cmd := parse(c.Words())
	if cmd == nil {
		return runner.Plan{}, errors.New("the command is not go test")
	}
	plan := runner.Plan{NeedsOutput: true, Traits: runner.Traits{Isolated: true, CanSkip: true}}
	plan.Read = func(ctx context.Context, e runner.Ended) (*testdelta.Run, error) {
		return read(ctx, e, req.First != nil)
	}
	if cmd.value("json") != "true" {
		verbose := cmd.value("v") == "true"
		plan.Show = func(w io.Writer) io.WriteCloser { return newPrinter(w, verbose) }
	}
	cmd.set("-json")
	if req.First == nil {
		plan.StopsEarly = cmd.value("failfast") == "true" || strings.Contains(c.Getenv("GOFLAGS"), "-failfast")
	} else {
		if plan.Extent = cmd.narrow(req); plan.Extent == testdelta.WithAll && c.Redirect == nil && len(req.Tests) > 0 {
			cmd.dropCached(req.First)
		}
	}
	plan.Command = c.With(cmd.argv()...)
	return plan, nil
}

// narrow makes the command a rerun of the request's tests, and returns how much it then runs.
func (c *command) narrow(req runner.Request) testdelta.Extent {
	c.drop("coverprofile", "cpuprofile", "memprofile", "blockprofile", "mutexprofile", "trace", "o") // they write the user's files
	c.set("-failfast=false")
	if c.value("count") == "" {
		c.set("-count=1")
	}
	if len(req.Skip) > 0 {
		c.set("-skip=" + strings.TrimPrefix(c.value("skip")+"|"+pattern(req.Skip), "|"))
	}
	packages := map[string]bool{}
	for _, t := range req.Tests {
		packages[t.Suite] = true
	}
	if len(req.Tests) > 0 {
		if seed := seedOf(req.First, req.Tests[0].Suite); seed != "" {
			c.set("-shuffle=" + seed)
		}
	}
	if req.Extent == testdelta.WithAll || slices.ContainsFunc(req.Tests, func(t runner.Test) bool { return !isImportPath(t.Suite) }) {
		return testdelta.WithAll
	}
	c.packages = slices.Sorted(maps.Keys(packages))
	only := pattern(req.Tests)
	if req.Extent == testdelta.WithGroup || len(only) > maxPattern || c.value("run") != "" ||
		slices.ContainsFunc(req.Tests, func(t runner.Test) bool { return !isTest(t.Name) }) {
		return testdelta.WithGroup
	}
	c.set("-run=" + only)
	return testdelta.Alone
}

// dropCached leaves out the packages whose results the first run only replayed.
// They had no part in its failures, and may take far longer than it did.
func (c *command) dropCached(first *runner.Outcome) {
	ran, replayed := map[string]bool{}, false
	for i := range first.Results {
		if r := &first.Results[i]; r.Cached {
			replayed = true
		} else if ran[r.Suite] = true; !isImportPath(r.Suite) {
			return
		}
	}
	if replayed && len(ran) > 0 && !first.StopsEarly {
		c.packages = slices.Sorted(maps.Keys(ran))
	}
}

// isImportPath reports whether a suite names one package, and not files or a pattern.
func isImportPath(suite string) bool {
	return suite != "" && suite != "check" && suite != "command-line-arguments" &&
		!strings.HasPrefix(suite, ".") && !strings.HasPrefix(suite, "-") && !strings.Contains(suite, "...")
}

func isTest(name string) bool {
	return !strings.HasPrefix(name, "(") && !strings.HasPrefix(name, "Benchmark")
}

// pattern picks the top-level tests that some tests belong to. A subtest's name may be masked or numbered.
func pattern(tests []runner.Test) string {
	roots := map[string]bool{}
	for _, t := range tests {
		root, _, _ := strings.Cut(t.Name, "/")
		roots["^"+regexp.QuoteMeta(root)+"$"] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(roots)), "|")
}

// seedOf returns the seed with which a package's tests were shuffled, if they were.
func seedOf(first *runner.Outcome, pkg string) string {
	_, rest, found := strings.Cut(first.Output, `"Package":"`+pkg+`","Output":"-test.shuffle `)
	if seed, _, _ := strings.Cut(rest, `\n`); found {
		return seed
	}
	return ""
}

// read reads the events in the output.
func read(ctx context.Context, e runner.Ended, rerun bool) (*testdelta.Run, error) {
	e.Reports = []string{e.Output}
	run, err := e.Load(ctx, formats.Loader{Only: "gotest"})
	for i := 0; err == nil && rerun && i < len(run.Results); i++ {
		if r := &run.Results[i]; r.Name == failtext.Package && isMissing(r) {
			*r = testdelta.Result{Status: testdelta.Skipped, Message: "there is no package " + r.Suite}
		}
	}
	return run, err
}

// isMissing reports whether a package failed only because the folder lacks it, as the base commit may.
func isMissing(r *testdelta.Result) bool {
	return slices.ContainsFunc([]string{"package %s is not in std", "no required module provides package %s;", "cannot find module providing package %s:"},
		func(form string) bool { return strings.HasPrefix(r.Message, strings.Replace(form, "%s", r.Suite, 1)) })
}

// Repeat implements [runner.Runner].
func (Runner) Repeat(c runner.Command, t runner.Test) runner.Command {
	cmd := parse(c.Words())
	if cmd == nil || !isImportPath(t.Suite) {
		return c
	}
	cmd.drop("json")
	if cmd.packages = []string{t.Suite}; isTest(t.Name) {
		cmd.set("-run=^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name), "/", "$/^") + "$")
	}
	return c.With(cmd.argv()...)
}
