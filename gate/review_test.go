package gate_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/testgen"
)

func verdicts(tests []*gate.Test) string {
	var all []string
	for _, t := range tests {
		all = append(all, string(t.Verdict))
	}
	return strings.Join(all, " ")
}

// blamed lists the violations that name tests, such as "noSkipped: a b".
func blamed(violations []gate.Violation) string {
	var words []string
	for _, v := range violations {
		words = append(words, v.Rule+":")
		for _, t := range v.Tests {
			words = append(words, t.Name)
		}
	}
	return strings.Join(words, " ")
}

func TestAStandingFailureDoesNotExplainTestsThatStoppedRunning(t *testing.T) {
	edited := []testdelta.ChangedFile{{Path: "shop/cart_test.go", Before: "func a()"}}
	for _, c := range []struct {
		before, now string
		info        testdelta.Info
		changed     []testdelta.ChangedFile
		want        string
	}{
		{"a passed", "a skipped", testdelta.Info{ExitCode: 1}, nil, "noUnproven: a"},
		{"a passed", "b passed", testdelta.Info{ExitCode: 1}, nil, "noUnproven: a"},
		{"a passed, b passed", "c passed", testdelta.Info{ExitCode: 1}, edited, "noUnproven: b"},
		{"a passed", "a skipped", testdelta.Info{ExitCode: 1}, edited, ""},
		{"a passed", "a skipped", testdelta.Info{}, nil, ""},
		{"a passed", "a skipped", testdelta.Info{ExitCode: 1, Partial: true}, nil, ""},
		{"a skipped, b failed", "c passed", testdelta.Info{ExitCode: 1}, nil, ""},
		{"a passed, a skipped", "a passed, a skipped", testdelta.Info{ExitCode: 1}, nil, ""},
		{"a[1] passed", "a[2] passed", testdelta.Info{ExitCode: 1}, nil, ""},
		{"a[1] passed, a[2] passed", "a[3] passed", testdelta.Info{ExitCode: 1}, nil, "noUnproven: a[2]"},
		{"a[1] passed, a[2] passed", "a[1] passed", testdelta.Info{ExitCode: 1}, nil, "noUnproven: a[2]"},
		{"[1] passed", "[2] passed", testdelta.Info{ExitCode: 1}, nil, "noUnproven: [1]"},
	} {
		runs := story("old failed, " + c.before + " | old failed, " + c.now)
		runs[1].Info, runs[1].Changed = c.info, c.changed
		o := check(t, gate.Gate{}, runs...)
		if got := blamed(o.Violations); got != c.want {
			t.Errorf("%s, then %s in %+v: got %q, want %q", c.before, c.now, c.info, got, c.want)
		} else if got != "" && strings.Contains(o.Violations[0].Tests[0].Reason, "git cannot tell") != (c.changed == nil) {
			t.Error(o.Violations[0].Tests[0].Reason)
		}
	}
}

func TestAFailedRunAgainstItselfLosesNoTest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := testgen.AnyRun().Draw(t, "run")
		run.ExitCode = 1
		if o := check(t, gate.Gate{Rules: []gate.Rule{gate.NoSkipped(), gate.NoRemoved()}}, run, run); o.Passed() != (run.Counts().Ran() > 0) {
			t.Fatalf("violations: %v", o.Violations)
		}
	})
}

func TestAReportLeftFromTheLastBuildExplainsNoExitStatus(t *testing.T) {
	left := testdelta.Origin{LeftBy: &testdelta.Info{ID: "r0"}}
	for _, c := range []struct {
		origin testdelta.Origin
		code   int
		want   string
	}{{left, 1, "noStaleReport:"}, {left, 0, ""}, {testdelta.Origin{}, 1, ""}} {
		runs := story("old failed | old failed")
		runs[1].ExitCode = c.code
		if o, err := (gate.Gate{}).Check(runs[1], testdelta.PastOf(runs[0]).From(c.origin)); err != nil || blamed(o.Violations) != c.want {
			t.Errorf("%+v: %v, %v", c, o.Violations, err)
		}
	}
}

