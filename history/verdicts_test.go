package history_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/jsonl"
	"github.com/testdelta/testdelta/internal/testgen"
)

func prune(t rapid.TB, h *history.History, runs int) {
	t.Helper()
	_, err := h.Prune(context.Background(), history.Keep{Runs: runs})
	must(t, err)
}

// The ways in which a run can enter a history.
const (
	unjudged = iota
	judgedFirst
	judgedLater
	asFormat1
)

// timeline records the runs of one test, a day apart, with the ids r0, r1 and so on.
type timeline struct {
	*history.History
	runs int
}

func newTimeline() *timeline { return &timeline{History: history.New(&history.Memory{})} }

// add records a run for each letter: '.' passes, '-' is skipped, '~' passes on a retry, and
// 'F' and 'G' fail, each in its own way. It returns the last outcome, and whether any blocked.
func (l *timeline) add(t rapid.TB, way int, results string) (last *gate.Outcome, blocked bool) {
	t.Helper()
	for _, letter := range results {
		status := map[rune]string{'.': "passed", '~': "passed", '-': "skipped", 'F': "failed: queue is empty", 'G': "failed: no tax row"}[letter]
		run := testgen.Run("pay "+status, "other passed")
		if letter == '~' {
			run.Results[0].Retries = []testdelta.Attempt{{Status: testdelta.Failed, Message: "queue is empty"}}
		}
		if run.ID = fmt.Sprint("r", l.runs); way == asFormat1 {
			run.Results[0].Fingerprint = &testdelta.Fingerprint{Brief: true}
		}
		if way == judgedFirst {
			last = judge(t, l.History, run)
		}
		run.Recorded = time.Now().AddDate(0, 0, l.runs-100)
		_, err := l.Restore(context.Background(), run)
		if must(t, err); way == judgedLater {
			last = judgeStored(t, l.History, run.ID)
		}
		l.runs, blocked = l.runs+1, blocked || last != nil && !last.Passed()
	}
	return last, blocked
}

func judgeStored(t rapid.TB, h *history.History, id string) *gate.Outcome {
	t.Helper()
	runs, err := h.Load(context.Background(), id)
	must(t, err)
	o := judge(t, h, runs[0])
	must(t, h.RecordVerdicts(context.Background(), runs[0]))
	return o
}

func TestABreakageThatLooksLikeAFlakeBlocksOnceAfterAPrune(t *testing.T) {
	for way := range asFormat1 + 1 {
		for keep := 1; keep <= 5; keep++ {
			l := newTimeline()
			l.add(t, way, "..F..F..FF")
			prune(t, l.History, keep)
			if last, blocked := l.add(t, judgedFirst, "FFFFFFFFFFFF"); !blocked || !last.Passed() {
				t.Errorf("way %d, keeping %d: blocked %t, and in the end %s", way, keep, blocked, last.Tests[0].Reason)
			}
		}
	}
}

func TestAPruneKeepsAFailuresAge(t *testing.T) {
	for way := range asFormat1 + 1 {
		l := newTimeline()
		l.add(t, way, "."+strings.Repeat("F", 30))
		for _, keep := range []int{10, 3, 1} {
			prune(t, l.History, keep)
			judgeStored(t, l.History, fmt.Sprint("r", l.runs-keep)) // which now has no baseline
			o := judge(t, l.History, testgen.Run("pay failed: queue is empty"), gate.MaxFailureAge(90*24*time.Hour))
			if test := o.Tests[0]; o.Passed() || test.Since == nil || test.Since.ID != "r1" {
				t.Errorf("way %d, keeping %d: passed %t, %s", way, keep, o.Passed(), test.Reason)
			}
		}
	}
}

func TestAPruneNeverLetsALastingFailureThrough(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole, pruned := newTimeline(), newTimeline()
		for _, results := range rapid.SliceOfN(rapid.StringOfN(rapid.SampledFrom([]rune("...FFFG-~")), 1, 5, -1), 1, 6).Draw(t, "results") {
			way := rapid.IntRange(unjudged, asFormat1).Draw(t, "way")
			whole.add(t, way, results)
			pruned.add(t, way, results)
		}
		prune(t, pruned.History, rapid.IntRange(1, 4).Draw(t, "keep"))
		want, wouldBlock := whole.add(t, judgedFirst, "FFFFFFFFFFFF")
		got, blocked := pruned.add(t, judgedFirst, "FFFFFFFFFFFF")
		if wouldBlock && !blocked {
			t.Error("the failure never blocked")
		}
		if got, want := got.Tests[0].Since.ID, want.Tests[0].Since.ID; got != want {
			t.Errorf("it began in %s, want %s", got, want)
		}
	})
}

