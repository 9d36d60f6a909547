package flaky_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/internal/testgen"
)

// samples returns a story's samples, newest first. Each run has a commit of its own.
func samples(story string) (all []testdelta.Sample) {
	for i, letter := range slices.Backward([]rune(story)) {
		run := &testdelta.PastRun{Info: testdelta.Info{ID: fmt.Sprint("r", i), Commit: fmt.Sprint("c", i)}}
		all = testdelta.AddSample(all, run, new(result(letter, i)))
	}
	return all
}

// caseOf returns the case of a story's last letter.
func caseOf(story string) flaky.Case {
	last := len(story) - 1
	return flaky.Case{Result: new(result(rune(story[last]), last)), Run: &testdelta.Info{Commit: "now"}, Samples: samples(story[:last])}
}

func TestEvidence(t *testing.T) {
	passes := func(n int) string { return strings.Repeat(".", n) }
	var (
		retried = func(c *flaky.Case) {
			c.Result.Retries = []testdelta.Attempt{{Status: testdelta.Failed, Message: c.Result.Message}}
		}
		dirty     = func(c *flaky.Case) { c.Samples[1].Run.Dirty = true }
		cached    = func(c *flaky.Case) { c.Samples[1].Cached = true }
		oneCommit = func(c *flaky.Case) { c.Samples[0].Run.Commit = c.Samples[1].Run.Commit }
		located   = func(c *flaky.Case) {
			f := &testdelta.Fingerprint{Kind: "AssertionError", Places: []testdelta.Place{{File: "cart.py", Line: 7}}}
			c.Result.Fingerprint, c.Samples[len(c.Samples)-2].Failures[0].Fingerprint = f, f
		}
		rerun = func(passed int) func(*flaky.Case) {
			return func(c *flaky.Case) {
				c.Samples[0].Failures[0].Judgement = &testdelta.Judgement{Here: testdelta.Tries{Failed: 1, Passed: passed}}
			}
		}
		own = func(story string) func(*flaky.Case) {
			return func(c *flaky.Case) {
				c.OwnRuns = samples(story)
				for _, s := range c.OwnRuns {
					s.Run.Commit = c.Run.Commit
				}
			}
		}
		other = func(story string, j *testdelta.Judgement) func(*flaky.Case) {
			return func(c *flaky.Case) {
				c.OtherBranches = samples(story)
				c.OtherBranches[0].Run.Commit = "c0"
				c.OtherBranches[len(story)-1].Failures[0].Judgement = j
			}
		}
		atBase = func(reported bool, failed, passed int) *testdelta.Judgement {
			return &testdelta.Judgement{Reported: reported, AtBase: testdelta.Tries{Failed: failed, Passed: passed}}
		}
	)
	for _, c := range []struct {
		about, story string
		edit         func(*flaky.Case)
		excused      bool
		why          string
	}{
		{"one sighting that names a port", ".n.n", nil, true, "failed this way in 1 of 3 runs"},
		{"and failed its retry", ".n.n", retried, false, ""},
		{"and once lasted three runs", ".nnn.n.n", nil, false, ""},
		{"a retry of another kind beside it", ".n.T.n", nil, true, ""},
		{"a streak of two is short", ".nn.n", nil, true, "2 of 4 runs, at most 2 in a row"},
		{"a streak of three is not", ".nnn.n", nil, false, ""},
		{"a red result with no details is no pass", ".n.n.nnnn", func(c *flaky.Case) { c.Samples[1].Failures = nil }, false, ""},
		{"the history began with it", "n.n", nil, true, ""},
		{"a change that lands again", ".b" + passes(40) + "b", located, false, ""},
		{"one sighting long ago, with a kind and a place", ".b" + passes(41) + "b", located, true, "in 1 of 43 runs"},
		{"the same with neither", ".b" + passes(100) + "b", nil, false, ""},
		{"one sighting, in a test with another flake", ".b.t.b", nil, true, "and flaked in other ways 1 time"},
		{"or another pass on a retry", ".b.T.b", nil, true, "and flaked in other ways 1 time"},
		{"but not another breakage", ".b.ttt.b", nil, false, ""},
		{"nor a retry on another branch", ".b.b", other("T", nil), false, ""},
		{"nor if it lasted two runs", ".bb.t.b", nil, false, ""},
		{"nor if it says nothing", ".e.t.e", nil, false, ""},
		{"two sightings", ".b.b" + passes(500) + "b", nil, true, "never twice in a row"},
		{"a sighting inside another failure's streak", ".ttbtt.b.b", nil, true, "2 of 9 runs"},
		{"a new value", ".b.b.w", nil, false, "but has another value: got 7, want 4"},

		{"a pass on a retry", ".B.b", nil, true, "passed on a retry in 1 of 3 runs"},
		{"in an edited work tree", ".B.b", dirty, false, ""},
		{"that was replayed", ".B.b", cached, false, ""},
		{"with no message", ".E.e", nil, false, ""},
		{"with no message, twice", ".E.E.e", nil, true, ""},
		{"that is common, beside failed retries", "B" + passes(49) + "b", retried, true, ""},
		{"that is rare, beside failed retries", "B" + passes(50) + "b", retried, false, ""},
		{"that is rare", "B" + passes(50) + "b", nil, true, ""},
		{"a pass on the same commit", ".b.b", oneCommit, true, "1 time on a commit where it also passed, as in run r1"},
		{"a cached pass on the same commit", ".bcb", oneCommit, false, ""},
		{"a pass when testdelta ran it again", ".bb", rerun(1), true, "on a retry"},
		{"no pass when testdelta ran it again", ".bb", rerun(0), false, ""},

		{"a pass on this commit alone", "..b", own("."), false, ""},
		{"a retry on this commit alone", "..b", own("B"), false, ""},
		{"a pass on this commit, and one sighting", ".b.b", own("."), true, "passed on this same commit"},
		{"the change's red runs add to the base's", ".n.n.nnn", own("n"), false, "red 4 times in a row"},
		{"unless it passed in between", ".n.n.nnn", own(".n"), true, "now red 2 times in a row"},
		{"a flake that passed on a retry says that it is red again", ".N.Nnn", nil, true, "passed on a retry in 2 of 4 runs, and is now red 2 times in a row"},

		{"another branch's commit that failed and passed", "..b", other("b.", nil), true, "on a commit where it also passed"},
		{"with a third branch's run in between", "..b", other("b..", nil), true, ""},
		{"beside a failure of another kind on the base", ".t.b", other("b.", nil), true, ""},
		{"another branch's fix", "..b", func(c *flaky.Case) { c.OtherBranches = samples("b.b.b.") }, false, ""},
		{"a flake that its branch was shown to have made", "..b", other("b.", atBase(true, 0, 9)), false, ""},
		{"one that the base had too", "..b", other("b.", atBase(true, 1, 9)), true, ""},
		{"one that was not tried at the base", "..b", other("b.", atBase(true, 0, 0)), true, ""},
		{"one that was excused", "..b", other("b.", atBase(false, 0, 9)), true, ""},

		{"flakes that never repeat are gone within three runs", ".n.n.nnnn", nil, false, "gone within 3"},
		{"flakes that often repeat get longer", strings.Repeat(".nn", 5) + ".nnnnnnnnnn", nil, true, ""},
		{"but never over ten", strings.Repeat(".nn", 50) + ".nnnnnnnnnnn", nil, false, "gone within 10"},
		{"the limit follows the share that repeat", ".nn.nn.n.n.n.nnnnnn", nil, false, "gone within 5"},
	} {
		of := caseOf(c.story)
		if c.edit != nil {
			c.edit(&of)
		}
		if why, ok := (flaky.Evidence{}).Excuse(of); ok != c.excused || !strings.Contains(why, c.why) {
			t.Errorf("%s: got %t (%s), want %t (%s)", c.about, ok, why, c.excused, c.why)
		}
	}
}

