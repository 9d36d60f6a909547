package gate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/testgen"
)

var noon = time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)

// alone returns a gate that has no rule but the given ones.
func alone(rules ...gate.Rule) gate.Gate {
	g := gate.Gate{Rules: rules, Now: noon}
	for _, r := range gate.Defaults() {
		g.Off = append(g.Off, r.Name)
	}
	return g
}

func TestRules(t *testing.T) {
	const day = 24 * time.Hour
	for i, c := range []struct {
		holds, breaks gate.Rule
		story         string // its runs are a day apart, and each test takes a second
	}{
		{gate.MaxFailures(2), gate.MaxFailures(1), "a failed, b broken, c skipped, d unknown"},
		{gate.MinTestsCount(3), gate.MinTestsCount(4), "a passed, b skipped, c unknown"},
		{gate.SuccessRate(0.5), gate.SuccessRate(0.51), "a passed, b broken, c skipped"},
		{gate.SuccessRate(0), gate.SuccessRate(0.01), "a skipped"},
		{gate.MaxDuration(time.Second), gate.MaxDuration(time.Second - 1), "a skipped, b passed"},
		{gate.AllTestsContainEnv("default"), gate.AllTestsContainEnv("linux"), "a passed"},
		{gate.EnvironmentsTested("default"), gate.EnvironmentsTested("default", "mac"), "a skipped"},
		{gate.NoMalfunctioned(), gate.NoRegressed(), "a broken | a failed"},
		{gate.NoRegressed(), gate.NoMalfunctioned(), "a failed | a broken"},
		{gate.BaselineRequired(), gate.NoChanged(), "a failed: got 3 | a failed: got 4"},
		{gate.MaxBaselineAge(day), gate.BaselineRequired(), "a passed"},
		{gate.MaxBaselineAge(day), gate.MaxBaselineAge(day - 1), "a passed | a passed"},
		{gate.MaxFailureAge(2 * day), gate.MaxFailureAge(day), "a passed | a failed | a failed | a failed"},
		{gate.MaxVanished(1, 0), gate.MaxVanished(0, 49), "a passed, b passed | a passed"},
		{gate.MaxFlakyShare(0.5), gate.MaxFlakyShare(0.4), "a failed: x | a passed | a failed: x | a passed | a failed: x, b passed"},
		{gate.Only(gate.InSuite("till*"), gate.MaxFailures(0)), gate.Only(gate.InSuite("sh?p").And(gate.InEnv("default")), gate.MaxFailures(0)), "a failed"},
		{gate.Only(gate.WithLabel("tag", "ui"), gate.MaxFailures(0)), gate.Only(gate.WithLabel("tag", "smo*"), gate.MaxFailures(0)), "a failed"},
		{gate.Warn(gate.MaxFailures(0)), gate.Any(), "a failed"},
	} {
		runs := story(c.story)
		for j, run := range runs {
			run.Recorded = noon.Add(time.Duration(j+1-len(runs)) * day)
			for k := range run.Results {
				run.Results[k].Duration, run.Results[k].Labels = time.Second, []testdelta.Label{{Name: "tag", Value: "smoke"}}
			}
		}
		if o := check(t, alone(c.holds), runs...); !o.Passed() {
			t.Errorf("case %d, %q: %v", i, c.story, o.Violations)
		}
		if o := check(t, alone(c.breaks), runs...); o.Passed() || o.Violations[0].Rule != c.breaks.Name {
			t.Errorf("case %d, %q: %s is not broken", i, c.story, c.breaks.Name)
		}
	}
}

