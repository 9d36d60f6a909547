package runnertest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
)

// Run checks that a runner reports, selects and skips tests as [runner.Runner] asks.
func Run(t *testing.T, p Project) {
	all := p.tests()
	f := p.newFolder(t, all)
	if !p.Runner.Detect(f.command(p.Command)) {
		t.Errorf("%s does not detect %s", p.Runner.Name(), p.Command)
	}
	first, tests := f.firstRun(all)
	last := len(all) - 1

	// Each of these starts the runner once.
	f.rerun("alone", nil, runner.Request{Extent: testdelta.Alone, Tests: tests[1:last], First: first}, func(o *runner.Outcome) {
		f.wantPassed(o, tests[1:last])
		if o.Extent == testdelta.Alone && f.timesRun(0)+f.timesRun(last) == 2 {
			t.Errorf("alone: every test was run")
		}
	})
	f.rerun("with its group", map[int]string{0: "F"}, runner.Request{Extent: testdelta.WithGroup, Tests: tests[1:2], First: first},
		func(o *runner.Outcome) {
			f.wantPassed(o, tests[1:2])
			if f.timesRun(0) != 1 || o.Extent == testdelta.Alone || o.Extent == testdelta.WithGroup && f.timesRun(last) > 0 {
				t.Errorf("with its group: it ran %s, its own group %d times, and the other %d", o.Extent, f.timesRun(0), f.timesRun(last))
			}
		})
	f.rerun("a crash", map[int]string{1: "C", last: "F"}, runner.Request{Tests: tests[1:2], First: first}, func(o *runner.Outcome) {
		reported := find(o.Run, tests[1].ID).Status
		if reported == testdelta.Passed || !reported.Red() && !hasOwnerless(o.Run) {
			t.Errorf("a crash beside a failure left no sign: the test is %s", reported)
		}
	})
	if first.CanSkip {
		f.rerun("past a crash", map[int]string{0: "C"}, runner.Request{Extent: testdelta.WithGroup, Tests: tests[1:2], Skip: tests[:1], First: first},
			func(o *runner.Outcome) { f.wantPassed(o, tests[1:2]) })
	}
	f.checkFailFast(tests)

	// The base commit may lack a whole group.
	base := p.newFolder(t, all[:len(all)/2])
	base.rerun("a missing group", nil, runner.Request{Extent: testdelta.WithGroup, Tests: []runner.Test{tests[0], tests[last]}, First: first},
		func(o *runner.Outcome) {
			base.wantPassed(o, tests[:1])
			if status := find(o.Run, tests[last].ID).Status; status.Significant() {
				t.Errorf("a test that does not exist has %s", status)
			}
		})
}

// firstRun makes every test fail, which shows the name that the runner gives each.
func (f *folder) firstRun(all []Test) (*runner.Outcome, []runner.Test) {
	faults := map[int]string{}
	for n := range all {
		faults[n] = "F"
	}
	f.setFaults(faults)
	var shown strings.Builder
	first, err := runner.Run(f.t.Context(), f.Runner, f.command(f.Command), runner.Request{Stdout: &shown, Stderr: &shown})
	f.must(err)
	tests := make([]runner.Test, len(all))
	for n := range all {
		if r := failureOf(first.Run, n); r != nil {
			tests[n] = runner.TestOf(r)
		} else {
			f.t.Fatalf("no result has the failure of %q: %+v\n%s", all[n].Name, first.Results, &shown)
		}
	}
	if hasOwnerless(first.Run) || first.ExitCode == 0 || !strings.Contains(shown.String(), "fault 0") {
		f.t.Errorf("the first run has status %d and the results %+v, and showed:\n%s", first.ExitCode, first.Results, &shown)
	}
	if repeat := f.Runner.Repeat(f.command(f.Command), tests[0]); repeat.String() == "" {
		f.t.Errorf("there is no command that repeats a failure")
	}
	return first, tests
}

func failureOf(run *testdelta.Run, n int) *testdelta.Result {
	for i := range run.Results {
		if isFault(&run.Results[i], n) {
			return &run.Results[i]
		}
	}
	return nil
}

// isFault reports whether a result is the failure of test number n.
func isFault(r *testdelta.Result, n int) bool {
	text := r.Message
	if r.Fingerprint != nil { // a report's message may only say where it failed
		text += "\n" + r.Fingerprint.Lines
	}
	_, rest, ok := strings.Cut(text, fmt.Sprint("fault ", n))
	return ok && r.Status.Red() && strings.IndexAny(rest, "0123456789") != 0
}

func (f *folder) checkFailFast(tests []runner.Test) {
	if f.FailFast.String() == "" {
		return
	}
	f.setFaults(map[int]string{0: "F"})
	first, err := runner.Run(f.t.Context(), f.Runner, f.command(f.FailFast), runner.Request{})
	if f.must(err); !first.StopsEarly {
		f.t.Errorf("%s stops early, and does not say so", f.FailFast)
	}
	again, err := runner.Run(f.t.Context(), f.Runner, f.command(f.FailFast), runner.Request{First: first})
	f.must(err)
	f.wantPassed(again, tests[1:])
}

func (f *folder) rerun(what string, faults map[int]string, req runner.Request, check func(*runner.Outcome)) {
	f.t.Helper()
	f.setFaults(faults)
	o, err := runner.Run(f.t.Context(), f.Runner, f.command(f.Command), req)
	if err != nil {
		f.t.Fatalf("%s: %v", what, err)
	}
	failed := f.t.Failed()
	if check(o); f.t.Failed() && !failed {
		f.t.Logf("%s: the output was:\n%s", what, o.Output)
	}
}

func (f *folder) wantPassed(o *runner.Outcome, tests []runner.Test) {
	f.t.Helper()
	for _, test := range tests {
		if r := find(o.Run, test.ID); r.Status != testdelta.Passed || r.Cached {
			f.t.Errorf("%q is %s (cached: %v), want it passed", test.ID, r.Status, r.Cached)
		}
	}
}

func hasOwnerless(run *testdelta.Run) bool {
	return slices.ContainsFunc(run.Results, func(r testdelta.Result) bool { return r.Ownerless })
}