func TestRulesOnWhatAReviewerMustSee(t *testing.T) {
	g := alone(gate.NoSkipped(), gate.NoRemoved(), gate.NoNewRetries(), gate.NoUnreached(), gate.NoConfigEdits())
	for text, want := range map[string]string{
		"a passed, b failed, c skipped | a skipped, b skipped, c skipped, d skipped": "noSkipped: a",
		"a passed | a skipped | a skipped":                                           "",
		"a passed, b failed, c passed | c passed":                                    "noRemoved: a",
		"a passed, b passed | b passed, c! broken: panic":                            "noUnreached: a",
		"a passed | a passed: x":                                                     "noNewRetries: a",
		"b skipped | a passed: x":                                                    "noNewRetries: a",
		"a passed: y | a passed: x":                                                  "noNewRetries: a",
		"a passed: x | a passed | a passed: x":                                       "",
		"a failed: y, a failed: x | a passed: x":                                     "",
	} {
		runs := story(text)
		for _, run := range runs {
			for i := range run.Results {
				if r := &run.Results[i]; r.Status == testdelta.Passed && r.Message != "" { // it stands for a retry
					r.Message, r.Retries = "", []testdelta.Attempt{{Status: testdelta.Skipped}, {Status: testdelta.Failed, Message: r.Message}}
				}
			}
		}
		if got := blamed(check(t, g, runs...).Violations); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestOnlyForbidRemovedSeesRemovedTests(t *testing.T) {
	removed := gate.WithTransition(diff.Removed)
	o := check(t, alone(gate.Forbid("forbid", "removed", removed), gate.ForbidRemoved("kept", removed),
		gate.Only(gate.InSuite("till"), gate.ForbidRemoved("till", removed))), story("a passed, b passed | a passed")...)
	if got := blamed(o.Violations); got != "kept: b" || o.Passed() || !o.Removed[0].Blocking {
		t.Errorf("got %q", got)
	}
}

func TestAnEditToTheConfigurationSaysWhatItLetThrough(t *testing.T) {
	with := func(rules ...gate.Rule) gate.Gate { return gate.Gate{Rules: rules} }
	muting := func(pattern string) gate.Gate { return gate.Gate{Quarantine: []gate.QuarantineEntry{{Test: pattern}}} }
	for name, c := range map[string]struct {
		before, now      gate.Gate
		through, blocked string
	}{
		"a harmless edit":         {gate.Gate{}, gate.Gate{}, "", "noIntroduced: a b"},
		"one more in quarantine":  {gate.Gate{}, muting("shop a"), "noIntroduced: a", "noIntroduced: b"},
		"a rule becomes a remark": {gate.Gate{}, alone(gate.Warn(gate.Defaults()[0])), "noIntroduced: a b", "noIntroduced: a b"},
		"a limit is raised":       {alone(gate.MaxFailures(1)), alone(gate.MaxFailures(2)), "maxFailures:", ""},
		"but not enough":          {alone(gate.MaxFailures(0)), alone(gate.MaxFailures(1)), "", "maxFailures:"},
		"a limit only warns":      {alone(gate.MaxFailures(0)), alone(gate.Warn(gate.MaxFailures(0))), "maxFailures:", "maxFailures:"},
		"a warning is dropped":    {alone(gate.Warn(gate.MaxFailures(0))), alone(), "", ""},
		"edits are forbidden":     {with(gate.NoConfigEdits()), with(gate.NoConfigEdits()), "", "noIntroduced: a b noConfigEdits:"},
		"edits were forbidden":    {alone(gate.NoConfigEdits()), alone(), "", "noConfigEdits:"},
	} {
		c.now.Edit = &gate.ConfigEdit{File: "testdelta.yaml", Before: c.before}
		o := check(t, c.now, story("a passed, b passed | a failed, b failed")...)
		if d := cmp.Diff([]string{"testdelta.yaml", c.through, c.blocked}, []string{o.ConfigFile, blamed(o.LetThrough), blamed(o.Violations)}); d != "" {
			t.Errorf("%s: %s", name, d)
		}
	}
}

type needy struct{ flaky.None }

func (needy) Needs() testdelta.Needs { return testdelta.Needs{Samples: 50} }

func TestAGateNeedsWhatItsRulesAndDetectorDo(t *testing.T) {
	runs := gate.Rule{Needs: testdelta.Needs{Runs: 100, Samples: 5}}
	g := gate.Gate{
		Detector: needy{},
		Rules:    []gate.Rule{gate.Warn(gate.Only(gate.InSuite("*"), gate.Any(gate.All(gate.MaxFailureAge(time.Hour))))), runs},
		Edit:     &gate.ConfigEdit{Before: gate.Gate{Rules: []gate.Rule{{Needs: testdelta.Needs{Durations: true}}}}},
	}
	if d := cmp.Diff(testdelta.Needs{Samples: 50, Runs: 100, Durations: true, Streaks: true}, g.Needs()); d != "" {
		t.Error(d)
	}
}

func TestAPastThatIsTooShortIsAWarning(t *testing.T) {
	g := gate.Gate{Detector: needy{}}
	for needs, want := range map[testdelta.Needs]string{{}: "needs:", g.Needs(): ""} {
		b := testdelta.NewPastBuilder(passes(1), testdelta.Names{}, needs)
		b.Add(passes(1))
		if o, err := g.Check(passes(1), b.Past()); err != nil || !o.Passed() || blamed(o.Violations) != want {
			t.Errorf("%+v: %v, %v", needs, o.Violations, err)
		}
	}
}

// built judges the last of some runs, oldest first, against a past from a builder.
func built(t rapid.TB, g gate.Gate, runs ...*testdelta.Run) *gate.Outcome {
	t.Helper()
	last := len(runs) - 1
	b := testdelta.NewPastBuilder(runs[last], testdelta.Names{}, g.Needs())
	for i := range last {
		b.Add(runs[last-1-i])
	}
	o, err := g.Check(runs[last], b.Past())
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestABuildersPastGivesTheVerdictsOfPastOf(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runs := rapid.SliceOfN(testgen.AnyRun(), 2, 8).Draw(t, "runs")
		runs[len(runs)-1].ExitCode = rapid.IntRange(0, 1).Draw(t, "status")
		lines := func(o *gate.Outcome) (all []string) {
			for _, test := range append(o.Tests, o.Removed...) {
				all = append(all, fmt.Sprint(test.ID, test.Verdict, test.Reason, test.Blocking))
			}
			return all
		}
		if d := cmp.Diff(lines(check(t, gate.Gate{}, runs...)), lines(built(t, gate.Gate{}, runs...))); d != "" {
			t.Fatal(d)
		}
	})
}

func TestARuleInGoSeesAFailuresWholeAge(t *testing.T) {
	runs := story(strings.Repeat("a failed | ", 300) + "a failed")
	for i, run := range runs {
		run.Recorded = noon.Add(time.Duration(i-300) * time.Hour)
	}
	if o := built(t, alone(gate.MaxFailureAge(240*time.Hour)), runs...); o.Passed() {
		t.Errorf("it began in %s", o.Tests[0].Since.ID)
	}
}

func TestTestsBehindAStandingCrashAreNamed(t *testing.T) {
	o := built(t, gate.Gate{}, story("a passed, behind passed | a! broken: panic | a! broken: panic | a! broken: panic")...)
	if !o.Passed() || len(o.Unreached) != 1 || o.Unreached[0].Name != "behind" {
		t.Errorf("violations %v, unreached %v", o.Violations, o.Unreached)
	}
}

// Surefire names a class's own failure after the class, and only when there is one.
func TestAClassFailureEndsWhenItsTestsPass(t *testing.T) {
	for text, want := range map[string]gate.Verdict{
		"pay passed | shop broken: no cluster | shop broken: no cluster":              gate.Inherited,
		"shop broken: no cluster | pay skipped | shop broken: no cluster":             gate.Inherited,
		"shop broken: no cluster | pay passed | pay passed | shop broken: no cluster": gate.Introduced,
	} {
		runs := story(text)
		for _, run := range runs {
			run.Partial = true
		}
		if got := built(t, gate.Gate{}, runs...).Tests[0]; got.Verdict != want {
			t.Errorf("%q: %s (%s)", text, got.Verdict, got.Reason)
		}
	}
}
