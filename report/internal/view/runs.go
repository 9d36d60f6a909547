package view

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/words"
)

// RunName names a run, as in "run 34 at 9f2c1ab0 on 2026-03-01", with as much of that as is known.
func RunName(run *testdelta.Info) string {
	if run.ID == "" {
		return CommitAndDate(run)
	}
	return Join(" ", "run "+run.ID, CommitAndDate(run))
}

// CommitAndDate is [RunName] without the id.
func CommitAndDate(run *testdelta.Info) string {
	var commit, date string
	if run.Commit != "" {
		commit = "at " + words.Commit(run.Commit)
	}
	if date = Date(run.When()); date != "" {
		date = "on " + date
	}
	return Join(" ", commit, date)
}

// Date returns the day in UTC, or "" for the zero time.
func Date(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.DateOnly)
}

// MaxRecentResults is how many results a strip shows.
const MaxRecentResults = 30

// RecentResults is the [Strip] of a test's history and its present result. It is empty without a history.
func RecentResults(t *gate.Test) string {
	if t.History == nil || len(t.History.Samples) < 2 {
		return ""
	}
	var now testdelta.Sample
	now.Add(t.Result)
	return Strip(t.History.Samples[:min(len(t.History.Samples), MaxRecentResults-1)]) + mark(now.Status, Retried(&now))
}

// Strip draws the latest of some samples, which are given newest first. It puts the oldest first:
// · passed, ✗ red, ~ passed on a retry, and - skipped.
func Strip(samples []testdelta.Sample) string {
	var b strings.Builder
	for i := min(len(samples), MaxRecentResults) - 1; i >= 0; i-- {
		b.WriteString(mark(samples[i].Status, Retried(&samples[i])))
	}
	return b.String()
}

func mark(status testdelta.Status, retried bool) string {
	switch {
	case status.Red():
		return "✗"
	case status != testdelta.Passed:
		return "-"
	case retried:
		return "~"
	}
	return "·"
}

// Retried reports whether a test passed only on a retry.
func Retried(s *testdelta.Sample) bool { return s.Status == testdelta.Passed && len(s.Failures) > 0 }

// SampleStatus returns a sample's status, which is "passed on a retry" for one that did.
func SampleStatus(s *testdelta.Sample) string {
	if Retried(s) {
		return "passed on a retry"
	}
	return s.Status.String()
}

// FlakeCount says how often a test flaked, as in "flaked in 5 of 40 runs (12.5%)".
func FlakeCount(t *flaky.Tally) string {
	return fmt.Sprintf("flaked in %d of %s (%.1f%%)", t.Flakes, words.Count(t.Runs, "run"), 100*t.Rate)
}

// FlakyOrder explains the order of [flaky.Rank].
const FlakyOrder = "Ranked by the least that each flake rate can be, with 95% confidence: 30 flakes in 100 runs come before 1 in 2."

// Health says whether a test is flaky, and where it last broke for longer than a flake lasts.
func Health(t *testdelta.Timeline) string {
	tally := flaky.Count(t.ID, t.Env, t.Samples)
	if tally.Flakes == 0 {
		return LastBreak(t)
	}
	text, retries := "Flaky: it "+FlakeCount(&tally), 0
	for i := range t.Samples {
		if Retried(&t.Samples[i]) {
			retries++
		}
	}
	if retries > 0 {
		text += fmt.Sprintf(", and passed on a retry in %d", retries)
	}
	const longestFlake = 2
	switch _, bad := t.Break(); {
	case bad == nil:
	case lastStreak(t) > longestFlake:
		return text + ". " + LastBreak(t)
	case redNow(t):
		return text + ". It is red now, since run " + bad.ID + "."
	}
	return text + "."
}

// redNow reports whether a test's latest result on the base branch that passed or failed is red.
func redNow(t *testdelta.Timeline) bool {
	at := slices.IndexFunc(t.Samples, func(s testdelta.Sample) bool { return s.Run.OnBase() && s.Status.Significant() })
	return at >= 0 && t.Samples[at].Status.Red()
}

// lastStreak returns for how many runs in a row a test was last red on the base branch.
func lastStreak(t *testdelta.Timeline) (reds int) {
	for _, s := range t.Samples {
		if s.Run.OnBase() && s.Status.Red() {
			reds++
		} else if s.Run.OnBase() && s.Status == testdelta.Passed && reds > 0 {
			break
		}
	}
	return reds
}

// LastBreak says between which runs a test last went from passing to red.
func LastBreak(t *testdelta.Timeline) string {
	switch good, bad := t.Break(); {
	case bad == nil:
		return "Never red on the base branch."
	case good == nil:
		return "Red since its first run, " + Join(" ", bad.ID, CommitAndDate(&bad.Info)) + "."
	case good.Commit != "" && good.Commit == bad.Commit:
		return "Last went red with no change, on commit " + words.Commit(bad.Commit) + "."
	case good.Commit != "" && bad.Commit != "":
		return fmt.Sprintf("Last broke in %s..%s, between runs %s and %s.",
			words.Commit(good.Commit), words.Commit(bad.Commit), good.ID, bad.ID)
	default:
		return "Last broke between runs " + good.ID + " and " + bad.ID + "."
	}
}
