// Package node is the runner of Jest, Vitest, Mocha and Playwright.
//
// Flags do not reach a runner inside a script such as "tsc && jest", and a reporter
// flag would replace the user's reporters. So the command is left as it is, and
// NODE_OPTIONS loads the JavaScript in the folder hook into its processes. In a
// runner's process, that reads the request from a file and writes a report.
package node

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
)

// Runner runs a command that starts Jest, Vitest, Mocha or Playwright, or several
// of them. A test's group is its file.
type Runner struct{}

// Name returns "node".
func (Runner) Name() string { return "node" }

// Detect reports whether the command starts one of the runners in a way that can be
// controlled. It follows the scripts of npm, Yarn and pnpm.
func (Runner) Detect(c runner.Command) bool {
	s := analyze(c)
	return len(s.runners) > 0 && s.controllable()
}

// Prepare implements [runner.Runner].
func (Runner) Prepare(c runner.Command, req runner.Request) (runner.Plan, error) {
	s := analyze(c)
	r, extent := newRequest(c, req, s)
	c, err := r.install(c, req.Scratch, s.setsOptions)
	if err != nil {
		return runner.Plan{}, err
	}
	return runner.Plan{
		Command: c, Extent: extent, Reports: []string{filepath.Join(req.Scratch, reportsFolder)},
		Traits: runner.Traits{Opaque: r.Continues},
		Read:   func(ctx context.Context, e runner.Ended) (*testdelta.Run, error) { return r.read(ctx, e, req.Scratch) },
	}, nil
}

// Repeat implements [runner.Runner].
func (Runner) Repeat(c runner.Command, t runner.Test) runner.Command {
	s, words := analyze(c), slices.Clone(c.Words())
	if len(s.runners) != 1 || t.Scope == "" {
		return c
	}
	call := s.runners[0]
	file, err := filepath.Rel(call.dir, filepath.Join(topOf(c), t.Scope))
	switch flagsReach := words != nil && !s.continues && s.scripts <= 1; {
	case err != nil:
		return c
	case flagsReach && runner.Program(words[0]) == "npm" && !slices.Contains(words, "--"):
		words = append(words, "--")
	case flagsReach:
	case s.setsVariables || call.dir != dirOf(c) || strings.Contains(strings.Join(call.args, ""), "$"):
		return c // the runner may not work outside its script
	default:
		words = slices.Concat([]string{"npx", call.name}, call.args)
	}
	if !t.Ownerless && !hasFlag(call.args, call.nameFlags...) { // a second one is an error
		words = append(words, call.nameFlags[0], call.pattern([]runner.Test{t}))
	}
	return c.With(append(words, call.fileFilter(filepath.ToSlash(file)))...)
}