func TestAStoredFlakeThatSaysNothingIsWeakEvidence(t *testing.T) {
	for story, want := range map[string]bool{".E.e": false, ".E.E.e": true} {
		c := caseOf(story)
		c.Result.Fingerprint = &testdelta.Fingerprint{Kind: "NullPointerException", Places: []testdelta.Place{{File: "Cart.java", Line: 7}}}
		for _, s := range c.Samples {
			for i := range s.Failures {
				s.Failures[i].Fingerprint = &testdelta.Fingerprint{Brief: true}
			}
		}
		if why, ok := (flaky.Evidence{}).Excuse(c); ok != want {
			t.Errorf("%s: got %t (%s)", story, ok, why)
		}
	}
}

func TestWhatCountsAsAnOutage(t *testing.T) {
	outage := func(back, recovered, lasted int) flaky.Spread {
		return flaky.Spread{Back: back, Tests: recovered + lasted, Recovered: recovered, Lasted: lasted}
	}
	for _, c := range []struct {
		about, story string
		now          int
		earlier      []flaky.Spread
		want         bool
	}{
		{"one outage that names a port", ".n", 3, []flaky.Spread{outage(5, 4, 0)}, true},
		{"too few tests now", ".n", 2, []flaky.Spread{outage(5, 4, 0)}, false},
		{"too few tests then", ".n", 3, []flaky.Spread{outage(5, 3, 0)}, false},
		{"one that may have been a bug", ".b", 3, []flaky.Spread{outage(5, 9, 0)}, false},
		{"two small ones", ".b", 3, []flaky.Spread{outage(5, 3, 0), outage(9, 3, 0)}, true},
		{"one, and one that lasted", ".b", 3, []flaky.Spread{outage(5, 9, 0), outage(9, 0, 3)}, false},
		{"it seldom lasts", ".n", 3, []flaky.Spread{outage(5, 6, 2)}, true},
		{"it often lasts", ".n", 3, []flaky.Spread{outage(5, 6, 3)}, false},
		{"it often fails few tests", ".n", 3, []flaky.Spread{outage(5, 5, 0), outage(9, 1, 1)}, false},
		{"the earlier one is this one", ".nn", 3, []flaky.Spread{outage(1, 4, 0)}, false},
		{"the earlier one ended", ".nn", 3, []flaky.Spread{outage(2, 4, 0)}, true},
		{"beside one flake of the test's own", ".t.n", 3, []flaky.Spread{outage(5, 4, 0)}, true},
		{"beside two", ".t.t.n", 3, []flaky.Spread{outage(5, 4, 0)}, true},
		{"the test's own flakes had other values", ".b.b.w", 3, []flaky.Spread{outage(5, 3, 0), outage(9, 3, 0)}, true},
	} {
		of := caseOf(c.story)
		of.Spread = func() []flaky.Spread { return append([]flaky.Spread{{Tests: c.now}}, c.earlier...) }
		if why, ok := (flaky.Evidence{}).Excuse(of); ok != c.want {
			t.Errorf("%s: got %t (%s)", c.about, ok, why)
		}
	}
}