func TestMetricRules(t *testing.T) {
	const none = -1
	for _, c := range []struct {
		rule   gate.Rule
		values []float64 // oldest first
		want   string
	}{
		{gate.MetricMax("lat", 100), []float64{100}, ""},
		{gate.MetricMax("lat", 100), []float64{100.5}, "lat is 100.5"},
		{gate.MetricMin("lat", 100), []float64{100}, ""},
		{gate.MetricMaxDelta("lat", 0, gate.Neither), []float64{5, 5}, ""},
		{gate.MetricMin("lat", 100), []float64{99}, "under the minimum"},
		{gate.MetricMin("lat", 100), []float64{100, none}, "no metric lat"},
		{gate.MetricMaxDelta("lat", 10, gate.Neither), []float64{500}, "warning: no earlier run"},
		{gate.MetricMaxDelta("lat", 0.1, gate.Neither), []float64{1, 1.1}, ""},
		{gate.MetricMaxDelta("lat", 10, gate.Neither), []float64{100, 50}, "from 100 to 50"},
		{gate.MetricMaxDelta("lat", 10, gate.Lower), []float64{100, 50}, ""},
		{gate.MetricMaxDelta("lat", 10, gate.Higher), []float64{100, 50}, "from 100 to 50"},
		{gate.MetricMaxDelta("lat", 10, gate.Lower), []float64{10, 100, none, 150}, "from 100 to 150"},
		{gate.MetricMaxDeltaPercent("lat", 10, gate.Neither), []float64{200, 220}, ""},
		{gate.MetricMaxDeltaPercent("lat", 10, gate.Neither), []float64{200, 230}, "more than 10%"},
		{gate.MetricMaxDeltaPercent("lat", 10, gate.Neither), []float64{0, 0}, "no percentage"},
	} {
		var runs []*testdelta.Run
		for _, value := range c.values {
			if runs = append(runs, passes(1)); value != none {
				runs[len(runs)-1].Metrics = map[string]float64{"lat": value}
			}
		}
		got := ""
		for _, v := range check(t, alone(c.rule), runs...).Violations {
			if got = v.Message; v.Warning {
				got = "warning: " + got
			}
		}
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s on %v: got %q, want %q", c.rule.Name, c.values, got, c.want)
		}
	}
}

func TestQuarantine(t *testing.T) {
	g := gate.Gate{Now: noon, Rules: []gate.Rule{gate.MaxFailures(2)}, Quarantine: []gate.QuarantineEntry{
		{Test: "shop pay[*]", Reason: "the sandbox is down", Owner: "payments", Until: noon.Add(-11 * time.Hour)},
		{Test: "shop old", Until: noon.Add(-13 * time.Hour)},
		{Test: "shop gone"},
		{Test: "shop fine"},
		{Test: "shop crash"},
	}}
	runs := story("lost passed | pay[1] failed, old failed, fine passed, muted failed, crash! broken: panic")
	runs[1].Results[3].Muted = true
	o := check(t, g, runs...)
	got := broken(o)
	for _, test := range o.Tests {
		got = append(got, string(test.Verdict))
	}
	for _, s := range o.Stale {
		got = append(got, s.Test+" "+s.Why)
	}
	want := []string{
		"noIntroduced", "quarantined", "introduced", "", "quarantined", "introduced",
		"shop old expired", "shop gone matches no test", "shop fine passes again", "the sandbox is down; owner payments; until 2027-03-01",
	}
	if d := cmp.Diff(want, append(got, o.Tests[0].Reason)); d != "" {
		t.Error(d)
	}
}

func TestAnEntryIsNotStaleWhileATestOfItFailsOrIsSkipped(t *testing.T) {
	g := gate.Gate{Quarantine: []gate.QuarantineEntry{{Test: "shop a*"}, {Test: "shop b"}}}
	if o := check(t, g, story("a1 passed, a2 failed, b skipped")...); len(o.Stale) != 0 {
		t.Error(o.Stale)
	}
}

func TestMaxSlowdown(t *testing.T) {
	runs := story("even failed, slow failed, muted failed | even failed, slow failed, muted failed")
	for i, took := range []time.Duration{1500, 1501, 9000} {
		runs[0].Results[i].Duration, runs[1].Results[i].Duration = time.Second, took*time.Millisecond
	}
	runs[1].Results[2].Muted = true
	if got := blamed(check(t, alone(gate.MaxSlowdown(50)), runs...).Violations); got != "maxSlowdown: slow" {
		t.Error(got)
	}
}

func TestAnAgeThatIsNotKnownIsAWarning(t *testing.T) {
	g := alone(gate.MaxFailureAge(time.Hour))
	runs := story("a failed, b passed | a failed, b passed | a failed, b passed")
	if o := check(t, g, runs...); !o.Passed() || blamed(o.Violations) != "maxFailureAge: a" {
		t.Errorf("with no dates: %v", o.Violations)
	}
	runs[0].Recorded, runs[1].Recorded = noon, noon
	for _, more := range []bool{false, true} {
		past := testdelta.PastOf(runs[1], runs[0])
		past.Of(runs[0].Results[0].ID).More = more
		if o, err := g.Check(runs[2], past); err != nil || !o.Passed() || len(o.Violations) > 0 != more || strings.HasSuffix(o.Tests[0].Reason, "or before") != more {
			t.Errorf("with older runs unread %t: %v, %v", more, o.Violations, err)
		}
	}
}

