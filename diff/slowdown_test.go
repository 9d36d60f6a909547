package diff_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
)

// passes makes runs, newest first, from each test's milliseconds, oldest first.
func passes(tests ...[]float64) []*testdelta.Run {
	runs := make([]*testdelta.Run, len(tests[0]))
	for i := range runs {
		runs[i] = &testdelta.Run{}
		for n, ms := range tests {
			runs[i].Results = append(runs[i].Results, testdelta.Result{
				ID:       testdelta.ID{Name: fmt.Sprint(n)},
				Status:   testdelta.Passed,
				Duration: time.Duration(ms[len(runs)-1-i] * float64(time.Millisecond)),
			})
		}
	}
	return runs
}

// timings describes the newest run's changes of duration.
func timings(runs []*testdelta.Run) []string {
	var lines []string
	for _, c := range diff.Compare(runs[0], testdelta.PastOf(runs[1:]...)).Changes {
		if c.Timing != "" || c.Percent() != 0 {
			lines = append(lines, fmt.Sprint(c.Name, " ", c.Timing, " than ", c.Usual.Round(time.Millisecond)))
		}
	}
	return lines
}

// after returns twelve runs around a level, and then some more.
func after(ms float64, more ...float64) []float64 {
	return append(slices.Repeat([]float64{ms * 0.98, ms, ms * 1.02}, 4), more...)
}

func TestTimingAgainstAHistory(t *testing.T) {
	for name, c := range map[string]struct {
		ms   []float64
		want []string
	}{
		"doubled":               {after(1000, 2000), []string{"0 slower than 1s"}},
		"halved":                {after(1000, 500), []string{"0 faster than 1s"}},
		"became instant":        {after(1000, 1), []string{"0 faster than 1s"}},
		"was instant":           {after(1, 1000), []string{"0 slower than 1ms"}},
		"a little longer":       {after(1000, 1300), nil},
		"jitter":                {after(30, 90), nil},
		"too few timings":       {[]float64{1000, 1000, 1000, 1000, 5000}, nil},
		"enough timings":        {[]float64{1000, 1000, 1000, 1000, 1000, 5000}, []string{"0 slower than 1s"}},
		"untimed runs":          {[]float64{0, 0, 1000, 1000, 1000, 1000, 5000}, nil},
		"within its own noise":  {[]float64{600, 1700, 900, 2100, 500, 1500, 800, 1100, 700, 2000}, nil},
		"still slow":            {after(1000, 3000, 3700), nil},
		"slower again":          {after(1000, 3000, 3000, 3000, 6000), []string{"0 slower than 3s"}},
		"mended":                {after(1000, 3000, 3000, 3000, 1000), []string{"0 faster than 3s"}},
		"normal after a spike":  {after(1000, 9000, 1000), nil},
		"slower after a spike":  {after(1000, 9000, 1000, 1000, 1000, 1000, 2000), []string{"0 slower than 1s"}},
		"one that often spikes": {slices.Repeat([]float64{1000, 1000, 1000, 1000, 1000, 2200}, 4), nil},
	} {
		if d := cmp.Diff(c.want, timings(passes(c.ms))); d != "" {
			t.Errorf("%s: %s", name, d)
		}
	}
}

func TestOnlyARealPassIsTimed(t *testing.T) {
	for _, change := range []func(*testdelta.Result){
		func(r *testdelta.Result) { r.Cached = true },
		func(r *testdelta.Result) { r.Status = testdelta.Failed },
		func(r *testdelta.Result) { r.Duration = 0 },
	} {
		runs := passes(after(1000, 5000))
		change(&runs[0].Results[0])
		if got := timings(runs); got != nil {
			t.Errorf("%+v: got %q", runs[0].Results[0], got)
		}
	}
}

func TestUsualIsOnThePresentMachine(t *testing.T) {
	tests := append([][]float64{after(1000, 6000)}, slices.Repeat([][]float64{after(500, 1000)}, 6)...)
	if d := cmp.Diff([]string{"0 slower than 2s"}, timings(passes(tests...))); d != "" {
		t.Error(d)
	}
}

func TestShortTestsThatSlowTogetherAreNotASlowMachine(t *testing.T) {
	if got := timings(passes(slices.Repeat([][]float64{after(2, 500)}, 8)...)); len(got) != 8 {
		t.Errorf("got %q, want all 8", got)
	}
}

func TestASlowerMachineChangesNoTiming(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		machines := rapid.SliceOfN(rapid.Float64Range(1, 10), 6, 30).Draw(t, "machines")
		var tests [][]float64
		for _, ms := range rapid.SliceOfN(rapid.Float64Range(100, 60_000), 5, 300).Draw(t, "tests") {
			times := slices.Clone(machines)
			for i := range times {
				times[i] *= ms
			}
			tests = append(tests, times)
		}
		if got := timings(passes(tests...)); got != nil {
			t.Fatal(got)
		}
	})
}