func TestAPruneDoesNotJoinTwoFailuresOfAClass(t *testing.T) {
	h := history.New(&history.Memory{})
	const setUp = "shop broken: cannot start the cluster"
	for i, result := range []string{setUp, "pay passed", setUp, setUp} {
		record(t, h, testdelta.Info{ID: fmt.Sprint("r", i)}, result)
	}
	prune(t, h, 1)
	if test := judge(t, h, testgen.Run(setUp)).Tests[0]; test.Verdict == gate.Inherited && test.Since.ID != "r2" {
		t.Errorf("it began in r2, but: %s", test.Reason)
	}
}

// stored returns the verdict of a run's first failure.
func stored(t *testing.T, h *history.History, id string) string {
	t.Helper()
	runs, err := h.Load(t.Context(), id)
	must(t, err)
	if i := slices.IndexFunc(runs[0].Results, func(r testdelta.Result) bool { return r.Judgement != nil }); i >= 0 {
		return runs[0].Results[i].Judgement.Verdict
	}
	return ""
}

func TestVerdictsTravelAndGoWithTheirRun(t *testing.T) {
	store := &history.Memory{}
	l := &timeline{History: history.New(store)}
	l.add(t, unjudged, "..F..F..F")
	earlier, earlierExport := copyOf(t, store), export(t, l.History)
	judgeStored(t, l.History, "r8")
	l.add(t, judgedFirst, "G")

	merged, again := history.New(earlier), imported(t, earlierExport)
	_, err := merged.Merge(t.Context(), store)
	must(t, err)
	_, err = jsonl.Import(t.Context(), again, strings.NewReader(export(t, l.History)), jsonl.Options{})
	must(t, err)
	for name, h := range map[string]*history.History{
		"copied": history.New(copyOf(t, store)), "imported": imported(t, export(t, l.History)), "merged": merged, "imported again": again,
	} {
		got := []string{stored(t, h, "r5"), stored(t, h, "r8"), stored(t, h, "r9")}
		if d := cmp.Diff([]string{"", "flaky", "introduced"}, got); d != "" {
			t.Errorf("%s: %s", name, d)
		}
	}

	prune(t, l.History, 1)
	_, err = history.Sync(t.Context(), earlier, store)
	must(t, err)
	if names := strings.Join(append(fileNames(t, store), fileNames(t, earlier)...), " "); strings.Contains(names, ".verdicts") {
		t.Errorf("the verdicts of a pruned run are left: %s", names)
	}
}

func TestAStoredVerdictStands(t *testing.T) {
	l := newTimeline()
	l.add(t, judgedLater, "..F..F..F")
	prune(t, l.History, 2)
	if o := judgeStored(t, l.History, "r8"); o.Passed() || stored(t, l.History, "r8") != "flaky" {
		t.Errorf("judged again without its evidence: passed %t, and stored as %s", o.Passed(), stored(t, l.History, "r8"))
	}
}

func TestEachAttemptHasItsOwnVerdicts(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "base"}, "pay passed")
	record(t, h, testdelta.Info{ID: "r"}, "pay failed: no tax row")
	judgeStored(t, h, "r")
	record(t, h, testdelta.Info{ID: "r", Attempt: 2}, "pay failed: no tax row")
	text := export(t, h)
	_, err := jsonl.Import(t.Context(), h, strings.NewReader(text), jsonl.Options{})
	if must(t, err); stored(t, h, "r") != "" || strings.Count(text, `"verdict"`) != 1 {
		t.Errorf("the second attempt has a verdict of the first: %s", text)
	}
}

func TestAMergeKeepsTheVerdictsOfEitherCopyOfARun(t *testing.T) {
	h, other := history.New(&history.Memory{}), &history.Memory{}
	record(t, h, testdelta.Info{ID: "r"}, "pay failed")
	run := testgen.Run("pay failed")
	run.ID = "r"
	judge(t, history.New(other), run)
	keep(t, history.New(other), run)
	_, err := h.Merge(t.Context(), other)
	if must(t, err); stored(t, h, "r") != "unproven" {
		t.Errorf("the verdict is %q", stored(t, h, "r"))
	}
}

func TestOfNamesakesTheOneThatHasNotBlockedDecides(t *testing.T) {
	for _, first := range []bool{false, true} {
		h := history.New(&history.Memory{})
		run := record(t, h, testdelta.Info{ID: "r"}, "pay failed", "pay failed")
		verdict := map[bool]*testdelta.Judgement{true: {Verdict: "flaky"}, false: {Verdict: "introduced", Reported: true}}
		run.Results[0].Judgement, run.Results[1].Judgement = verdict[first], verdict[!first]
		if must(t, h.RecordVerdicts(t.Context(), run)); stored(t, h, "r") != "flaky" {
			t.Errorf("the verdict is %q", stored(t, h, "r"))
		}
	}
}
