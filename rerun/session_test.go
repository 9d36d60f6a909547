//go:build unix

package rerun_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/rerun"
	"github.com/testdelta/testdelta/runner"
)

const (
	old  = "old echo the tax is wrong"
	once = "once [ $n != 1 ] || echo the queue is empty"
)

func TestFailuresShareTheirTries(t *testing.T) {
	p := newProject(t, old, "a :", "b :")
	p.group("cart", old, "a echo wrong", "b echo wrong too")
	if p.expect(false, "a introduced, b introduced, old inherited"); p.starts() > 10 {
		t.Errorf("the runner started %d times", p.starts())
	}
}

func TestAFailureThatNeedsItsNeighbours(t *testing.T) {
	const victim = `victim [ -z "$spoiled" ] || echo spoiled`
	p := newProject(t, "a :", victim)
	p.group("cart", "a spoiled=1", victim)
	p.expect(false, "victim introduced")
	p.group("cart", "a :", victim)
	p.group("basket", "b spoiled=1")
	p.expect(false, "victim introduced")
}

func TestAStandingFailureThatMovedIsInherited(t *testing.T) {
	p := newProject(t, old)
	p.Git("mv", "tests/cart", "tests/till")
	p.expect(true, "old inherited")
}

func TestAFlakeThatMovedIsFlaky(t *testing.T) {
	p := newProject(t, `a case $n in 1|3|4|7) echo the queue is empty; esac`)
	p.Git("mv", "tests/cart", "tests/till")
	p.expect(true, "a flaky")
}

func TestAPassThatTheFirstRunPreparedProvesNothing(t *testing.T) {
	const reads, makes = "reads cat out/data", "makes sleep 0.02; mkdir -p out; : >out/data"
	p := newProject(t, makes, reads)
	p.group("cart", reads, makes)
	p.expect(false, "reads unproven")

	// Once the base has that order too, it is not the change's fault.
	p.Git("branch", "-f", "main", p.Commit("swap"))
	p.Git("clean", "-fdxq")
	p.Write("other", "")
	p.expect(true, "reads flaky")
}

func TestASnapshotThatIsWrittenProvesNothing(t *testing.T) {
	p := newProject(t, "a :", once)
	p.group("cart", "a : >notes", once)
	p.expect(true, "once flaky")
	p.group("cart", "a [ -f a.snap ] || { sleep 0.02; : >a.snap; echo written; }")
	p.expect(false, "a unproven")
}

