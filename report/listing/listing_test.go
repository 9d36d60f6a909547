package listing_test

import (
	"io"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/internal/reporttest"
	"github.com/testdelta/testdelta/report/listing"
)

func TestGolden(t *testing.T) {
	before, after := reporttest.Shop()
	runs := []testdelta.Summary{
		{Info: testdelta.Info{ID: "41", Branch: "main", Recorded: time.Unix(1_800_000_000, 0)}, Counts: before.Counts()},
		{Info: testdelta.Info{ID: "42", Env: "linux", Recorded: time.Unix(1_800_003_600, 0)}, Problem: "shard 2 of 2 is missing"},
	}
	for name, got := range map[string]string{
		"run.txt":      reporttest.Render(t, func(w io.Writer, r *testdelta.Run) error { return listing.Console{}.Run(w, r) }, after),
		"run.json":     reporttest.Render(t, func(w io.Writer, r *testdelta.Run) error { return listing.JSON{}.Run(w, r) }, after),
		"history.txt":  reporttest.Render(t, listing.Console{}.History, runs),
		"history.json": reporttest.Render(t, listing.JSON{}.History, runs),
	} {
		reporttest.MatchGolden(t, name, got)
	}
}

func TestReplayCountsEachBuildOnce(t *testing.T) {
	passing := func(verdicts ...gate.Verdict) *gate.Outcome {
		o := reporttest.Breaking(t, make([]string, len(verdicts))...)
		o.Violations = nil
		for i, v := range verdicts {
			o.Tests[i].Verdict = v
		}
		return o
	}
	var got listing.Replay
	for _, o := range []*gate.Outcome{
		{}, {Violations: []gate.Violation{{Rule: "minTestsCount"}}}, reporttest.Breaking(t, "boom"),
		passing(gate.Flaky, gate.Inherited), passing(gate.Flaky), passing(gate.Quarantined),
	} {
		got.Add(o)
	}
	if diff := cmp.Diff(listing.Replay{Builds: 6, Blocked: 1, Inherited: 1, Excused: 2, BlockedWithoutFailure: 1}, got); diff != "" {
		t.Error(diff)
	}
}
