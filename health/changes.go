package health

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/timed"
	"github.com/testdelta/testdelta/internal/words"
)

// Kind is a way in which a test got better or worse.
type Kind string

// The kinds of change, worse ones first. A test that broke is among the standing failures instead.
const (
	SkippedRed Kind = "skipped while red"
	MissingRed Kind = "missing while red" // it was removed, or a crash keeps it from running
	Flakier    Kind = "flakier"
	Slower     Kind = "slower"
	Fixed      Kind = "fixed"
	Steadier   Kind = "steadier"
	Faster     Kind = "faster"
)

var kinds = []Kind{SkippedRed, MissingRed, Flakier, Slower, Fixed, Steadier, Faster}

// Better reports whether the change is for the better.
func (k Kind) Better() bool { return slices.Index(kinds, k) >= slices.Index(kinds, Fixed) }

// Change is a test that got better or worse.
type Change struct {
	Test
	Kind Kind
	// Detail has the figures behind it, in one line.
	Detail string

	size float64 // orders the changes of one kind
}

func (st *study) changes() (changes []Change) {
	add := func(t *testdelta.Timeline, ownerless bool, c Change) {
		if c.Kind == "" {
			return
		}
		if test, shown := st.test(t, ownerless); shown {
			c.Test = test
			changes = append(changes, c)
		}
	}
	for _, f := range st.failed {
		if !f.bySubtests {
			add(f.Timeline, f.ownerless, f.redChange)
			add(f.Timeline, f.ownerless, f.flakeChange)
		}
	}
	for _, t := range st.Timed {
		add(t, false, st.timeChange(t))
	}
	slices.SortFunc(changes, func(a, b Change) int {
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), cmp.Compare(b.size, a.size), compareIDs(a.ID, b.ID))
	})
	return changes
}

// redChange finds a lasting failure that ended in the last week, by a fix or otherwise.
func (st *study) redChange(f *failedTest) Change {
	change := func(kind Kind, reds int, until string) Change {
		return Change{Kind: kind, Detail: "was red in " + words.Count(reds, "run") + until, size: float64(reds)}
	}
	if reds := redStreak(f.base); reds > 0 {
		switch last := f.base[0].Run; {
		case last.Back > st.weekAgo:
		case f.skipped:
			return change(SkippedRed, reds, ", up to run "+last.ID)
		case f.gone:
			return change(MissingRed, reds, ", up to run "+last.ID)
		}
		return Change{}
	}
	for i := 1; i < len(f.base) && f.base[i-1].Run.Back < st.weekAgo && !f.gone; i++ {
		if s := &f.base[i]; s.Status.Red() && !f.base[i-1].Status.Red() && !f.flakedIn(s.Run) && !judgedFlaky(finalFailure(s)) {
			return change(Fixed, redStreak(f.base[i:]), ", and passed again in run "+f.base[i-1].Run.ID)
		}
	}
	return Change{}
}

func (f *failedTest) flakedIn(run *testdelta.PastRun) bool {
	_, found := slices.BinarySearchFunc(f.tally.In, run.Back, func(s testdelta.Sample, back int) int { return cmp.Compare(s.Run.Back, back) })
	return found
}

// flakeChange compares a test's flake rate in the last week with that before.
func (st *study) flakeChange(f *failedTest) Change {
	if f.tally.Flakes == 0 || f.gone || st.weekAgo == never {
		return Change{}
	}
	var flakes, runs int
	for _, s := range f.tally.In {
		if s.Run.Back < st.weekAgo {
			flakes++
		}
	}
	for i := 0; i < len(f.Samples) && f.Samples[i].Run.Back < st.weekAgo; i++ {
		if s := &f.Samples[i]; s.Status.Significant() && !s.Cached {
			runs++
		}
	}
	oldFlakes, oldRuns := f.tally.Flakes-flakes, f.tally.Runs-runs
	// This is a G-test. One rate gives so large a figure once in a thousand times.
	const unlikely = 10.83
	g := 2 * (likelihood(flakes, runs) + likelihood(oldFlakes, oldRuns) - likelihood(f.tally.Flakes, f.tally.Runs))
	if g < unlikely {
		return Change{}
	}
	c := Change{Kind: Steadier, size: g, Detail: fmt.Sprintf("flaked in %d of %s, and in %d of %d before", flakes, words.Count(runs, "run"), oldFlakes, oldRuns)}
	if flakes*oldRuns > oldFlakes*runs {
		c.Kind = Flakier
	}
	return c
}

// likelihood is the logarithm of the chance of some flakes in some runs, at the rate that fits them best.
func likelihood(flakes, runs int) (sum float64) {
	for _, n := range []int{flakes, runs - flakes} {
		if n > 0 && runs > 0 {
			sum += float64(n) * math.Log(float64(n)/float64(runs))
		}
	}
	return sum
}

// timeChange compares a test's latest passes with those of a week ago. They must not overlap, and differ by half.
func (st *study) timeChange(t *testdelta.Timeline) Change {
	const enough = 3
	if len(t.Samples) < 2*enough || t.Samples[len(t.Samples)-1].Run.Back < st.weekAgo {
		return Change{}
	}
	now, then := passTimes(t, 0, st.weekAgo), passTimes(t, st.weekAgo, never)
	if len(now) < enough || len(then) < enough {
		return Change{}
	}
	kind, short, long := Slower, then, now
	if median(now) < median(then) {
		kind, short, long = Faster, now, then
	}
	gap := median(long) - median(short)
	if long[0] <= short[len(short)-1] || gap < max(timed.Floor, median(short)/2) {
		return Change{}
	}
	round := func(d []time.Duration) time.Duration { return median(d).Round(time.Millisecond) }
	return Change{Kind: kind, size: gap.Seconds(), Detail: fmt.Sprintf("%s → %s", round(then), round(now))}
}
