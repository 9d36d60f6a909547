package history_test

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/diff"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/testgen"
)

func shard(index, attempt int) testdelta.Info {
	return testdelta.Info{ID: "r", Shard: testdelta.Shard{Index: index, Total: 3}, Attempt: attempt}
}

func TestARunIsTheUnionOfItsShards(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "whole"}, "a passed", "b passed")
	record(t, h, shard(1, 1), "a passed")
	record(t, h, shard(3, 1), "b failed")
	_, err := h.Load(t.Context(), "r")
	wantError(t, err, "lacks shard 2 of 3")
	if past := before(t, h, testgen.Run("a passed")); past.Baseline().ID != "r" || past.Full().ID != "whole" {
		t.Errorf("baseline %s, last full run %s", past.Baseline().ID, past.Full().ID)
	}

	record(t, h, shard(2, 1))
	record(t, h, shard(3, 2), "b passed")
	runs, err := h.Load(t.Context(), "r")
	if err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff(testdelta.Counts{Total: 2, Passed: 2}, runs[0].Counts()); d != "" || !runs[0].Whole() {
		t.Errorf("whole %t: %s", runs[0].Whole(), d)
	}
}

func TestAClashInAMergeSpoilsOnlyThatRun(t *testing.T) {
	other, h := &history.Memory{}, history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "sound"}, "a passed")
	record(t, h, testdelta.Info{ID: "r"}, "a failed")
	record(t, history.New(other), testdelta.Info{ID: "r"}, "a passed")
	if _, err := h.Merge(t.Context(), other); err != nil {
		t.Fatal(err)
	}
	_, err := h.Load(t.Context(), "r")
	wantError(t, err, "--env or --shard")
	if past := before(t, h, testgen.Run("a failed")); past.Baseline().ID != "sound" || past.Runs()[0].Back != 1 {
		t.Errorf("the baseline is %s, %d back", past.Baseline().ID, past.Runs()[0].Back)
	}
}

func TestEnvironmentsKeepTheirOwnBaselines(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{Env: "linux"}, "a passed")
	record(t, h, testdelta.Info{Env: "windows"}, "a failed")
	run := testgen.Run("a failed")
	if why := before(t, h, run).Origin().Why; !strings.Contains(why, `"linux", "windows"`) {
		t.Errorf("with no runs: %s", why)
	}
	if run.Env = "linux"; before(t, h, run).Baseline().Counts.Passed != 1 {
		t.Error("linux has another's baseline")
	}
}

func TestNamesApplyToOldRuns(t *testing.T) {
	h := history.New(&history.Memory{})
	old := testgen.Run("pay[seed=17] failed", "checkout failed", "ship passed")
	old.Results[1].Key = "a key that changes with the name"
	keep(t, h, old)
	h.Names = testdelta.Names{
		Masks:   []*regexp.Regexp{regexp.MustCompile(`seed=\d+`)},
		Renames: []testdelta.Rename{{From: testdelta.ID{Name: "checkout"}, To: testdelta.ID{Name: "buy"}}},
	}
	run := testgen.Run("pay[seed=99] failed", "buy failed", "ship passed")
	run.Results[1].Key = "another"
	for _, past := range []testdelta.Past{before(t, h, run), h.Names.PastOf(old)} {
		d := diff.Compare(run, past)
		for _, c := range slices.Concat(d.Changes, d.Removed) {
			if c.Transition != "" {
				t.Errorf("%s is %s", c.ID, c.Transition)
			}
		}
	}
}

func TestSecretsAreNotStored(t *testing.T) {
	t.Setenv("DEPLOY_TOKEN", "s3cr3t-value")
	h := history.New(&history.Memory{})
	run := record(t, h, testdelta.Info{}, "a failed: s3cr3t-value was refused by db://me:hunter2@host")
	if got := before(t, h, testgen.Run("b passed")).Baseline().Results[0].Message; got != "*** was refused by db://me:***@host" {
		t.Errorf("stored %q", got)
	}
	if !strings.Contains(run.Results[0].Message, "s3cr3t") {
		t.Error("the caller's run was changed")
	}
}

// failing is a store whose writes fail once some have been made, as on a disk that fills up.
type failing struct {
	history.Store
	writes int
}

func (f *failing) Put(ctx context.Context, name string, data []byte) error {
	if f.writes--; f.writes < 0 {
		return errors.New("no space left on device")
	}
	return f.Store.Put(ctx, name, data)
}

func TestAFailedWriteLeavesTheHistoryWhole(t *testing.T) {
	for writes := range 2 {
		store := &history.Memory{}
		record(t, history.New(store), testdelta.Info{ID: "kept"}, "a passed")
		_, err := history.New(&failing{store, writes}).Record(t.Context(), numbered(0, 100))
		wantError(t, err, "no space left")
		if d := cmp.Diff([]string{"kept"}, ids(t, history.New(store))); d != "" {
			t.Error(d)
		}
	}
}

func TestTimelineFindsTheBreak(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "good"}, "pay passed", "other passed")
	record(t, h, testdelta.Info{ID: "topic", Branched: true}, "pay failed")
	record(t, h, testdelta.Info{ID: "off"}, "pay skipped")
	record(t, h, testdelta.Info{ID: "bad"}, "pay failed")
	record(t, h, testdelta.Info{ID: "still"}, "pay broken")
	lines, err := h.Timelines(t.Context(), "shop p*")
	if err != nil || len(lines) != 1 {
		t.Fatal(lines, err)
	}
	if good, bad := lines[0].Break(); good.ID != "good" || bad.ID != "bad" || len(lines[0].Samples) != 5 {
		t.Errorf("broke between %s and %s, in %d samples", good.ID, bad.ID, len(lines[0].Samples))
	}
	_, err = h.Timelines(t.Context(), "refund")
	wantError(t, err, `no test named "refund"`)
}

func TestTimelinesFindATestAsPeopleWriteIt(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "1"}, "pay passed", "payLater passed", "ship failed: NullPointerException in the cart")
	for pattern, want := range map[string]string{
		"pay": "pay", "shop.pay": "pay", "shop#pay": "pay", "shop::pay": "pay", "Later": "payLater", "payL": "payLater", "NullPointerException": "ship",
	} {
		if lines, err := h.Timelines(t.Context(), pattern); err != nil || len(lines) != 1 || lines[0].Name != want {
			t.Errorf("%s finds %v, %v; want %s", pattern, lines, err, want)
		}
	}
}
