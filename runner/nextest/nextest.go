// Package nextest is the runner of "cargo nextest run".
package nextest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/runner"
)

// maxFilter keeps a filter within what every system allows a command line.
const maxFilter = 8 << 10

// testsFailed is nextest's exit status if it ran its tests, and some failed.
const testsFailed = 100

// dirMemo is the key in [runner.Outcome.Memo] of the folder of the user's own run.
const dirMemo = "dir"

// Runner runs cargo-nextest. A test's group is its module, though each test has a process of its own.
type Runner struct{}

// Name returns "nextest".
func (Runner) Name() string { return "nextest" }

// Detect reports whether the command is "cargo nextest run".
func (Runner) Detect(c runner.Command) bool { return parse(c.Words()) != nil }

// Prepare implements [runner.Runner].
func (Runner) Prepare(c runner.Command, req runner.Request) (runner.Plan, error) {
	cmd := parse(c.Words())
	if cmd == nil {
		return runner.Plan{}, errors.New("the command is not cargo nextest run")
	}
	reports, goesOn := settings(cmd, c)
	report, file := filepath.Join(req.Scratch, "junit.xml"), filepath.Join(req.Scratch, "nextest.toml")
	plan := runner.Plan{Paths: append(reports, report), Read: read, Traits: runner.Traits{Isolated: true, StopsEarly: !goesOn}}
	if req.First != nil {
		if c.Dir != req.First.Memo[dirMemo] && cmd.value("--archive-file", "--binaries-metadata") != "" {
			return plan, errors.New("the command runs binaries that were built from the change")
		} else if c.Dir != req.First.Memo[dirMemo] {
			cmd.drop("--target-dir") // or each side may run the other's binaries
		}
		plan.Keep, plan.StopsEarly, plan.Extent = reports, false, cmd.narrow(req)
		c = c.Setenv("NEXTEST_NO_TESTS", "pass") // older versions would refuse the flag
	}
	cmd.args = append(cmd.args, "--tool-config-file", "testdelta:"+file)
	plan.Command = c.With(cmd.argv()...)
	text := bytes.NewBufferString("[profile.default.junit]\n")
	err := toml.NewEncoder(text).Encode(map[string]string{"path": report})
	return plan, errors.Join(err, os.WriteFile(file, text.Bytes(), 0o600))
}

// narrow makes the command a rerun of the request's tests, and returns how much it then runs.
func (c *command) narrow(req runner.Request) testdelta.Extent {
	c.drop("--max-fail", "--no-tests")
	c.args = append(slices.DeleteFunc(c.args, func(arg string) bool {
		return slices.Contains([]string{"--fail-fast", "--ff", "--no-fail-fast", "--nff"}, arg)
	}), "--no-fail-fast")
	for extent := req.Extent; extent != testdelta.WithAll && !slices.ContainsFunc(req.Tests, isNoTest); extent-- {
		if only := filter(req.Tests, extent); len(only) <= maxFilter {
			c.setFilter(only)
			return extent
		}
	}
	return testdelta.WithAll
}

// isNoTest reports whether a result is of the command, or of a setup script.
func isNoTest(t runner.Test) bool { return t.Ownerless || strings.HasPrefix(t.Suite, "@") }

// filter selects tests, or their modules, in every binary. To name a binary that the base commit lacks would be an error.
func filter(tests []runner.Test, extent testdelta.Extent) string {
	var patterns []string
	for _, t := range tests {
		if extent == testdelta.Alone {
			patterns = append(patterns, quote(t.Name))
		} else if end := strings.LastIndex(t.Name, "::"); end >= 0 {
			patterns = append(patterns, quote(t.Name[:end])+"::"+lastPart)
		} else {
			patterns = append(patterns, lastPart)
		}
	}
	return "test(/^(" + strings.Join(slices.Compact(slices.Sorted(slices.Values(patterns))), "|") + ")$/)"
}

// lastPart matches a name without "::".
const lastPart = ":?([^:]:?)*"

// quote escapes a name for a regular expression in a filter. A test harness may choose any name.
func quote(name string) string {
	var quoted strings.Builder
	for _, r := range name {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == ':' {
			quoted.WriteRune(r)
		} else {
			fmt.Fprintf(&quoted, `\x{%x}`, r)
		}
	}
	return quoted.String()
}

func read(ctx context.Context, e runner.Ended) (*testdelta.Run, error) {
	e.Memo[dirMemo] = e.Dir
	run, err := e.Load(ctx, formats.Loader{Only: "junit"})
	if err == nil && e.Code != 0 && e.Code != testsFailed && run.Counts().Red() > 0 {
		run.Results = append(run.Results, testdelta.Result{
			Status: testdelta.Broken, Ownerless: true, Trace: fmt.Sprintf("nextest exited with status %d, which failed tests do not explain", e.Code),
		})
	}
	return run, err
}

// Repeat implements [runner.Runner].
func (Runner) Repeat(c runner.Command, t runner.Test) runner.Command {
	cmd := parse(c.Words())
	if cmd == nil || isNoTest(t) {
		return c
	}
	if quote(t.Name) == t.Name {
		cmd.setFilter("test(=" + t.Name + ")")
	} else {
		cmd.setFilter(filter([]runner.Test{t}, testdelta.Alone))
	}
	return c.With(cmd.argv()...)
}
