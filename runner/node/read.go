package node

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/runner"
)

// state is what the hook says of one runner, besides its report.
type state struct {
	// Problem says what went wrong that the report does not show, such as a crash.
	Problem string
	// Status is the exit status that the rest of the script saw.
	Status               int
	StopsEarly, Isolated bool
	SeedKey, Seed        string
}

func readStates(scratch string) ([]state, error) {
	folder := filepath.Join(scratch, statesFolder)
	files, err := os.ReadDir(folder)
	states := make([]state, len(files))
	for i := 0; i < len(files) && err == nil; i++ {
		var text []byte
		if text, err = os.ReadFile(filepath.Join(folder, files[i].Name())); err == nil {
			err = json.Unmarshal(text, &states[i])
		}
	}
	return states, err
}

// read makes the run from what the hook wrote.
func (r *request) read(ctx context.Context, e runner.Ended, scratch string) (*testdelta.Run, error) {
	states, err := readStates(scratch)
	if err != nil {
		return nil, err
	}
	run, err := e.Load(ctx, formats.Loader{})
	if err != nil {
		return nil, err
	}
	if len(states) == 0 { // an earlier step failed, or the hook did not reach the runner
		if e.Code == 0 {
			run.Results = append(run.Results, testdelta.Result{Status: testdelta.Passed, Duration: e.Took})
		}
		return run, nil
	}
	var problems []string
	runnerFailed := false
	e.Traits.Isolated = true
	for _, s := range states {
		if s.Problem != "" {
			problems = append(problems, readtext.Clean(s.Problem))
		}
		if s.Seed != "" {
			e.Memo[s.SeedKey] = s.Seed
		}
		runnerFailed = runnerFailed || s.Status != 0
		e.Traits.Isolated = e.Traits.Isolated && s.Isolated
		e.Traits.StopsEarly = e.Traits.StopsEarly || s.StopsEarly || s.Status != 0 && r.Continues
	}
	if !r.Narrow {
		neverInheritEmpty(run)
	}
	if len(problems) > 0 {
		run.Results = append(run.Results, withoutMessage(testdelta.ID{Name: failtext.RunError}, strings.Join(problems, "\n")))
	}
	switch red := run.Counts().Red() > 0; {
	case runnerFailed && !red: // a rerun ended the script on purpose
		run.Results = append(run.Results, testdelta.Result{Status: testdelta.Skipped, Message: "the steps after the tests were left out"})
	case e.Code != 0 && !runnerFailed && red: // with none red, package runner says so
		why := fmt.Sprintf("a step of the script other than the test runner exited with status %d", e.Code)
		run.Results = append(run.Results, withoutMessage(testdelta.ID{}, why))
	}
	return run, nil
}

// withoutMessage returns a failure that matches no other, and so is never inherited.
func withoutMessage(id testdelta.ID, why string) testdelta.Result {
	return testdelta.Result{ID: id, Status: testdelta.Broken, Ownerless: true, Trace: failtext.Clip(why, failtext.MaxTrace)}
}

// neverInheritEmpty makes the failures of a run in which no test ran match no other.
// Otherwise one file that does not load at the base would let any change pass.
func neverInheritEmpty(run *testdelta.Run) {
	if slices.ContainsFunc(run.Results, func(r testdelta.Result) bool { return !r.Ownerless && r.Status.Significant() }) {
		return
	}
	for i := range run.Results {
		if r := &run.Results[i]; r.Ownerless {
			*r = withoutMessage(r.ID, "no test ran: "+r.Trace)
		}
	}
}
