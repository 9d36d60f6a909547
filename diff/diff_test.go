package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/internal/testgen"
)

func TestTransitions(t *testing.T) {
	for statuses, want := range map[string]diff.Transition{ // oldest first
		"absent passed":                 diff.New,
		"absent skipped":                diff.New,
		"passed passed":                 "",
		"passed failed":                 diff.Regressed,
		"passed broken":                 diff.Malfunctioned,
		"failed broken":                 diff.Malfunctioned,
		"broken failed":                 diff.Regressed,
		"broken passed":                 diff.Fixed,
		"passed skipped":                "",
		"failed unknown":                "",
		"skipped passed":                diff.Fixed,
		"skipped failed":                diff.Regressed,
		"failed skipped unknown failed": "",
		"passed absent failed":          diff.Regressed,
	} {
		var runs []*testdelta.Run
		for _, status := range slices.Backward(strings.Fields(statuses)) {
			run := testgen.Run("other passed")
			if status != "absent" {
				run = testgen.Run("pay " + status)
			}
			runs = append(runs, run)
		}
		if got := diff.Compare(runs[0], testdelta.PastOf(runs[1:]...)).Changes[0].Transition; got != want {
			t.Errorf("%s: got %q, want %q", statuses, got, want)
		}
	}
}

func TestNamesakes(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"passed,passed", "failed,passed", "regressed,"},
		{"failed,passed", "failed,failed", "regressed,"},
		{"failed,passed", "passed,failed", ","},
		{"failed: a,passed", "passed,failed: b", "fixed,regressed"},
		{"failed: a,failed: b", "failed: c,failed: a", ","},
		{"failed: a,failed: b", "failed: b", ""},
		{"broken: a,failed: b", "failed: b", ""},
		{"failed: a,skipped", "passed,failed: b", "fixed,regressed"},
		{"failed: a,failed: b", "passed,failed: b", "fixed,"},
		{"failed: port 1,passed", "failed: port 2,passed", ","},
	} {
		run := func(list string) *testdelta.Run {
			return testgen.Run(strings.Split("pay "+strings.ReplaceAll(list, ",", ",pay "), ",")...)
		}
		var got []string
		for _, change := range diff.Compare(run(c.after), testdelta.PastOf(run(c.before))).Changes {
			got = append(got, string(change.Transition))
		}
		if strings.Join(got, ",") != c.want {
			t.Errorf("%s then %s: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestNamesakesOfOneMessageArePairedByPlace(t *testing.T) {
	run := func(lines ...int) *testdelta.Run {
		run := testgen.Run("pay failed: no tax", "pay failed: no tax")
		for i, line := range lines {
			run.Results[i].Fingerprint = &testdelta.Fingerprint{Places: []testdelta.Place{{Line: line}}}
		}
		return run
	}
	for _, lines := range [][]int{{5, 9}, {9, 5}} {
		for _, c := range diff.Compare(run(lines...), testdelta.PastOf(run(lines[1], lines[0]))).Changes {
			if now, was := c.Fingerprint.Places[0].Line, c.Prior.Fingerprint.Places[0].Line; now != was {
				t.Errorf("line %d continues line %d", now, was)
			}
		}
	}
}

func TestTimingBetweenTwoRuns(t *testing.T) {
	for ms, want := range map[time.Duration]diff.Timing{89: diff.Faster, 90: "", 110: "", 111: diff.Slower} {
		before, after := testgen.Run("pay passed"), testgen.Run("pay passed")
		before.Results[0].Duration, after.Results[0].Duration = 100*time.Millisecond, ms*time.Millisecond
		if got := diff.Compare(after, testdelta.PastOf(before)).Changes[0].Timing; got != want {
			t.Errorf("100 ms then %d ms: got %q, want %q", ms, got, want)
		}
	}
}

func TestTwoRunsCompareOnlyLikeResults(t *testing.T) {
	for _, statuses := range [][2]string{{"failed", "passed"}, {"passed", "skipped"}} {
		before, after := testgen.Run("pay "+statuses[0]), testgen.Run("pay "+statuses[1])
		before.Results[0].Duration, after.Results[0].Duration = time.Second, time.Minute
		if got := diff.Compare(after, testdelta.PastOf(before)).Changes[0].Timing; got != "" {
			t.Errorf("%s: got %s", statuses, got)
		}
	}
}

func TestWhatACrashKeepsFromRunning(t *testing.T) {
	const crash = "a! broken: panic"
	for _, c := range []struct {
		earlier            [][]string // newest first
		stopped, unreached int
	}{
		{nil, 0, 0},
		{[][]string{{"b passed", "c failed"}}, 1, 1},
		{[][]string{{crash, "b passed"}, {"b passed", "c passed"}}, 1, 2},
		{[][]string{{crash}, {"b passed", "c passed"}}, 0, 2},
	} {
		run := testgen.Run(crash)
		b := testdelta.NewPastBuilder(run, testdelta.Names{}, testdelta.Needs{})
		for _, results := range c.earlier {
			b.Add(testgen.Run(results...))
		}
		if d := diff.Compare(run, b.Past()); d.Stopped["shop"] != c.stopped || len(d.Unreached) != c.unreached {
			t.Errorf("%q: stopped %v, unreached %v", c.earlier, d.Stopped, d.Unreached)
		}
	}
}

func TestMissingTests(t *testing.T) {
	past := testdelta.PastOf(testgen.Run("pay passed", "ship passed"))
	partial := testgen.Run("pay passed")
	partial.Partial = true
	if d := diff.Compare(partial, past); len(d.Removed) != 0 {
		t.Errorf("a partial run removed %v", d.Removed)
	}
	d := diff.Compare(testgen.Run("build! broken: undefined x"), past)
	if len(d.Removed) != 0 || len(d.Unreached) != 2 || d.Stopped["shop"] != 2 {
		t.Errorf("after a crash: removed %v, unreached %v", d.Removed, d.Unreached)
	}
}

// labels spells out a delta, in no order of the run's.
func labels(d diff.Delta) []string {
	var all []string
	for _, c := range slices.Concat(d.Changes, d.Removed) {
		all = append(all, fmt.Sprint(c.ID, c.Status, c.Message, c.Duration, c.Transition, c.Timing))
	}
	slices.Sort(all)
	return all
}

func TestARunAgainstItselfHasNoChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := testgen.AnyRun().Draw(t, "run")
		d := diff.Compare(run, testdelta.PastOf(run))
		for _, c := range slices.Concat(d.Changes, d.Removed) {
			if c.Transition != "" || c.Timing != "" {
				t.Fatalf("%v is %q %q", c.ID, c.Transition, c.Timing)
			}
		}
	})
}

func TestOrderChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := testgen.AnyRun().Draw(t, "before"), testgen.AnyRun().Draw(t, "after")
		shuffled := func(run *testdelta.Run) *testdelta.Run {
			return &testdelta.Run{Results: rapid.Permutation(run.Results).Draw(t, "order")}
		}
		want := labels(diff.Compare(after, testdelta.PastOf(before)))
		if d := cmp.Diff(want, labels(diff.Compare(shuffled(after), testdelta.PastOf(shuffled(before))))); d != "" {
			t.Fatal(d)
		}
	})
}

func TestSkippedRunsChangeNoLabel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runs := rapid.SliceOfN(testgen.AnyRun(), 2, 5).Draw(t, "runs")
		idle := testgen.AnyRun().Draw(t, "idle")
		for i := range idle.Results {
			idle.Results[i].Status = rapid.SampledFrom([]testdelta.Status{testdelta.Skipped, testdelta.Unknown}).Draw(t, "status")
		}
		padded := slices.Insert(slices.Clone(runs[1:]), rapid.IntRange(0, len(runs)-1).Draw(t, "at"), idle)
		got := diff.Compare(runs[0], testdelta.PastOf(padded...)).Changes
		for i, want := range diff.Compare(runs[0], testdelta.PastOf(runs[1:]...)).Changes {
			if want.History != nil && got[i].Transition != want.Transition {
				t.Fatalf("%v went from %q to %q", want.ID, want.Transition, got[i].Transition)
			}
		}
	})
}

func TestSwappingRunsSwapsLabels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := testgen.DistinctRun().Draw(t, "a"), testgen.DistinctRun().Draw(t, "b")
		pick := func(now, before *testdelta.Run, keep func(diff.Change) bool) map[testdelta.ID]bool {
			d, ids := diff.Compare(now, testdelta.PastOf(before)), map[testdelta.ID]bool{}
			for _, c := range slices.Concat(d.Changes, d.Removed) {
				if keep(c) {
					ids[c.ID] = true
				}
			}
			return ids
		}
		fixed := pick(b, a, func(c diff.Change) bool { return c.Transition == diff.Fixed && c.Baseline != nil })
		broke := pick(a, b, func(c diff.Change) bool {
			return (c.Transition == diff.Regressed || c.Transition == diff.Malfunctioned) && c.Was == testdelta.Passed
		})
		added := pick(b, a, func(c diff.Change) bool { return c.Transition == diff.New })
		removed := pick(a, b, func(c diff.Change) bool { return c.Transition == diff.Removed })
		if d := cmp.Diff(fixed, broke) + cmp.Diff(added, removed); d != "" {
			t.Fatal(d)
		}
	})
}

func TestUnreachedBesidePartialRuns(t *testing.T) {
	partial := func(results ...string) *testdelta.Run {
		run := testgen.Run(results...)
		run.Partial = true
		return run
	}
	const crash = "a! broken: panic"
	full, some := testgen.Run("a failed", "b passed"), partial("a failed")
	if d := diff.Compare(testgen.Run(crash), testdelta.PastOf(some, full)); d.Stopped["shop"] != 1 {
		t.Errorf("a new crash after a partial run: unreached %v", d.Unreached)
	}
	if d := diff.Compare(testgen.Run(crash), testdelta.PastOf(partial(crash), testgen.Run(crash, "b passed"))); len(d.Stopped) != 0 {
		t.Errorf("a standing crash after a partial run: stopped %v", d.Stopped)
	}
	if d := diff.Compare(partial(crash), testdelta.PastOf(testgen.Run("b passed", crash))); len(d.Unreached) != 0 {
		t.Errorf("a standing crash in a partial run: unreached %v", d.Unreached)
	}
}
