package history_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/testgen"
)

// sameVerdicts judges runs[0] against the others, newest first, at hand and from a history.
func sameVerdicts(t *rapid.T, runs []*testdelta.Run) {
	h := history.New(&history.Memory{})
	for _, run := range slices.Backward(runs[1:]) {
		if rapid.Bool().Draw(t, "judged") {
			judge(t, h, run)
		}
		keep(t, h, run)
	}
	summary := func(past testdelta.Past) []string {
		o, err := gate.Gate{}.Check(runs[0], past.From(testdelta.Origin{}))
		must(t, err)
		lines := []string{fmt.Sprint("passed: ", o.Passed())}
		for _, c := range slices.Concat(o.Tests, o.Removed, o.Unreached) {
			if c.StandsForSuite() && c.Verdict == gate.Introduced && c.Prior == nil {
				lines = append(lines, c.Name) // PastOf cannot know of a suite's own failure that it never met, so calls it new
			} else if c.Verdict != "" || c.Transition != "" || c.Blocking || c.History == nil {
				// A history has only hashes of some lines, so a reason may quote less.
				reason, _, _ := strings.Cut(c.Reason, ":")
				reason, _, _ = strings.Cut(reason, ", but has")
				lines = append(lines, fmt.Sprintf("%s %s|%s|%s|%s|%t|%t", c.ID, c.Scope, c.Transition, c.Verdict, reason, c.Changed, c.Blocking))
			}
		}
		slices.Sort(lines)
		return lines
	}
	if d := cmp.Diff(summary(testdelta.PastOf(runs[1:]...)), summary(before(t, h, runs[0]))); d != "" {
		for _, run := range runs {
			t.Logf("run, partial %t:", run.Partial)
			for _, r := range run.Results {
				if r.Suite != "bulk" {
					t.Logf("  %s %s: %s %.40q %+v %+v cached %t, %d retries", r.ID, r.Scope, r.Status, r.Message, r.Fingerprint, r.Judgement, r.Cached, len(r.Retries))
				}
			}
		}
		t.Fatal(d)
	}
}

// A history reads only what a verdict needs, so it must give the verdicts of a full past.
func TestBeforeJudgesAsPastOfDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { sameVerdicts(t, rapid.SliceOfN(bulkyRun(), 1, 8).Draw(t, "runs")) })
}

// failures are of every shape that a history stores in its own way.
var failures = []testdelta.Result{
	{Message: "dial tcp 127.0.0.1:40112: connection refused"},
	{Message: "got 3, want 4", File: "cart.go", Line: 7},
	{Message: "got 5, want 4", File: "cart.go", Line: 7, Fingerprint: &testdelta.Fingerprint{}},
	{Message: "expected true", Fingerprint: &testdelta.Fingerprint{Kind: "Assert", Places: []testdelta.Place{{File: "a.java", Line: 3, Text: 9}}}},
	{Message: "expected true", Fingerprint: &testdelta.Fingerprint{Kind: "Assert", Places: []testdelta.Place{{File: "a.java", Line: 4, Text: 8}}}},
	{Message: "cannot export", Fingerprint: &testdelta.Fingerprint{Kind: "IOError", Lines: "Caused by: no font \"serif\""}},
	{Message: "cannot export", Fingerprint: &testdelta.Fingerprint{Kind: "IOError", Lines: "Caused by: no font \"mono\""}},
	{Message: strings.Repeat("the row differs\n", 6) + "total is 3"},
	{Message: strings.Repeat("the row differs\n", 6) + "total is 4\nand no tax"},
	{Message: strings.Repeat("a long line ", 60)},
	{},
}

func TestBeforeJudgesLongHistoriesAsPastOfDoes(t *testing.T) {
	tests := []testdelta.ID{
		{Suite: "cart", Name: "add"}, {Suite: "cart", Name: "pay", Scope: "a/cart.py"}, {Suite: "cart", Name: "pay", Scope: "b/cart.py"},
		{Suite: "till", Name: "open"}, {Suite: "till", Name: "till"},
	}
	rapid.Check(t, func(t *rapid.T) {
		usual := rapid.SliceOfN(rapid.SampledFrom(failures), 2, 2).Draw(t, "failures")
		plans := rapid.SliceOfN(rapid.StringOfN(rapid.SampledFrom([]rune(".....AAB-_~c")), 6, 6, -1), 3, 48).Draw(t, "runs")
		runs := make([]*testdelta.Run, len(plans))
		for i, plan := range plans {
			run := numbered(0, 40) // so that the others are extras, in a list that no other run has
			for j := range run.Results {
				run.Results[j].Suite = "bulk"
			}
			run.Results = append(run.Results, testdelta.Result{ID: testdelta.ID{Suite: "bulk", Name: fmt.Sprint("run", i)}, Status: testdelta.Passed})
			for j, id := range tests {
				r := testdelta.Result{Status: testdelta.Passed, Cached: plan[j] == 'c'}
				switch plan[j] {
				case 'A', 'B':
					r = usual[plan[j]-'A']
					r.Status = testdelta.Failed
				case '~':
					r.Retries = []testdelta.Attempt{{Status: testdelta.Failed, Message: usual[0].Message, Fingerprint: usual[0].Fingerprint}}
				case '-':
					r.Status = testdelta.Skipped
				}
				if r.ID = id; plan[j] != '_' && (id.Name != id.Suite || r.Status.Red()) {
					run.Results = append(run.Results, r)
				}
			}
			run.Partial, runs[i] = plan[5] == '_', run
		}
		sameVerdicts(t, runs)
	})
}

