package testdelta_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/testgen"
)

var pay = testdelta.ID{Suite: "shop", Name: "pay"}

func build(run *testdelta.Run, needs testdelta.Needs, earlier ...*testdelta.Run) testdelta.Past {
	b := testdelta.NewPastBuilder(run, testdelta.Names{}, needs)
	for _, run := range earlier {
		b.Add(run)
	}
	return b.Past()
}

func TestHowManySamplesAPastHolds(t *testing.T) {
	statuses := map[rune]string{'.': "passed", 'F': "failed", '-': "skipped", '?': "unknown"}
	passes := strings.Repeat(".", 300)
	for _, c := range []struct {
		now     rune
		earlier string // newest first
		needs   testdelta.Needs
		want    int
	}{
		{'.', passes, testdelta.Needs{}, 1},
		{'.', passes, testdelta.Needs{Samples: 10}, 10},
		{'.', "-?-" + passes, testdelta.Needs{}, 4},
		{'.', strings.Repeat("-", 100) + passes, testdelta.Needs{}, 25},
		{'.', "F" + passes, testdelta.Needs{}, 24},
		{'-', "--" + passes, testdelta.Needs{}, 1},
		{'F', passes, testdelta.Needs{}, 300},
	} {
		var earlier []*testdelta.Run
		for _, letter := range c.earlier {
			earlier = append(earlier, testgen.Run("pay "+statuses[letter]))
		}
		h := build(testgen.Run("pay "+statuses[c.now]), c.needs, earlier...).Of(pay)
		if len(h.Samples) != c.want || h.More != (c.want < len(earlier)) {
			t.Errorf("%c after %.5s with %+v: %d samples, more %t; want %d", c.now, c.earlier, c.needs, len(h.Samples), h.More, c.want)
		}
	}
}

func TestADurationThatWasNotReadIsNotZero(t *testing.T) {
	for _, needs := range []testdelta.Needs{{}, {Durations: true}} {
		b := testdelta.NewPastBuilder(testgen.Run("pay failed"), testdelta.Names{}, needs)
		for back := 1; back <= 25; back++ {
			r := testdelta.Result{ID: pay, Status: testdelta.Passed, Duration: testdelta.NotTimed}
			if b.Begin(&testdelta.PastRun{Back: back}, testdelta.OnBase).Durations {
				r.Duration = time.Second
			}
			b.AddResult(b.Match(nil, &pay)[0], &r)
		}
		past := b.Past()
		for i, s := range past.Of(pay).Samples {
			if d, known := s.Duration(); known != (i < 24 || needs.Durations) || known != (d == time.Second) {
				t.Errorf("%+v: sample %d took %v, known %t", needs, i, d, known)
			}
		}
		if past.Meets(testdelta.Needs{Durations: true}) != needs.Durations {
			t.Errorf("%+v: Meets says otherwise", needs)
		}
	}
}

func TestOtherRunsAreNoBaseline(t *testing.T) {
	b := testdelta.NewPastBuilder(testgen.Run("pay failed"), testdelta.Names{}, testdelta.Needs{})
	for relation, id := range []string{testdelta.OwnRun: "own", testdelta.OtherBranch: "other"} {
		if id != "" {
			b.Begin(&testdelta.PastRun{Info: testdelta.Info{ID: id}}, testdelta.Relation(relation))
			b.AddResult(b.Match(nil, &pay)[0], &testgen.Run("pay failed").Results[0])
		}
	}
	past := b.Past()
	if past.Baseline() != nil || past.Of(pay) != nil || past.OwnRuns(pay)[0].Run.ID != "own" || past.OtherBranches(pay)[0].Run.ID != "other" {
		t.Errorf("got %+v", past)
	}
}

func TestTheZeroPastHoldsNothing(t *testing.T) {
	var past testdelta.Past
	if past.Baseline() != nil || past.Of(pay) != nil || past.OwnRuns(pay) != nil || past.Renamed(pay) ||
		past.Locate(testgen.Run("pay passed").Results)[0] >= 0 || !past.Meets(testdelta.Needs{Runs: 99}) {
		t.Errorf("got %+v", past)
	}
}

// scoped returns a run in which "pay" passes in each scope.
func scoped(scopes ...string) *testdelta.Run {
	run := testgen.Run(slices.Repeat([]string{"pay passed"}, len(scopes))...)
	for i, scope := range scopes {
		run.Results[i].Scope = scope
	}
	return run
}

func TestScopes(t *testing.T) {
	for _, c := range []struct {
		now, earlier []string
		matched      []bool
		missing      int
	}{
		{[]string{"a.js", "b.js"}, []string{"a.js"}, []bool{true, false}, 0},
		{[]string{"a.js", "b.js"}, []string{""}, []bool{true, true}, 0},
		{[]string{""}, []string{"a.js"}, []bool{true}, 0},
		{[]string{"web/a.js"}, []string{"a.js"}, []bool{true}, 0},
		{[]string{"web/a.js", "a.js"}, []string{"a.js"}, []bool{false, true}, 0},
		{[]string{"data.js"}, []string{"a.js"}, []bool{false}, 1},
	} {
		now := scoped(c.now...)
		past := build(now, testdelta.Needs{}, scoped(c.earlier...))
		for i, r := range now.Results {
			if got := past.Of(r.ID) != nil; got != c.matched[i] {
				t.Errorf("%q after %q: %s has a history: %t", c.now, c.earlier, r.Scope, got)
			}
		}
		if got := len(past.Baseline().Results); got != c.missing {
			t.Errorf("%q after %q: %d missing", c.now, c.earlier, got)
		}
	}
}

func TestPastOfFollowsATestToRunsWithoutScopes(t *testing.T) {
	now := scoped("a.js")
	if got := len(testdelta.PastOf(now, scoped(""), scoped("b.js")).Of(now.Results[0].ID).Samples); got != 2 {
		t.Errorf("got %d samples, want 2", got)
	}
}

func TestPastOfFindsEachOfManyTests(t *testing.T) {
	many := make([]string, 1000)
	for i := range many {
		many[i] = fmt.Sprintf("t%d failed: %[1]d", i)
	}
	run := testgen.Run(many...)
	past := testdelta.PastOf(testgen.Run("pay passed"), run) // so that its table must grow
	for _, r := range run.Results {
		if h := past.Of(r.ID); h == nil || h.Samples[0].Message() != r.Message {
			t.Fatalf("%s has the history %+v", r.ID, h)
		}
	}
}

func TestReadingStopsOnceAFailureHasRepeatedEnough(t *testing.T) {
	result := func(message string) *testdelta.Run {
		r := testdelta.Result{ID: testdelta.ID{Name: "pay"}, Status: testdelta.Passed}
		if message != "" {
			r.Status, r.Message = testdelta.Failed, message
		}
		return &testdelta.Run{Results: []testdelta.Result{r}}
	}
	for now, want := range map[string]int{"got 503 from :40000": 217, "got 502 from :40000": 400} {
		b := testdelta.NewPastBuilder(result(now), testdelta.Names{}, testdelta.Needs{})
		for i := range 400 {
			b.Add(result(map[bool]string{true: fmt.Sprint("got 503 from :", 50000+i)}[i%10 == 3]))
		}
		if got := len(b.Past().Of(testdelta.ID{Name: "pay"}).Samples); got != want {
			t.Errorf("%q: read %d samples, want %d", now, got, want)
		}
	}
}
