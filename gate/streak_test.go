package gate_test

import (
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
)

var (
	never  = flaky.None{}
	always = flaky.Func(func(flaky.Case) (string, bool) { return "it always is", true })
)

func TestACrashIsNeverAFlake(t *testing.T) {
	for _, text := range []string{"a failed: x | a! broken: panic", "a! broken: panic | a! broken: boom", "a passed | a! broken: panic"} {
		if got := check(t, gate.Gate{Detector: always}, story(text)...).Tests[0]; got.Verdict != gate.Introduced || got.Reason == "it always is" {
			t.Errorf("%q: %s (%s)", text, got.Verdict, got.Reason)
		}
	}
}

// judgeAll judges each run against those before it, and keeps the verdicts.
func judgeAll(t *testing.T, g gate.Gate, runs []*testdelta.Run) {
	t.Helper()
	for i := range runs {
		check(t, g, runs[:i+1]...).KeepVerdicts()
	}
}

func TestABranchInheritsAnExcusedFailureOnlyIfTheBaseHadItTwice(t *testing.T) {
	for text, want := range map[string]gate.Verdict{
		"a passed | a failed: got 503 | a failed: got 503":                                         gate.Introduced,
		"a passed | a failed: got 503 | a failed: got 503 | a failed: got 503":                     gate.Inherited,
		"a passed | a failed: no tax | a failed: got 503 | a failed: got 503":                      gate.Introduced,
		"a passed | a failed: got 503 | a failed: got 503 | a failed: got 403":                     gate.Introduced,
		"a passed | a failed: got 501 | a failed: got 502 | a failed: got 503 | a failed: got 403": gate.Inherited,
	} {
		runs := story(text)
		last := len(runs) - 1
		judgeAll(t, gate.Gate{Detector: always}, runs[:last])
		if got := check(t, gate.Gate{Detector: never}, runs...).Tests[0]; got.Verdict != gate.Introduced {
			t.Errorf("%q on the base: %s", text, got.Verdict)
		}
		runs[last].Branched = true
		if got := check(t, gate.Gate{Detector: always}, runs...).Tests[0]; got.Verdict != gate.Flaky {
			t.Errorf("%q, if it is still a flake: %s", text, got.Verdict)
		}
		o := check(t, gate.Gate{Detector: never}, runs...)
		if o.KeepVerdicts(); o.Tests[0].Verdict != want || o.Tests[0].Judgement.Reported != (want == gate.Introduced) {
			t.Errorf("%q: %s, reported %t", text, o.Tests[0].Verdict, o.Tests[0].Judgement.Reported)
		}
		runs[last-1].Results[0].Judgement.Here.Passed = 1
		if got := check(t, gate.Gate{Detector: never}, runs...).Tests[0]; got.Verdict != gate.Introduced {
			t.Errorf("%q, after a rerun passed on the base: %s", text, got.Verdict)
		}
	}
}

func TestAStoredVerdictOutlivesItsEvidenceAndItsDetector(t *testing.T) {
	for _, c := range []struct {
		then, now flaky.Detector
		want      gate.Verdict
	}{{always, never, gate.Introduced}, {never, always, gate.Inherited}} {
		runs := story("a passed | a failed: x | a failed: x | a failed: x")
		judgeAll(t, gate.Gate{Detector: c.then}, runs[:3])
		got := check(t, gate.Gate{Detector: c.now}, runs[2:]...).Tests[0]
		if got.Verdict != c.want || c.want == gate.Inherited && got.Reason != "red in the baseline run too, since run r1" {
			t.Errorf("got %s (%s), want %s", got.Verdict, got.Reason, c.want)
		}
	}
}

func TestWithNoStoredVerdictTheDetectorSaysWhatWasBlocked(t *testing.T) {
	for _, c := range []struct {
		story, refused string
		want           gate.Verdict
	}{
		{"a passed | a failed: x | a failed: x | a failed: x", "", gate.Flaky},
		{"a passed | a failed: x | a failed: x | a failed: x", "r1", gate.Inherited},
		{"a passed | a failed: y | a failed: x | a failed: x", "r1", gate.Flaky},
		{"a passed | a failed: x | a failed: y | a failed: x | a failed: x", "r1", gate.Inherited},
		{"a failed: x | a passed | a failed: x | a failed: x", "r0", gate.Flaky},
		{"a passed | a! broken: x | a broken: x", "", gate.Inherited},
	} {
		detector := flaky.Func(func(of flaky.Case) (string, bool) { return "", of.Run.ID != c.refused })
		if got := check(t, gate.Gate{Detector: detector}, story(c.story)...).Tests[0]; got.Verdict != c.want {
			t.Errorf("%q, where %s blocked: %s (%s)", c.story, c.refused, got.Verdict, got.Reason)
		}
	}
}