// withExtras returns a run whose results, and a test of that run alone, are not in the roster of the forty others.
func withExtras(n int, results ...string) *testdelta.Run {
	run := numbered(0, 40)
	run.Results = append(run.Results, testgen.Run(append(results, fmt.Sprintf("only%d passed", n))...).Results...)
	return run
}

func TestARedTestMissesNoRunThatHadIt(t *testing.T) {
	h := history.New(&history.Memory{})
	old := numbered(100, 40)
	old.Results = append(old.Results, testgen.Run("pay failed: no tax row").Results...)
	keep(t, h, old)
	keep(t, h, numbered(0, 40))
	for i := range 80 {
		if i == 5 {
			keep(t, h, withExtras(i, "pay passed"))
		} else {
			keep(t, h, withExtras(i))
		}
	}
	if test := judge(t, h, withExtras(80, "pay failed: no tax row")).Tests[40]; test.Verdict != gate.Introduced {
		t.Errorf("a failure that was fixed and came back is %s: %s", test.Verdict, test.Reason)
	}
}

func TestAFlakeCountsAtAnyAge(t *testing.T) {
	h := history.New(&history.Memory{})
	for i := range 400 {
		status := "passed"
		if i == 2 || i == 5 {
			status = "failed: queue is empty"
		}
		for index := 1; index <= 2; index++ { // the test is an extra of the first shard
			run := withExtras(i)
			if index == 1 && i > 0 {
				run = withExtras(i, "pay "+status)
			}
			run.Info = testdelta.Info{ID: fmt.Sprint(i), Shard: testdelta.Shard{Index: index, Total: 2}}
			keep(t, h, run)
		}
	}
	for message, want := range map[string]gate.Verdict{"queue is empty": gate.Flaky, "queue is full": gate.Introduced} {
		if got := verdicts(judge(t, h, withExtras(400, "pay failed: "+message)))["pay"]; got != want {
			t.Errorf("%s: %s, want %s", message, got, want)
		}
	}
}

// counting is a store that counts its reads.
type counting struct {
	history.Store
	reads atomic.Int32
}

func (c *counting) Get(ctx context.Context, name string) ([]byte, error) {
	c.reads.Add(1)
	return c.Store.Get(ctx, name)
}

func TestAGreenRunReadsOnlyRecentRuns(t *testing.T) {
	store := &counting{Store: &history.Memory{}}
	h := history.New(store)
	for i := range 200 {
		keep(t, h, withExtras(i))
	}
	store.reads.Store(0)
	before(t, history.New(store), withExtras(200))
	if n := store.reads.Load(); n > 70 {
		t.Errorf("a green run with a new test read %d files", n)
	}
	past, err := history.New(store).Before(t.Context(), withExtras(7), testdelta.Needs{Samples: 5})
	must(t, err)
	if past.Of(testdelta.ID{Suite: "shop", Name: "only7"}) == nil {
		t.Error("a past that was asked for more samples lacks an old one")
	}
}

func scoped(scopes string, results ...string) *testdelta.Run {
	run := testgen.Run(results...)
	for i, scope := range strings.Fields(scopes) {
		run.Results[i].Scope = scope
	}
	return run
}

func TestATestWithAScopeKeepsThePastThatItHadWithout(t *testing.T) {
	h := history.New(&history.Memory{})
	keep(t, h, testgen.Run("pay failed: no tax row", "off failed: no font"))
	keep(t, h, scoped("a.py a.py", "pay failed: no tax row", "off skipped"))
	keep(t, h, scoped("a.py a.py", "pay failed: no tax row", "off skipped"))
	prune(t, h, 1)
	o := judge(t, h, scoped("a.py a.py b.py", "pay failed: no tax row", "off failed: no font", "tax failed"))
	want := map[string]gate.Verdict{"pay a.py": gate.Inherited, "off a.py": gate.Inherited, "tax b.py": gate.Introduced}
	if d := cmp.Diff(want, verdicts(o)); d != "" || len(o.Removed) > 0 {
		t.Errorf("%d removed: %s", len(o.Removed), d)
	}
}

func TestOneFailureWithoutAScopeIsNotInheritedTwice(t *testing.T) {
	h := history.New(&history.Memory{})
	keep(t, h, testgen.Run("pay failed: no tax row", "pay passed"))
	if o := judge(t, h, scoped("a.py b.py", "pay failed: no tax row", "pay passed")); !o.Passed() {
		t.Errorf("the same failure is %v", verdicts(o))
	}
	if o := judge(t, h, scoped("a.py b.py", "pay failed: no tax row", "pay failed: no tax row")); o.Passed() {
		t.Errorf("one more failure is %v", verdicts(o))
	}
}