func TestASampleBlocksTheRestAndExcusesNone(t *testing.T) {
	var tests []string
	for i := range 25 {
		tests = append(tests, fmt.Sprintf("t%02d [ ! -f down%[1]d ] || echo the shop is closed", i))
	}
	p := newProject(t, tests...)
	for i := range 25 {
		p.Write(fmt.Sprint("down", i), "")
	}
	count := func(v gate.Verdict, reason string) (n int) {
		o, err := p.job.Settle(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, test := range o.Tests {
			if test.Verdict == v && strings.HasPrefix(test.Reason, reason) {
				n++
			}
		}
		return n
	}
	if n := count(gate.Introduced, "not run again"); n != 20 {
		t.Errorf("%d were blocked by the sample, want 20", n)
	}
	p.Git("add", "down?", "down1?")
	p.Git("commit", "-qm", "closed")
	p.Git("branch", "-f", "main")
	if n := count(gate.Introduced, "failed"); n != 5 {
		t.Errorf("%d are introduced beside 20 old failures, want 5", n)
	}
}

func TestAStandingFailureThatStopsTheRunnerBlocks(t *testing.T) {
	p := newProject(t, old, "a :")
	t.Setenv("STOP", "1")
	p.group("cart", old, "a echo wrong")
	p.job.Command.Shell += " --fail-fast"
	p.expect(false, "old unproven")
}

func TestACrashBesideAStandingFailureBlocks(t *testing.T) {
	p := newProject(t, old, "a :", "b :")
	p.Write("run.sh", strings.Replace(testRunner, "exit ${red:-0}", "kill -9 $$", 1))
	p.job.Command.Shell = "exec sh run.sh"
	p.expect(false, "exec sh run.sh introduced, old inherited")
}

func TestANewTestMustPassAgain(t *testing.T) {
	p := newProject(t, "a :")
	p.Git("checkout", "-q", "main")
	p.job.Record = true
	p.expect(true, "")
	p.Git("checkout", "-q", "topic")
	p.group("cart", "a :", "b [ $n != 7 ] || echo the queue is empty")
	p.job.Record = false
	p.expect(false, "b introduced")
}

func TestAGreenRunWithFewerTests(t *testing.T) {
	p := newProject(t, "a :", "b :", "c :", "d :", "e :")
	p.group("cart", "a :", "b :", "c :", "d :")
	if p.expect(true, ""); p.starts() != 1 {
		t.Errorf("the runner started %d times for the loss of one test", p.starts())
	}
	p.group("cart", "a :", "b :")
	if o := p.expect(false, ""); len(o.Removed) != 3 {
		t.Errorf("%d tests are listed as removed, want 3", len(o.Removed))
	}
	p.job.Run.Partial = true
	p.expect(true, "")
}

func TestWhatTestsLeaveBehindIsNoEdit(t *testing.T) {
	const logs = "logs mkdir -p logs; sleep 0.02; : >logs/$n.txt"
	p := newProject(t, logs, "a :")
	p.Git("checkout", "-q", "main")
	p.group("cart", logs, "a echo wrong")
	p.Commit("breaks a")
	p.Write("__pycache__/a.pyc", "")
	p.expect(false, "a introduced")
	p.expect(false, "a introduced")
	p.Write("more.py", "")
	p.expect(true, "a inherited")
}

func TestAHangNeverPasses(t *testing.T) {
	p := newProject(t, "a [ $n = 1 ] && echo wrong || sleep 600")
	p.Write("other", "")
	p.job.Budget = 200 * time.Millisecond
	if o := p.expect(false, "a unproven"); !strings.HasSuffix(o.Tests[0].Reason, "the budget ran out") {
		t.Error(o.Tests[0].Reason)
	}
	p.job.Budget, p.job.Command.Timeout = 0, 200*time.Millisecond
	p.expect(false, "sh run.sh unproven")
}

func TestAnInterruptionAtTheBaseLeavesNothing(t *testing.T) {
	p := newProject(t, `a : >"$CALLS/at-base"; sleep 600`)
	p.group("cart", "a echo wrong")
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for _, err := os.Stat(filepath.Join(p.calls, "at-base")); err != nil && ctx.Err() == nil; _, err = os.Stat(filepath.Join(p.calls, "at-base")) {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	if _, err := p.job.Settle(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestASlowSuiteGetsAllItsTries(t *testing.T) {
	p := newProject(t, once)
	s := &rerun.Session{Runner: p.job.Runner(p.job.Loader), Command: runner.Command{Dir: p.Dir, Shell: "sh run.sh"}, Base: new(rerun.Base)}
	var err error
	if s.First, err = runner.Run(t.Context(), s.Runner, s.Command, runner.Request{}); err != nil {
		t.Fatal(err)
	}
	s.First.Took = time.Hour
	evidence, err := s.Settle(t.Context(), func() (*gate.Outcome, error) { return gate.Gate{}.Check(s.First.Run, testdelta.Past{}) })
	if err != nil {
		t.Fatal(err)
	}
	if e := evidence[0]; e.Verdict != gate.Flaky || len(e.Tries) != 11 {
		t.Errorf("%s after %d tries, want flaky after 11", e.Verdict, len(e.Tries))
	}
}

func TestABaseThatLoadsNoTestAsksForASetup(t *testing.T) {
	p := newProject(t, old)
	const loads = `[ -f out/built ] || { echo 'Bail out! cannot load the build' >report.tap; exit 1; }
printf '1..1\n# Subtest: cart\n    1..1\n    not ok 1 old\nnot ok 1 cart\n' >report.tap; exit 1`
	p.Write("run.sh", loads)
	p.Git("branch", "-f", "main", p.Commit("load the build"))
	p.Write("out/built", "")
	p.Write("other", "")
	p.job.Reports = []string{"report.tap"}
	o, err := p.job.Settle(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if test := o.Tests[0]; o.Passed() || test.Verdict != gate.Unproven || !strings.Contains(test.Reason, "does it need a setup?") {
		t.Errorf("%s is %s: %s", test.ID, test.Verdict, test.Reason)
	}
}
