package flaky

import (
	"fmt"
	"math"
	"slices"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/words"
)

const (
	// relandRuns is how long after its revert a change may be expected to land again.
	relandRuns = 40
	// A flake is rare if it happens less than once in this many runs.
	rareFlake = 50
	// A streak is a breakage once fewer than this share of the test's flakes would
	// last as long, and at the latest after longestFlake runs.
	rareStreak   = 0.002
	longestFlake = 10
	// minRepeatChance is the lowest chance assumed of a flake failing again in the next run.
	minRepeatChance = 0.1
)

// Evidence is the default [Detector]. It excuses a failure that has come and gone
// before without the change, with the same kind, place, text and values: it passed
// on a retry or on the same commit, it was gone within two runs, or it hit many
// tests at once. The excuse ends when the failure lasts longer than the test's flakes do.
type Evidence struct{}

// Excuse implements [Detector].
func (Evidence) Excuse(c Case) (why string, ok bool) {
	e := gather(c)
	for _, rule := range []func() string{e.passedUnchanged, e.recurring, e.seenOnce} {
		if why = rule(); why != "" {
			break
		}
	}
	refusal := ""
	if why != "" {
		if unseen := e.print.Unseen(e.flakes); unseen != "" {
			why, refusal = "", "it resembles an earlier flake, but has "+unseen
		}
	}
	if why == "" {
		if why = e.outage(); why == "" {
			return refusal, false
		}
	}
	if limit := e.maxFlakeRuns(); e.streak >= limit {
		return fmt.Sprintf("red %d times in a row, and its flakes are gone within %d", e.streak+1, limit), false
	}
	if e.streak > 0 {
		why += fmt.Sprintf(", and is now red %d times in a row", e.streak+1)
	}
	return why, true
}

// atLeast reports whether something was seen n times, or once more if the flakes are silent.
func (e *evidence) atLeast(n, seen int) bool { return seen > n || seen == n && !e.silent() }

// silent reports whether the flakes have no text and no place, so that they could be any failure.
func (e *evidence) silent() bool {
	return !slices.ContainsFunc(e.flakes, func(f *fingerprint.Print) bool { return !f.Silent() })
}

// passedUnchanged: this failure has gone away with no change to the code.
func (e *evidence) passedUnchanged() string {
	sameRun := 0
	for _, p := range e.retried {
		if p.sameRun {
			sameRun++
		}
	}
	switch {
	case len(e.Result.Retries) > 0 && len(e.retried)*rareFlake < e.runs:
		return "" // it failed its own retries, which outweighs a rare flake
	case e.atLeast(1, sameRun):
		return fmt.Sprintf("failed this way and passed on a retry in %d of %s", sameRun, words.Count(max(e.runs, sameRun), "run"))
	case e.atLeast(1, len(e.retried)):
		return fmt.Sprintf("failed this way %s on a commit where it also passed, as in run %s",
			words.Count(len(e.retried), "time"), e.retried[0].run.ID)
	case e.atLeast(1, len(e.short)) && testdelta.PassedOn(e.Run, e.OwnRuns):
		return "passed on this same commit, and " + e.cameAndWent()
	}
	return ""
}

// recurring: it has come and gone on the base branch, and more than once.
func (e *evidence) recurring() string {
	if !e.atLeast(2, len(e.short)) {
		return ""
	}
	return e.cameAndWent()
}

// seenOnce: it came and went once, and never lasted. A bug and its fix look the same,
// so more is needed. Either it names ports, ids or times, as flakes do. Or it failed for
// one run only, and the test has other flakes. Or it failed for one run, with a known kind
// and place, too long ago for this to be a reverted change that lands again. Retries that all failed count against it.
func (e *evidence) seenOnce() string {
	if len(e.short) != 1 || len(e.long) > 0 || e.silent() || len(e.Result.Retries) > 0 {
		return ""
	}
	once, others := len(e.short[0].samples) == 1, len(e.otherShort)+e.otherPasses
	switch {
	case once && others > 0:
		return e.cameAndWent() + ", and flaked in other ways " + words.Count(others, "time")
	case e.print.HasVolatile(), once && e.short[0].age > relandRuns && e.print.Kind != "" && len(e.print.Places) > 0:
		return e.cameAndWent()
	}
	return ""
}

func (e *evidence) cameAndWent() string {
	failures, longest := 0, 0
	for _, s := range slices.Concat(e.short, e.long) {
		failures, longest = failures+len(s.samples), max(longest, len(s.samples))
	}
	why := fmt.Sprintf("failed this way in %d of %d runs", failures, e.runs)
	switch {
	case e.streak > 0, failures == 1:
		return why
	case longest == 1:
		return why + ", never twice in a row"
	}
	return fmt.Sprintf("%s, at most %d in a row", why, longest)
}

// maxFlakeRuns is the longest streak that passes for a flake. The chance that a flake
// fails again in the next run is estimated from the share of the test's streaks that had a second run.
func (e *evidence) maxFlakeRuns() int {
	streaks, repeated := slices.Concat(e.short, e.long, e.otherShort), 0
	for _, s := range streaks {
		if len(s.samples) > 1 {
			repeated++
		}
	}
	again := max((float64(repeated)+0.5)/float64(len(streaks)+5), minRepeatChance)
	return min(int(math.Ceil(math.Log(rareStreak)/math.Log(again))), longestFlake)
}
