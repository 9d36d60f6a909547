package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/findings"
	"github.com/testdelta/testdelta/internal/secret"
	"github.com/testdelta/testdelta/internal/tempdir"
)

// Ended is a command that has run.
type Ended struct {
	Exit
	// Dir is the folder that it ran in.
	Dir string
	// Reports are the files, of those that the plan names, that it wrote.
	Reports []string
	// Traits are the plan's. [Plan.Read] may correct them from what the run showed.
	Traits *Traits
	// Memo is where [Plan.Read] may note what a rerun needs, such as a seed.
	Memo map[string]string

	first bool // it is no rerun, so people will see its failures
}

// Load reads the reports as one run, which is empty if there are none.
func (e Ended) Load(ctx context.Context, loader formats.Loader) (*testdelta.Run, error) {
	if len(e.Reports) == 0 {
		return new(testdelta.Run), nil
	}
	loader.PassOver, loader.Dir, loader.Locate = true, e.Dir, e.first
	run, err := loader.Load(ctx, e.Reports...)
	if errors.Is(err, formats.ErrNoReport) || errors.Is(err, formats.ErrNoTests) {
		return new(testdelta.Run), nil
	}
	return run, err
}

// CommandID returns the name of the result that stands for a whole command.
func CommandID(name string) testdelta.ID {
	return testdelta.ID{Suite: "check", Name: secret.In(os.Environ()).Text(name)}
}

// Run carries out a request. If ctx ends, so do the command's processes. A command
// that fails or runs out of time is an outcome; one that cannot start is an error.
func Run(ctx context.Context, r Runner, c Command, req Request) (_ *Outcome, err error) {
	scratch, err := tempdir.Make("", "testdelta-run-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = scratch.Remove() }() // Windows may refuse while a daemon has a file open, which harms nothing
	req.Scratch = scratch.Path
	plan, err := r.Prepare(c, req)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Name(), err)
	}
	o := &Outcome{Run: new(testdelta.Run), CommandID: CommandID(c.name()), Extent: plan.Extent, Traits: plan.Traits, Memo: map[string]string{}}
	if len(plan.Command.Argv) == 0 && plan.Command.Shell == "" {
		return o, nil
	}
	before, err := plan.listReports()
	if err != nil {
		return nil, err
	}
	kept, err := keep(plan.Command.Dir, plan.Keep, scratch.Path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, kept.putBack()) }()
	exit, err := execute(ctx, plan, req)
	if err != nil {
		return nil, err
	}
	if o.Took, o.TimedOut, o.Output = exit.Took, exit.TimedOut, exit.ends(); exit.TimedOut {
		// With no message, a time-out at the base too proves nothing.
		o.ExitCode, o.Results = exit.Code, []testdelta.Result{o.commandFailure("", fmt.Sprintf("it did not end within %s", c.Timeout))}
		return o, nil
	}
	after, err := plan.listReports()
	if err != nil {
		return nil, err
	}
	ended := Ended{Exit: exit, Dir: plan.Command.Dir, Reports: after.since(before), Traits: &o.Traits, Memo: o.Memo, first: req.First == nil}
	if plan.Read == nil {
		plan.Read = func(ctx context.Context, e Ended) (*testdelta.Run, error) { return e.Load(ctx, formats.Loader{}) }
	}
	run, err := plan.Read(ctx, ended)
	switch {
	case err == nil:
		o.Run = run
	case exit.Code == 0 || ctx.Err() != nil:
		return nil, err
	default: // a crash may leave half a report
		o.Results = append(o.Results, o.commandFailure("", fmt.Sprintf("it exited with status %d, and its report cannot be read: %v", exit.Code, err)))
	}
	o.ExitCode = exit.Code
	o.explainExit(exit)
	secret.In(os.Environ()).Run(o.Run)
	return o, nil
}

func (c Command) name() string {
	if c.Name != "" {
		return c.Name
	}
	return c.String()
}

func (o *Outcome) commandFailure(message, trace string) testdelta.Result {
	return testdelta.Result{ID: o.CommandID, Status: testdelta.Broken, Ownerless: true, Duration: o.Took, Message: message, Trace: trace}
}

// explainExit names the results that stand for the command, and adds one for an exit status that nothing explains.
func (o *Outcome) explainExit(exit Exit) {
	explained := false
	for i := range o.Results {
		if r := &o.Results[i]; r.ID == (testdelta.ID{}) || r.ID == o.CommandID {
			r.ID, explained = o.CommandID, explained || r.Status != testdelta.Passed
		}
	}
	why := formats.Unexplained(exit.Code, o.Counts().Red())
	if why == "" || explained {
		return
	}
	// What it printed has no place in the message: that no test ran is never inherited.
	said, _ := findings.InFile(exit.Output, nil) // there may be no such file
	lines := strings.Split(said, "\n")
	lines = slices.Insert(lines[max(len(lines)-20, 0):], 0, why)
	o.Results = append(o.Results, o.commandFailure("", failtext.Clip(strings.TrimSpace(strings.Join(lines, "\n")), failtext.MaxTrace)))
}
