package diff_test

import (
	"fmt"
	"slices"
	"sort"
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
		"doubled":                {after(1000, 2000), []string{"0 slower than 1s"}},
		"halved":                 {after(1000, 500), []string{"0 faster than 1s"}},
		"halved after no timing": {after(1000, 0, 500), []string{"0 faster than 1s"}},
		"became instant":         {after(1000, 1), []string{"0 faster than 1s"}},
		"was instant":            {after(1, 1000), []string{"0 slower than 1ms"}},
		"a little longer":        {after(1000, 1300), nil},
		"jitter":                 {after(30, 90), nil},
		"too few timings":        {[]float64{1000, 1000, 1000, 1000, 5000}, nil},
		"enough timings":         {[]float64{1000, 1000, 1000, 1000, 1000, 5000}, []string{"0 slower than 1s"}},
		"untimed runs":           {[]float64{0, 0, 1000, 1000, 1000, 1000, 5000}, nil},
		"within its own noise":   {[]float64{600, 1700, 900, 2100, 500, 1500, 800, 1100, 700, 2000}, nil},
		"still slow":             {after(1000, 3000, 3700), nil},
		"slower again":           {after(1000, 3000, 3000, 3000, 6000), []string{"0 slower than 3s"}},
		"mended":                 {after(1000, 3000, 3000, 3000, 1000), []string{"0 faster than 3s"}},
		"normal after a spike":   {after(1000, 9000, 1000), nil},
		"slower after a spike":   {after(1000, 9000, 1000, 1000, 1000, 1000, 2000), []string{"0 slower than 1s"}},
		"one that often spikes":  {slices.Repeat([]float64{1000, 1000, 1000, 1000, 1000, 2200}, 4), nil},
	} {
		if d := cmp.Diff(c.want, timings(passes(c.ms))); d != "" {
			t.Errorf("%s: %s", name, d)
		}
	}
}

// The limits are those that the present constants give. A change to the arithmetic must be meant to move them.
func TestTheShortestDurationThatIsSlower(t *testing.T) {
	noisy := []float64{900, 1100, 1000, 1250, 800, 1000, 1150, 950}
	for name, c := range map[string]struct {
		own, others []float64 // six other tests take the times in others
		limit       int
	}{
		"steady":                {own: after(1000), limit: 1451},
		"noisy":                 {own: noisy, limit: 1894},
		"with a spike":          {own: slices.Concat(noisy, []float64{6000}, noisy), limit: 1859},
		"with a small spike":    {own: slices.Concat(noisy, []float64{1900}, noisy), limit: 2151},
		"with a medium spike":   {own: slices.Concat(noisy, []float64{2500}, noisy), limit: 1859},
		"with a new level":      {own: slices.Concat(noisy, noisy, []float64{2400, 2000, 2200}), limit: 4187},
		"with three levels":     {own: slices.Concat([]float64{200, 220}, noisy, []float64{1900, 1700, 2100, 1800, 2000}), limit: 3465},
		"with untimed runs":     {own: slices.Concat(noisy, []float64{0, 2500, 0, 1000}), limit: 3001},
		"on a faster machine":   {own: after(1000), others: after(500, 250), limit: 700},
		"after a slow machine":  {own: after(1000, 3000), others: after(500, 1500, 500), limit: 1401},
		"among noisy tests":     {own: after(1000)[:8], others: noisy, limit: 1812},
		"among tests not timed": {own: after(1000, 1000), others: after(500, 0, 500), limit: 1401},
	} {
		got := sort.Search(20_000, func(ms int) bool {
			tests := [][]float64{append(slices.Clone(c.own), float64(ms))}
			for i := 0; i < 6 && c.others != nil; i++ {
				others := c.others
				if len(others) == len(c.own) { // each has its noise at another time
					others = slices.Concat(others[i:], others[:i], []float64{1000})
				}
				tests = append(tests, others)
			}
			runs := passes(tests...)
			return diff.Compare(runs[0], testdelta.PastOf(runs[1:]...)).Changes[0].Timing == diff.Slower
		})
		if got < c.limit-1 || got > c.limit+1 {
			t.Errorf("%s: got %d ms, want %d", name, got, c.limit)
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
