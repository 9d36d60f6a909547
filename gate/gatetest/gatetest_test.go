package gatetest

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// fake records how a test would have ended, and what it would have said.
type fake struct {
	testing.TB
	end, said string
}

func (f *fake) Logf(format string, args ...any)   { f.said += fmt.Sprintf(format, args...) + "\n" }
func (f *fake) Errorf(format string, args ...any) { f.Logf(format, args...); f.end = "error" }
func (f *fake) Fatalf(format string, args ...any) {
	f.Logf(format, args...)
	f.end = "fatal"
	runtime.Goexit()
}

// ends checks that body ends in "ok", "error" or "fatal", and says each phrase.
func ends(t *testing.T, end string, body func(testing.TB), phrases ...string) {
	t.Helper()
	f := &fake{TB: t, end: "ok"}
	var done sync.WaitGroup
	done.Go(func() { body(f) })
	done.Wait()
	if f.end != end || strings.Contains(f.said, "\x1b") {
		t.Errorf("ended in %s, want %s and no control characters; said:\n%s", f.end, end, f.said)
	}
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(f.said), " "), phrase) {
			t.Errorf("did not say %q, but:\n%s", phrase, f.said)
		}
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestNoRegressions(t *testing.T) {
	base := Run(t, "passed a", "failed b # old")
	check := func(baseline, current *testdelta.Run) func(testing.TB) {
		return func(t testing.TB) { NoRegressions(t, baseline, current) }
	}
	ends(t, "ok", check(base, base))
	ends(t, "ok", check(base, Run(t, "passed a", "passed b")))
	ends(t, "error", check(base, Run(t, "passed a", "failed a # boom")), `+ "a": "failed: boom | passed"`)
	ends(t, "error", check(base, Run(t, `broken "\x1b[2J"`)), `\x1b[2J`)
	ends(t, "error", check(base, Run(t, "skipped a")), "someTestsRan", `- "b": "failed: old"`)
	ends(t, "fatal", check(nil, base), "no baseline")
	ends(t, "fatal", check(&testdelta.Run{}, base), "baseline run has no tests")
	ends(t, "fatal", check(base, nil), "current run has no tests")
}

func TestPasses(t *testing.T) {
	run := Run(t, "failed a # old")
	check := func(g gate.Gate) func(testing.TB) { return func(t testing.TB) { Passes(t, g, run, run) } }
	strict := gate.Forbid("strict", "failed", gate.WithStatus(testdelta.Failed))
	ends(t, "error", check(gate.Gate{Rules: []gate.Rule{strict}}), "strict: 1 test failed", "a: failed: old (as in the baseline)")
	ends(t, "ok", check(gate.Gate{Rules: []gate.Rule{gate.Warn(strict)}}), "warning: strict")
	ends(t, "fatal", check(gate.Gate{Off: []string{"typo"}}), "typo")
}

func TestLoadNeedsEvidence(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "none.xml"), `<testsuite name="s" tests="0"/>`)
	for _, name := range []string{"missing.xml", "*.json", "none.xml"} {
		ends(t, "fatal", func(t testing.TB) { Load(t, filepath.Join(dir, name)) }, name)
	}
	ends(t, "fatal", func(t testing.TB) { Load(t) })
}

func TestRuleHelpers(t *testing.T) {
	rule := gate.Forbid("noSkips", "skipped", gate.WithStatus(testdelta.Skipped))
	good, bad := Run(t, "failed a"), Run(t, "skipped s a", "skipped b")
	ends(t, "ok", func(t testing.TB) { Holds(t, rule, nil, good) })
	ends(t, "error", func(t testing.TB) { Holds(t, rule, nil, bad) }, "noSkips: 2 tests skipped")
	ends(t, "ok", func(t testing.TB) { Breaks(t, rule, good, bad, "s a", "b") })
	ends(t, "ok", func(t testing.TB) { Breaks(t, gate.MaxFailures(0), nil, good) })
	ends(t, "error", func(t testing.TB) { Breaks(t, rule, nil, bad, "b") }, `+ "s a"`)
	ends(t, "error", func(t testing.TB) { Breaks(t, gate.Warn(rule), nil, bad) }, "should block")
	ends(t, "fatal", func(t testing.TB) { Run(t, "passed a", "green b") }, "line 2")
}

func TestTheDiffShowsABaselineThatNamesNoFile(t *testing.T) {
	current := Run(t, "failed a # boom")
	current.Results[0].Scope = "a_test.go"
	ends(t, "error", func(tb testing.TB) { NoRegressions(tb, Run(t, "passed a"), current) }, `- "a": "passed"`, `+ "a": "failed: boom"`)
}
