// Package runner runs a test command in one folder, for all its tests or for some,
// and returns their results.
//
// A [Runner] knows one test runner: how to ask it for a report, and how to select
// tests. The packages below this one hold those that are built in. [Script] serves
// any other command. Check a runner of your own with package runnertest.
package runner

import (
	"context"
	"io"
	"time"

	"github.com/testdelta/testdelta"
)

// Command is a team's test command.
type Command struct {
	// Name names the result that stands for the whole command. The default is the command itself.
	Name string
	// Dir is the folder that it runs in. Empty means the current one.
	Dir string
	// Argv is the program and its arguments. If it is empty, the system's shell runs Shell.
	Argv  []string
	Shell string
	// Env has "NAME=value" pairs to set on top of this process's environment.
	Env []string
	// Timeout ends the command and all its processes. Zero is none.
	Timeout time.Duration
	// Redirect is set if the command runs in a temporary work tree. It makes the
	// paths in a text lead there, where they led into the user's checkout.
	Redirect func(string) string
}

// Runner adapts a command to a request. Its methods must be safe for concurrent use.
type Runner interface {
	// Name is a short name in lower case, such as "pytest".
	Name() string
	// Detect reports whether a command starts this runner, be it through a wrapper.
	Detect(Command) bool
	// Prepare says how to carry out a request. It may write to the request's
	// Scratch, and nowhere else. Test names must never pass through a shell.
	Prepare(Command, Request) (Plan, error)
	// Repeat returns a command that shows one test's failure to a person.
	Repeat(Command, Test) Command
}

// Test names a test to a runner, as the runner's own report did.
type Test struct {
	testdelta.ID
	// File is where the report located it, which may be empty.
	File string
	// Ownerless is set if it is a crash, or a failure of a whole file or package.
	Ownerless bool
}

// TestOf returns the test of a result.
func TestOf(r *testdelta.Result) Test { return Test{r.ID, r.File, r.Ownerless} }

// Request says what to run. The zero value is the user's own run of the whole command.
type Request struct {
	// Extent says how much to run along with Tests. With [testdelta.WithAll], it is everything.
	Extent testdelta.Extent
	// Tests may be missing from the folder, as a new test is at the base commit.
	// That must not keep the others from running.
	Tests []Test
	// Skip are tests that crash the runner, and are to be left out.
	Skip []Test
	// First is the outcome of the user's own run, if this is a rerun. A rerun keeps
	// its order, replays nothing from a cache, goes on after a failure, and does not
	// fail for too little coverage. It leaves the user's own reports alone, if it can.
	First *Outcome

	// Stdout and Stderr, if set, get the command's output as the user knows it.
	Stdout, Stderr io.Writer
	// Scratch is an empty folder that lasts as long as the run. [Run] sets it.
	Scratch string
}

// Plan is how a runner carries out a request.
type Plan struct {
	// Command is what to run. If it has neither Argv nor Shell, the folder has none of the tests.
	Command Command
	// Extent is what it really runs, which may be more than was asked for.
	Extent testdelta.Extent
	// Reports are the files, folders or globs that it writes. Only what is new there is read.
	Reports []string
	// Paths are like Reports, but are never taken for globs.
	Paths []string
	// Keep are files or folders that are put back as they were, once the reports have been
	// read. It is for a rerun that cannot help writing over the user's reports.
	Keep []string
	// Read, if set, makes the run from the reports and the output. The default is [Ended.Load].
	// A result with no ID stands for the whole command. A skipped one explains an exit
	// status that only means that the folder lacks some of the tests.
	Read func(context.Context, Ended) (*testdelta.Run, error)
	// NeedsOutput makes sure that [Ended.Output] is filled. Otherwise a terminal gets the output directly.
	NeedsOutput bool
	// Show, if set, turns standard output into what the user's own command would have printed.
	Show func(io.Writer) io.WriteCloser
	Traits
}

// Traits say how far a runner's results can be trusted to be complete.
type Traits struct {
	// StopsEarly is set if the command stops at a failure, and leaves tests out.
	StopsEarly bool
	// Opaque is set if nothing is known of the runner, so that it may have left tests out.
	Opaque bool
	// Isolated is set if each group of tests has a process or a sandbox of its own.
	Isolated bool
	// CanSkip is set if the runner honours [Request.Skip].
	CanSkip bool
	// Complete is set if the runner is known to have got to the end, whatever failed.
	Complete bool
	// LeftOut says what a rerun of everything could not run, if anything. A failure
	// that kept the user's own run from getting there then blocks.
	LeftOut string
}

// Outcome is the result of running a command.
type Outcome struct {
	// Run has the tests. A failure of the command that they do not explain is one
	// more result, under [Outcome.CommandID]. Its ExitCode is set.
	*testdelta.Run
	// CommandID names the result that stands for the command.
	CommandID testdelta.ID
	Extent    testdelta.Extent
	Traits
	TimedOut bool
	Took     time.Duration
	// Output is the start and the end of what the command printed, such as the seed of a random order.
	Output string
	// Memo is what [Plan.Read] noted for reruns.
	Memo map[string]string
}

// Detect returns the first runner that detects a command, or else a [Script].
func Detect(c Command, runners ...Runner) Runner {
	for _, r := range runners {
		if r.Detect(c) {
			return r
		}
	}
	return Script{}
}
