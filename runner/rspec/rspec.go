// Package rspec is the runner of RSpec 3.
//
// It loads a small listener, which logs each result as it comes and selects the examples of a rerun.
package rspec

import (
	"context"
	_ "embed" // for the listener
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
)

//go:embed testdelta.rb
var listener []byte

// Runner runs RSpec. An example's group is its spec file, and its suite is as in the report of rspec_junit_formatter.
type Runner struct{}

// Name returns "rspec".
func (Runner) Name() string { return "rspec" }

// Detect reports whether the command is rspec, be it a binstub or behind "bundle exec".
func (Runner) Detect(c runner.Command) bool {
	program, _ := split(c.Words())
	return program != nil
}

// split parts the words that start RSpec from its arguments. It returns nil for any other command.
func split(argv []string) (program, args []string) {
	at := 0
	if len(argv) > 2 && runner.Program(argv[0]) == "bundle" && argv[1] == "exec" {
		at = 2
	}
	// These run the examples in other processes.
	elsewhere := func(arg string) bool { return arg == "-X" || arg == "--drb" || strings.HasPrefix(arg, "--bisect") }
	if len(argv) == 0 || runner.Program(argv[at]) != "rspec" || slices.ContainsFunc(argv, elsewhere) {
		return nil, nil
	}
	return argv[: at+1 : at+1], argv[at+1:]
}

// Prepare implements [runner.Runner].
func (Runner) Prepare(c runner.Command, req runner.Request) (runner.Plan, error) {
	program, args := split(c.Words())
	if program == nil {
		return runner.Plan{}, errors.New("the command is not rspec")
	}
	script := filepath.Join(req.Scratch, "testdelta.rb")
	err := os.WriteFile(script, listener, 0o600)
	plan := runner.Plan{Traits: runner.Traits{CanSkip: true}}
	plan.Read = func(ctx context.Context, e runner.Ended) (*testdelta.Run, error) {
		return read(ctx, e, req.Scratch, len(req.Tests) > 0)
	}
	if req.First != nil {
		args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool {
			return arg == "--only-failures" || arg == "--next-failure" || arg == "-n"
		})
		plan.Keep = strings.FieldsFunc(req.First.Memo[outputsMemo], func(r rune) bool { return r == 0 })
		var request string
		request, plan.Extent = choose(req)
		err = errors.Join(err, os.WriteFile(filepath.Join(req.Scratch, "request"), []byte(request), 0o600))
	}
	plan.Command = c.With(slices.Concat(program, []string{"--require", script}, args)...)
	return plan, err
}

// choose returns what the listener is asked to run, and how much that is.
func choose(req runner.Request) (string, testdelta.Extent) {
	var request strings.Builder
	add := func(key, value string) {
		if value != "" {
			request.WriteString(key + "\x00" + value + "\x00")
		}
	}
	add("seed", req.First.Memo[seedMemo])
	for _, t := range req.Skip {
		add("skip", t.Scope+"\n"+t.Name)
	}
	extent := req.Extent
	for _, t := range req.Tests {
		if t.Scope == "" {
			extent = testdelta.WithAll
			add("coverage", "on") // too little of it may be the failure, which would then pass for a flake
		} else if t.Ownerless {
			extent = min(extent, testdelta.WithGroup)
		}
	}
	for _, t := range req.Tests {
		if extent != testdelta.WithAll {
			add("file", t.Scope)
		}
		if extent == testdelta.Alone {
			add("name", t.Name)
		}
	}
	return request.String(), extent
}

// Repeat implements [runner.Runner].
func (Runner) Repeat(c runner.Command, t runner.Test) runner.Command {
	program, _ := split(c.Words())
	switch {
	case program == nil || t.Scope == "":
		return c
	case t.Ownerless:
		return c.With(append(program, t.Scope)...)
	}
	return c.With(append(program, t.Scope, "--example", t.Name)...)
}
