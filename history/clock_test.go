package history_test

import (
	"testing"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/testgen"
)

const decade = 10 * 365 * 24 * time.Hour

func restore(t *testing.T, h *history.History, info testdelta.Info, results ...string) {
	t.Helper()
	run := testgen.Run(results...)
	run.Info = info
	_, err := h.Restore(t.Context(), run)
	must(t, err)
}

func wantBaseline(t *testing.T, h *history.History, info testdelta.Info, want string) {
	t.Helper()
	run := testgen.Run("a failed")
	run.Info = info
	if past := before(t, h, run); past.Baseline() == nil || past.Baseline().ID != want {
		t.Errorf("the baseline is %+v, want %s (%s)", past.Baseline(), want, past.Origin().Why)
	}
}

func TestARunFromTheFutureIsTheLatestUntilTheNext(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "r1"}, "a failed")
	restore(t, h, testdelta.Info{ID: "ahead", Recorded: time.Now().Add(decade)}, "a passed")
	wantBaseline(t, h, testdelta.Info{}, "ahead")
	for _, id := range []string{"r2", "r3"} {
		if run := record(t, h, testdelta.Info{ID: id}, "a passed"); time.Until(run.Recorded) > time.Minute {
			t.Errorf("%s was recorded at %v", id, run.Recorded)
		}
		wantBaseline(t, h, testdelta.Info{}, id)
	}
	wantIDs(t, h, "r1 ahead r2 r3")
	wantIDs(t, imported(t, export(t, h)), "r1 ahead r2 r3")
	_, err := h.Prune(t.Context(), history.Keep{Age: time.Nanosecond})
	must(t, err)
	wantIDs(t, h, "r3")
}

// Format 1 put every later run just after one from the future.
func TestRunsFromTheFutureGoByTheirCommits(t *testing.T) {
	h, now := history.New(&history.Memory{}), time.Now()
	for i, id := range []string{"c1", "c2", "c3"} {
		made := now.Add(time.Duration(2*i-10) * time.Hour)
		restore(t, h, testdelta.Info{ID: id, Commit: id, Committed: made, Recorded: now.Add(decade + time.Duration(i)*time.Second)}, "a passed")
	}
	wantBaseline(t, h, testdelta.Info{Commit: "after c2", Committed: now.Add(-7 * time.Hour)}, "c2")
}

func TestACommitFromTheFutureIsNotKeptForTheLatest(t *testing.T) {
	h := history.New(&history.Memory{})
	record(t, h, testdelta.Info{ID: "ahead", Commit: "c1", Committed: time.Now().Add(decade)}, "a failed")
	record(t, h, testdelta.Info{ID: "tip", Commit: "c2", Committed: time.Now()}, "a passed")
	prune(t, h, 1)
	wantIDs(t, h, "tip")
}

func TestASlowClockRecordsAfterTheOthers(t *testing.T) {
	h, truly := history.New(&history.Memory{}), time.Now().Add(48*time.Hour)
	restore(t, h, testdelta.Info{ID: "r1", Commit: "c1", Committed: truly, Recorded: truly}, "a passed")
	if run := record(t, h, testdelta.Info{Commit: "c2", Committed: truly}, "a passed"); run.Recorded.Before(truly) {
		t.Errorf("recorded at %v", run.Recorded)
	}
}

func TestPruneKeepsTheTipWhateverTheCommitsDates(t *testing.T) {
	now := time.Now()
	for name, c := range map[string]struct {
		old, tip time.Duration // how long ago each commit says that it was made
		parent   string
	}{
		"the parent is from the future":     {-decade, 4 * time.Hour, "c1"},
		"an ancestor is from the future":    {-decade, 4 * time.Hour, "not run"},
		"the parent's date has come by now": {time.Minute, 4 * time.Hour, "c1"},
		"the tip is from long ago":          {5 * time.Hour, decade, "c1"},
		"the tip is from the future":        {5 * time.Hour, -decade, "not run"},
	} {
		t.Run(name, func(t *testing.T) {
			h := history.New(&history.Memory{})
			restore(t, h, testdelta.Info{ID: "old", Commit: "c1", Committed: now.Add(-c.old), Recorded: now.Add(-3 * time.Hour)}, "a failed")
			restore(t, h, testdelta.Info{
				ID: "tip", Commit: "c2", Parents: []string{c.parent}, Committed: now.Add(-c.tip), Recorded: now.Add(-2 * time.Hour),
			}, "a passed")
			prune(t, h, 1)
			wantIDs(t, h, "tip")
		})
	}
}
