package flaky_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/testgen"
)

const slowPod = "the deployment did not become ready in time because the pod named %s was still pulling"

// result is what a letter of a story stands for. A capital is that failure and
// then a pass on retry.
func result(letter rune, run int) testdelta.Result {
	r := testdelta.Result{ID: testdelta.ID{Suite: "shop", Name: "pay"}, Status: testdelta.Failed}
	r.Message = map[rune]string{
		'n': fmt.Sprintf("dial tcp :%d: refused", 40000+run), 'b': "got 3, want 4", 'w': "got 7, want 4", 't': "timed out",
		'x': fmt.Sprintf(slowPod, "cart"), 'y': fmt.Sprintf(slowPod, "till"), 'z': fmt.Sprintf(slowPod, "mail"),
	}[unicode.ToLower(letter)]
	switch {
	case letter == '.' || letter == 'c':
		r.Status, r.Cached = testdelta.Passed, letter == 'c'
	case letter == '-':
		r.Status = testdelta.Skipped
	case unicode.IsUpper(letter):
		r.Status, r.Message, r.Retries = testdelta.Passed, "", []testdelta.Attempt{{Status: r.Status, Message: r.Message}}
	}
	return r
}

// ci gates and records runs, as a CI system would.
type ci struct {
	rapid.TB
	gate.Gate
	history *history.History
	runs    int
}

func newCI(t rapid.TB) *ci { return &ci{TB: t, history: history.New(&history.Memory{})} }

func (c *ci) gate(run *testdelta.Run) *gate.Test {
	c.runs++
	past, err := c.history.Before(context.Background(), run)
	if err != nil {
		c.Fatal(err)
	}
	o, err := c.Check(run, past)
	if err != nil {
		c.Fatal(err)
	}
	o.KeepVerdicts()
	if _, err := c.history.Record(context.Background(), run); err != nil {
		c.Fatal(err)
	}
	return o.Tests[0]
}

// tell runs a story, and returns a letter for each verdict: f for flaky, i for
// inherited, ! for one that blocks, and the story's own where there is none.
func (c *ci) tell(story string, info testdelta.Info) string {
	var verdicts []rune
	for _, letter := range story {
		switch t := c.gate(&testdelta.Run{Info: info, Results: []testdelta.Result{result(letter, c.runs)}}); {
		case t.Blocking:
			letter = '!'
		case t.Verdict != "":
			letter = rune(t.Verdict[0])
		}
		verdicts = append(verdicts, letter)
	}
	return string(verdicts)
}

func TestStories(t *testing.T) {
	for _, c := range []struct{ about, story, want string }{
		{"a flake is learned", ".n..n..n", ".!..f..f"},
		{"a break that is landed again is no flake", ".b..b", ".!..!"},
		{"a flaky test that fails anew", ".n..n..b", ".!..f..!"},
		{"a flake in the baseline hides nothing", ".n..n..nbb", ".!..f..f!i"},
		{"a flake that stays is reported once", ".n.n.n.nnnnnn", ".!.f.f.fff!ii"},
		{"skips do not hide a streak", ".n.n.n.n-n-n-n-n", ".!.f.f.f-f-f-!-i"},
		{"old breakages are no flakes", ".bbb..bbbb..b", ".!ii..!iii..!"},
		{"a pass on retry is evidence", ".T.t.b", ".T.f.!"},
		{"a cached pass was a revert", ".nc.nc.n", ".!c.!c.!"},
		{"no message needs more evidence", ".e.e.e.e", ".!.!.!.f"},
		{"one other word makes another failure", ".x.y.x.z.b", ".!.!.f.!.!"},
		{"two wordings once each are not enough", ".x.y.z", ".!.!.!"},
		{"a wrong number is no detail", ".b..w", ".!..!"},
		{"only the baseline's failure is inherited", ".n.n.bnb", ".!.f.!f!"},
	} {
		if got := newCI(t).tell(c.story, testdelta.Info{}); got != c.want {
			t.Errorf("%s: %s gave %s, want %s", c.about, c.story, got, c.want)
		}
	}
}