// failing returns runs, newest first, of nine tests. In each run, the first n of them fail.
func failing(message string, n ...int) (runs []*testdelta.Run) {
	for _, red := range slices.Backward(n) {
		var results []string
		for i := range 9 {
			if results = append(results, fmt.Sprintf("t%d passed", i)); i < red {
				results[i] = fmt.Sprintf("t%d failed: %s", i, message)
			}
		}
		runs = append(runs, testgen.Run(results...))
	}
	return runs
}

func TestACaseShowsAllThatItsVerdictRestsOn(t *testing.T) {
	runs := failing("no registry at :5000", 0, 4, 0, 5)
	c := flaky.NewCases(runs[0], testdelta.PastOf(runs[1:]...)).Of(&runs[0].Results[4])
	copied := flaky.Case{Result: c.Result, Run: c.Run, Samples: c.Samples, OwnRuns: c.OwnRuns, OtherBranches: c.OtherBranches, Spread: c.Spread}
	if why, ok := (flaky.Evidence{}).Excuse(copied); !ok || !strings.HasPrefix(why, "an outage") {
		t.Errorf("got %t (%s)", ok, why)
	}
}

func TestSpread(t *testing.T) {
	for _, c := range []struct {
		message       string
		red           []int // oldest first
		now, baseline string
	}{
		{"no registry", []int{0, 4, 1, 0, 3, 3}, "[{0 3 0 0} {1 3 0 0} {3 1 1 0} {4 4 3 1}]", "[{0 3 0 0} {2 1 1 0} {3 4 3 1}]"},
		{"no registry", []int{3, 0, 3}, "[{0 3 0 0} {2 3 3 0}]", ""},
		{"no registry", []int{4, 3}, "[]", ""},
		{"no registry", []int{4, 0, 2, 2}, "[]", "[]"},
		{"expected true", []int{4, 0, 3, 3}, "[]", "[]"},
	} {
		runs := failing(c.message, c.red...)
		past, r := testdelta.PastOf(runs[1:]...), &runs[0].Results[0]
		cases, samples := flaky.NewCases(runs[0], past), past.Of(r.ID).Samples
		if got := fmt.Sprint(cases.Of(r).Spread()); got != c.now {
			t.Errorf("%v: got %s, want %s", c.red, got, c.now)
		}
		if c.baseline != "" {
			if got := fmt.Sprint(cases.Earlier(r.ID, samples, &samples[0].Failures[0]).Spread()); got != c.baseline {
				t.Errorf("%v, in the baseline: got %s, want %s", c.red, got, c.baseline)
			}
		}
	}
}

func TestAnotherFailureIsNoPartOfASpread(t *testing.T) {
	runs := append(failing("no registry", 0, 3), failing("no tax", 4)...)
	if got := flaky.NewCases(runs[0], testdelta.PastOf(runs[1:]...)).Of(&runs[0].Results[0]).Spread(); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func TestAnEarlierCaseHasItsRetries(t *testing.T) {
	run := testgen.Run("pay failed: last")
	run.Results[0].Retries = []testdelta.Attempt{{Status: testdelta.Failed, Message: "first"}}
	past := testdelta.PastOf(run, testgen.Run("pay passed"))
	samples := past.Of(run.Results[0].ID).Samples
	c := flaky.NewCases(run, past).Earlier(run.Results[0].ID, samples, &samples[0].Failures[1])
	if c.Result.Message != "last" || len(c.Result.Retries) != 1 || c.Result.Retries[0].Message != "first" || len(c.Samples) != 1 {
		t.Errorf("got %+v with %d samples", c.Result, len(c.Samples))
	}
}