func TestAnInheritedFailureSaysWhenItBegan(t *testing.T) {
	for text, want := range map[string]string{
		"a passed | a failed: x | a failed: x":                                "red in the baseline run too, since run r1",
		"a passed | a failed: x | a skipped | a failed: x | a failed: x":      "red in the last 2 runs, since run r1",
		"a failed: y | a failed: x | a failed: x | a failed: x | a failed: x": "red in the last 3 runs, since run r1",
	} {
		runs := story(text)
		judgeAll(t, gate.Gate{}, runs[:len(runs)-1])
		if got := check(t, gate.Gate{}, runs...).Tests[0]; got.Reason != want || got.Since.ID != "r1" || got.Older {
			t.Errorf("%q: %s", text, got.Reason)
		}
	}
}

func TestTheReasonHasTheDetectorsRefusal(t *testing.T) {
	g := gate.Gate{Detector: flaky.Func(func(flaky.Case) (string, bool) { return "too rare", false })}
	for text, want := range map[string]string{
		"a passed | a failed: x":    "too rare",
		"a failed: y | a failed: x": "was red before in another way: it has a new line: x; too rare",
	} {
		if got := check(t, g, story(text)...).Tests[0].Reason; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestBaseCommitsWithNoRunAreNamed(t *testing.T) {
	runs := story("a passed, b failed | a failed, b failed")
	o, err := gate.Gate{}.Check(runs[1], testdelta.PastOf(runs[0]).From(testdelta.Origin{Untested: []string{"9f2c1ab0123"}}))
	if err != nil || !o.Tests[0].Blocking || !strings.Contains(o.Tests[0].Reason, "9f2c1ab") || strings.Contains(o.Tests[1].Reason, "9f2c1ab") {
		t.Errorf("%q and %q, %v", o.Tests[0].Reason, o.Tests[1].Reason, err)
	}
	if got := check(t, gate.Gate{}, runs...).Tests[0].Reason; got != "passed in the baseline run" {
		t.Error(got)
	}
}

func TestAnOwnerlessFailureBeforePartialRuns(t *testing.T) {
	for _, c := range []struct {
		story   string
		partial bool // the run before the last
		want    gate.Verdict
	}{
		{"(package)! broken: x | b passed | (package)! broken: x", true, gate.Inherited},
		{"(package)! broken: x | b passed | (package)! broken: x", false, gate.Introduced},
		{"(package)! broken: x | (package) skipped | (package)! broken: x", true, gate.Introduced},
		{"setup! broken: x | b passed | setup! broken: x", true, gate.Introduced},
		{"setup passed | setup! broken: x | b passed | setup! broken: x", true, gate.Inherited},
	} {
		runs := story(c.story)
		gap := runs[len(runs)-2]
		if gap.Partial = c.partial; gap.Results[0].Name == "b" {
			gap.Results[0].Suite = "till"
		}
		if got := check(t, gate.Gate{}, runs...).Tests[0]; got.Verdict != c.want {
			t.Errorf("%q, partial %t: %s (%s)", c.story, c.partial, got.Verdict, got.Reason)
		}
	}
}

func TestAParentFollowsItsSubtests(t *testing.T) {
	for text, want := range map[string]string{
		"a/x failed: m | a failed, a/x failed: m":                                "inherited inherited",
		"a/x failed: m | a failed, a/x failed: m, a/y failed: n":                 "introduced inherited introduced",
		"a/y failed: n | a failed, a/x failed: m, a/y failed: n":                 "introduced introduced inherited",
		"a/y failed: n | a failed, a/y failed: n, a/x failed: m":                 "introduced inherited introduced",
		"a/x/y failed: m | a failed, a/x failed, a/x/y failed: m":                "inherited inherited inherited",
		"a/x failed: m | a broken, a/x failed: m":                                "introduced inherited",
		"a/x failed: m | a failed, a failed, a/x failed: m":                      "introduced introduced inherited",
		"a/x failed: m | a failed, a/x failed: m, a/y passed":                    "inherited inherited ",
		"a/y passed | a failed, a/y passed":                                      "introduced ",
		"a/z failed: m | a failed, a/y failed: n, a/z failed: m":                 "introduced introduced inherited",
		"a/b failed: m | a failed, a/y failed: n, a/b failed: m":                 "introduced introduced inherited",
		"ab/x failed: m | a failed, ab/x failed: m":                              "introduced inherited",
		"a failed, a/x failed: m | a failed, a/x failed: m, a/y failed: another": "inherited inherited introduced",
	} {
		if got := verdicts(check(t, gate.Gate{}, story(text)...).Tests); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	for f, want := range map[*testdelta.Fingerprint]bool{{}: true, {Kind: "IOException"}: false, {Lines: "no tax"}: false} {
		runs := story("a/x failed: m | a failed, a/x failed: m")
		if runs[1].Results[0].Fingerprint = f; check(t, gate.Gate{}, runs...).Passed() != want {
			t.Errorf("a parent with %+v: want passed %t", f, want)
		}
	}
}