func TestOnlyOneShardOfSeveralIsExempt(t *testing.T) {
	g := gate.Gate{Rules: []gate.Rule{gate.MinTestsCount(2), gate.SuccessRate(1)}, Off: []string{"noUnproven"}}
	for _, c := range []struct {
		result string
		shards int
		want   string
	}{{"a skipped", 1, "someTestsRan: minTestsCount: successRate:"}, {"a skipped", 2, ""}, {"a failed", 2, "successRate:"}} {
		run := testgen.Run(c.result)
		run.Shard = testdelta.Shard{Index: 1, Total: c.shards}
		if got := blamed(check(t, g, run).Violations); got != c.want {
			t.Errorf("%s in 1 of %d: got %q", c.result, c.shards, got)
		}
	}
	if _, err := g.Check(&testdelta.Run{Info: testdelta.Info{Shard: testdelta.Shard{Index: 1, Total: 1}}}, testdelta.Past{}); err == nil {
		t.Error("the only shard has no tests, and was judged")
	}
}

func TestEveryEnvironmentIsJudged(t *testing.T) {
	measured := func(run *testdelta.Run) *testdelta.Run {
		run.Metrics = map[string]float64{"lat": 1}
		return run
	}
	past := testdelta.PastOf(measured(testgen.Run("a passed")))
	for partial, want := range map[bool]string{false: "noIntroduced: a metricMax:", true: "noIntroduced: a"} {
		unmeasured := testgen.Run("a passed")
		unmeasured.Partial = partial
		o, err := gate.Gate{Rules: []gate.Rule{gate.MetricMax("lat", 5)}}.CheckAll(
			gate.Comparison{Run: measured(testgen.Run("a failed")), Past: past}, gate.Comparison{Run: unmeasured, Past: past})
		if err != nil || blamed(o.Violations) != want {
			t.Errorf("partial %t: %v, %v", partial, o.Violations, err)
		}
	}
}

func anyRule() *rapid.Generator[gate.Rule] {
	return rapid.SampledFrom(append(gate.Defaults(),
		gate.MaxFailures(1), gate.MinTestsCount(4), gate.SuccessRate(0.5), gate.MaxDuration(200*time.Millisecond), gate.NoRegressed(),
		gate.Warn(gate.MaxFailures(0)), gate.Only(gate.InSuite("cart"), gate.MaxFailures(0)), gate.All(), gate.Any(),
	))
}

func TestAllAndAnyObeyTheLaws(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runs := rapid.SliceOfN(testgen.AnyRun(), 1, 3).Draw(t, "runs")
		a, b, c := anyRule().Draw(t, "a"), anyRule().Draw(t, "b"), anyRule().Draw(t, "c")
		holds := func(r gate.Rule) bool { return check(t, alone(r), runs...).Passed() }
		if holds(gate.All(a, b)) != (holds(a) && holds(b)) || holds(gate.Any(a, b)) != (holds(a) || holds(b)) {
			t.Fatal("All is not and, or Any is not or")
		}
		for law, sides := range map[string][2]gate.Rule{
			"identity of All": {gate.All(a, gate.All()), a},
			"identity of Any": {gate.Any(a, gate.Any()), a},
			"association":     {gate.Any(a, gate.Any(b, c)), gate.Any(gate.Any(c, a), b)},
			"absorption":      {gate.Any(a, gate.All(a, b)), a},
			"distribution":    {gate.All(a, gate.Any(b, c)), gate.Any(gate.All(a, b), gate.All(a, c))},
		} {
			if holds(sides[0]) != holds(sides[1]) {
				t.Fatalf("%s does not hold", law)
			}
		}
	})
}

func TestAddingARuleNeverOpensTheGate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runs := rapid.SliceOfN(testgen.AnyRun(), 1, 3).Draw(t, "runs")
		rules := rapid.SliceOfN(anyRule(), 1, 4).Draw(t, "rules")
		if !check(t, gate.Gate{Rules: rules[1:]}, runs...).Passed() && check(t, gate.Gate{Rules: rules}, runs...).Passed() {
			t.Fatal("the gate passes with one more rule")
		}
	})
}

func TestAnEntryChangesOnlyTheTestsItMatches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runs := rapid.SliceOfN(testgen.AnyRun(), 1, 4).Draw(t, "runs")
		name := testgen.Result().Draw(t, "like").Name
		others := func(entries ...gate.QuarantineEntry) (lines []string) {
			for _, test := range slices.DeleteFunc(check(t, gate.Gate{Quarantine: entries}, runs...).Tests, func(t *gate.Test) bool { return t.Name == name }) {
				lines = append(lines, fmt.Sprint(test.ID, test.Transition, test.Verdict, test.Reason, test.Blocking))
			}
			return lines
		}
		if d := cmp.Diff(others(), others(gate.QuarantineEntry{Test: "* " + name})); d != "" {
			t.Fatal(d)
		}
	})
}