func TestABranchesRunsCountTowardTheStreakButAreNoEvidence(t *testing.T) {
	topic := testdelta.Info{Branch: "topic", Base: "main", Branched: true}
	for _, c := range []struct{ base, branch, want string }{
		{".n.n.n.", "nnnnn", "fff!!"},
		{".n.n.nnn", "nn", "ii"},
		{"....", "n.n.n.n", "!.!.!.!"},
	} {
		ci := newCI(t)
		ci.tell(c.base, testdelta.Info{Base: "main"})
		if got := ci.tell(c.branch, topic); got != c.want {
			t.Errorf("%s after %s gave %s, want %s", c.branch, c.base, got, c.want)
		}
	}
}

func TestOneCommit(t *testing.T) {
	for story, want := range map[string]string{"bbb": "!!!", "b.b": "!.!", ".b": ".!"} {
		ci := newCI(t)
		ci.tell(".", testdelta.Info{Commit: "one"})
		if got := ci.tell(story, testdelta.Info{Commit: "two", Parents: []string{"one"}}); got != want {
			t.Errorf("%s gave %s, want %s", story, got, want)
		}
	}
}

func TestAttemptsCountTowardTheStreak(t *testing.T) {
	ci, got := newCI(t), ""
	ci.tell(".n.n.n.", testdelta.Info{})
	for attempt := range 4 {
		got += ci.tell("n", testdelta.Info{ID: "r", Attempt: attempt + 1})
	}
	if got != "fff!" {
		t.Errorf("got %s", got)
	}
}

func TestAttemptsAreEvidenceLater(t *testing.T) {
	ci := newCI(t)
	ci.tell("..", testdelta.Info{})
	got := ci.tell("T", testdelta.Info{ID: "r"}) + ci.tell("t", testdelta.Info{ID: "r", Attempt: 2}) + ci.tell("tttt", testdelta.Info{})
	got += ci.tell("b", testdelta.Info{ID: "s"}) + ci.tell(".", testdelta.Info{ID: "s", Attempt: 2}) + ci.tell(".b", testdelta.Info{})
	if want := "T!iiii!..f"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFailureOnACommitThatPassedHidesNoOther(t *testing.T) {
	ci := newCI(t)
	got := ci.tell(".t", testdelta.Info{Commit: "one"}) + ci.tell("b", testdelta.Info{Commit: "two", Parents: []string{"one"}})
	if got != ".!!" {
		t.Errorf("got %s", got)
	}
}

func TestOutages(t *testing.T) {
	ci := newCI(t)
	strike := func(first, n int, message string) gate.Verdict {
		var results []string
		for i := range 40 {
			outcome := "passed"
			if i < n {
				outcome = "broken: " + message
			}
			results = append(results, fmt.Sprintf("t%d %s", (first+i)%40, outcome))
		}
		return ci.gate(testgen.Run(results...)).Verdict
	}
	got := []gate.Verdict{
		strike(0, 0, ""), strike(0, 6, "registry down for 3s"), strike(0, 0, ""),
		strike(10, 5, "registry down for 9s"), strike(0, 0, ""),
		strike(20, 1, "registry down for 1s"), strike(0, 0, ""), strike(30, 9, "no such table"),
	}
	if d := cmp.Diff([]gate.Verdict{"", gate.Introduced, "", gate.Flaky, "", gate.Introduced, "", gate.Introduced}, got); d != "" {
		t.Error(d)
	}
}

func TestPeers(t *testing.T) {
	for _, c := range []struct {
		detector    flaky.Detector
		story, want string
	}{
		{flaky.Flips{}, ".n.b", ".!.f"},
		{flaky.Flips{Window: 4}, ".n...b", ".!...!"},
		{flaky.Flips{}, "n.b", "!.!"},
		{flaky.Flips{Window: 4}, ".n..b", ".!..!"},
		{flaky.Allure{}, ".n.b.....b", ".!.f.....!"},
		{flaky.None{}, ".n.n.n", ".!.!.!"},
	} {
		ci := newCI(t)
		ci.Detector = c.detector
		if got := ci.tell(c.story, testdelta.Info{}); got != c.want {
			t.Errorf("%T: %s gave %s, want %s", c.detector, c.story, got, c.want)
		}
	}
}

func TestTheReasonHasCounts(t *testing.T) {
	ci := newCI(t)
	ci.tell(".n..n..n..", testdelta.Info{})
	const want = "failed this way in 3 of 10 runs, never twice in a row"
	if got := ci.gate(&testdelta.Run{Results: []testdelta.Result{result('n', 99)}}).Reason; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRank(t *testing.T) {
	var tallies []flaky.Tally
	for _, story := range []string{"..b..", ".bbb.bbb.", ".N", ".n.n.t.n.n.nn.n.", "....n.........n....."} {
		var runs []*testdelta.Run
		for i, letter := range story {
			runs = slices.Insert(runs, 0, &testdelta.Run{Results: []testdelta.Result{result(letter, i)}})
		}
		tallies = append(tallies, flaky.Count(testdelta.ID{Name: story}, "", testdelta.PastOf(runs...).Of(runs[0].Results[0].ID).Samples))
	}
	var got []string
	for _, t := range flaky.Rank(tallies) {
		got = append(got, fmt.Sprintf("%d/%d %.2f-%.2f %d %s", t.Flakes, t.Runs, t.Low, t.High, t.LastSeen.Back, t.Message))
	}
	want := []string{
		"8/16 0.28-0.72 2 dial tcp :40014: refused", "1/2 0.09-0.91 1 dial tcp :40001: refused", "2/20 0.03-0.30 6 dial tcp :40014: refused",
	}
	if d := cmp.Diff(want, got); d != "" {
		t.Error(d)
	}
}

func TestOnlyRealRunsOfCleanCodeAreCounted(t *testing.T) {
	all := samples(".N-c..")
	all[0].Run.Dirty = true
	if got := flaky.Count(testdelta.ID{}, "", all); got.Flakes != 1 || got.Runs != 3 {
		t.Errorf("%d flakes in %d runs", got.Flakes, got.Runs)
	}
	if got := flaky.Count(testdelta.ID{}, "", nil); got.Rate != 0 {
		t.Errorf("with no runs, the rate is %g", got.Rate)
	}
}

var (
	stories  = rapid.StringOfN(rapid.SampledFrom([]rune("....nnbteNTc-xyz")), 1, 30, -1)
	failures = rapid.SampledFrom([]string{"n", "b", "t", "e", "z"})
)

func TestATestThatOnlyPassedIsNeverExcused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		story := rapid.StringMatching(`\.[.c-]{0,30}`).Draw(t, "story") + failures.Draw(t, "failure")
		if got := newCI(t).tell(story, testdelta.Info{}); !strings.HasSuffix(got, "!") {
			t.Fatalf("%s gave %s", story, got)
		}
	})
}

func TestAVerdictDependsOnNoLaterRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ci := newCI(t)
		ci.tell(stories.Draw(t, "before"), testdelta.Info{})
		failure := failures.Draw(t, "failure")
		run := &testdelta.Run{Results: []testdelta.Result{result(rune(failure[0]), ci.runs)}}
		then := ci.gate(run)
		ci.tell(stories.Draw(t, "after"), testdelta.Info{})
		if now := ci.gate(run); now.Verdict != then.Verdict || now.Reason != then.Reason {
			t.Fatalf("%s (%s) became %s (%s)", then.Verdict, then.Reason, now.Verdict, now.Reason)
		}
	})
}

func TestALastingFailureBlocksOnceAndIsNeverExcusedAfter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ci := newCI(t)
		ci.tell(stories.Draw(t, "before")+".", testdelta.Info{})
		got := ci.tell(strings.Repeat(failures.Draw(t, "failure"), 13), testdelta.Info{})
		if strings.Trim(strings.TrimLeft(got, "f"), "i") != "!" {
			t.Fatalf("got %s", got)
		}
	})
}

func TestAMergedBranchsEditsAreNoEvidence(t *testing.T) {
	for _, branched := range []bool{false, true} {
		var runs []*testdelta.Run
		for i, letter := range ".b.b.b" {
			run := &testdelta.Run{Results: []testdelta.Result{result(letter, i)}}
			run.Branched = branched && i > 0
			runs = append(runs, run)
		}
		o, err := gate.Gate{}.Check(runs[5], testdelta.PastOf(runs[:5]...))
		if err != nil || o.Passed() == branched {
			t.Errorf("branched %t: passed %t, error %v", branched, o.Passed(), err)
		}
	}
}
