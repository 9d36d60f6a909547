package gate

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/wildcard"
)

// QuarantineEntry puts tests in quarantine: their failures are shown, and do not block.
type QuarantineEntry struct {
	// Test is a pattern on a test's suite, a space and its name, in which *
	// stands for any characters and ? for one.
	Test string
	// Exact makes Test one test's suite and name, in which * and ? stand for themselves.
	Exact         bool
	Reason, Owner string
	// Until is the last day, in its own time zone, on which the entry holds. Zero is for ever.
	Until time.Time
}

// Matcher returns a function that reports whether the entry is for the test with a [testdelta.ID.String].
func (e QuarantineEntry) Matcher() func(test string) bool {
	if e.Exact {
		return func(test string) bool { return strings.TrimSpace(test) == strings.TrimSpace(e.Test) }
	}
	return wildcard.Matcher(e.Test)
}

// Expired reports whether the entry's last day is over.
func (e QuarantineEntry) Expired(now time.Time) bool {
	year, month, day := e.Until.Date()
	return !e.Until.IsZero() && !now.Before(time.Date(year, month, day+1, 0, 0, 0, 0, e.Until.Location()))
}

// Terms returns the entry's reason, owner and last day as one line.
func (e QuarantineEntry) Terms() string {
	reason := cmp.Or(e.Reason, "in quarantine")
	if e.Owner != "" {
		reason += "; owner " + e.Owner
	}
	if !e.Until.IsZero() {
		reason += "; until " + e.Until.Format(time.DateOnly)
	}
	return reason
}

// Stale is a quarantine entry that should be looked at.
type Stale struct {
	QuarantineEntry
	// Why is "expired", "matches no test" or "passes again".
	Why string
}

// quarantine covers the failures that entries or their reports mute, and returns
// the stale entries. A crash that kept other tests from running is not covered.
func quarantine(o *Outcome, entries []QuarantineEntry) (stale []Stale) {
	cover := func(t *Test, reason string) {
		if t.Status.Red() && !t.stopsOthers {
			t.Verdict, t.Reason, t.Since, t.Older, t.Changed = Quarantined, reason, nil, false, false
		}
	}
	var names []string
	for _, t := range o.Tests {
		if t.Muted {
			cover(t, "the report marks it known or muted")
		}
		if len(entries) > 0 {
			names = append(names, t.String())
		}
	}
	whole := !slices.ContainsFunc(o.Comparisons, func(c Comparison) bool { return !c.Run.Whole() })
	for _, e := range slices.Backward(entries) { // so that the first to match has the last word
		if e.Expired(o.Now) {
			stale = append(stale, Stale{e, "expired"})
			continue
		}
		var matched testdelta.Counts
		fits := e.Matcher()
		for i, t := range o.Tests {
			if fits(names[i]) {
				matched.Add(t.Status, 1)
				cover(t, e.Terms())
			}
		}
		if matched.Total == 0 && whole {
			stale = append(stale, Stale{e, "matches no test"})
		} else if matched.Passed > 0 && matched.Red() == 0 {
			stale = append(stale, Stale{e, "passes again"})
		}
	}
	slices.Reverse(stale)
	return stale
}
