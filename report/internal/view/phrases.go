package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/words"
)

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
}

// Amount is a number with a label, as in "3 failed".
type Amount struct {
	N     int
	Label string
}

// ListAmounts lists the amounts that are not zero.
func ListAmounts(amounts []Amount) string {
	var parts []string
	for _, a := range amounts {
		if a.N > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", a.N, a.Label))
		}
	}
	return strings.Join(parts, ", ")
}

// ByStatus returns an amount for each status, always in the same order.
func ByStatus(c testdelta.Counts) []Amount {
	return []Amount{{c.Passed, "passed"}, {c.Failed, "failed"}, {c.Broken, "broken"}, {c.Skipped, "skipped"}, {c.Unknown, "unknown"}}
}

// PassRate formats the pass rate. It rounds down, so that a run with a failure never shows 100%.
func PassRate(c testdelta.Counts) string {
	if c.Ran() == 0 {
		return "-"
	}
	tenths := c.Passed * 1000 / c.Ran()
	return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
}

// TestName returns a test's suite and name, with its environment in brackets.
func TestName(id testdelta.ID, env string) string {
	if env == "" {
		return id.String()
	}
	return id.String() + " [" + env + "]"
}

// Location returns "file:line", or as much of it as is known.
func Location(r *testdelta.Result) string {
	if r.File == "" || r.Line == 0 {
		return r.File
	}
	return r.File + ":" + strconv.Itoa(r.Line)
}

// ShortDuration formats a duration with three or four digits.
func ShortDuration(d time.Duration) string {
	unit := time.Duration(1)
	for d.Abs()/unit >= 1000 && unit < time.Second {
		unit *= 10
	}
	return d.Round(unit).String()
}

// SampleDuration is a sample's duration, or zero if that is not known.
func SampleDuration(s *testdelta.Sample) time.Duration {
	d, _ := s.Duration()
	return d
}

// TimingChange formats a change of duration, as in "100ms → 250ms (+150%)".
func TimingChange(t *gate.Test) string {
	return fmt.Sprintf("%s → %s (%+.0f%%)", ShortDuration(t.Usual), ShortDuration(t.Duration), t.Percent())
}

// Milliseconds converts d to milliseconds, keeping the fraction.
func Milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// StaleLine names a quarantine entry and says why it needs attention.
func StaleLine(s gate.Stale) string {
	why := s.Why
	if s.Owner != "" {
		why += "; owner " + s.Owner
	}
	return s.Test + ": " + why
}

// MaxRecentResults is how many results [RecentResults] shows, the present one included.
const MaxRecentResults = 30

// RecentResults draws a test's recent results, oldest first and the present one last:
// · passed, ✗ red, ~ passed on a retry, and - skipped. It is empty without a history.
func RecentResults(t *gate.Test) string {
	if t.History == nil || len(t.History.Samples) < 2 {
		return ""
	}
	var now testdelta.Sample
	now.Add(t.Result)
	var b strings.Builder
	for _, s := range slices.Backward(append([]testdelta.Sample{now}, t.History.Samples[:min(len(t.History.Samples), MaxRecentResults-1)]...)) {
		switch {
		case s.Status.Red():
			b.WriteString("✗")
		case s.Status != testdelta.Passed:
			b.WriteString("-")
		case len(s.Failures) > 0:
			b.WriteString("~")
		default:
			b.WriteString("·")
		}
	}
	return b.String()
}

// Reason returns the reason for a test's verdict, with the new message if the message changed.
func Reason(t *gate.Test) string {
	if t.Changed {
		return Join("; ", t.Reason, "the message changed to "+strconv.Quote(Sanitize(failtext.Headline(t.Message))))
	}
	return t.Reason
}

// FailureText returns a result's message, or its trace if the message is blank.
func FailureText(r *testdelta.Result) string {
	if strings.TrimSpace(r.Message) == "" {
		return r.Trace
	}
	return r.Message
}

// LastBreak says between which runs a test last went from passing to red.
func LastBreak(t *testdelta.Timeline) string {
	switch good, bad := t.Break(); {
	case bad == nil:
		return "Never red on the base branch."
	case good == nil:
		return "Red since its first run, " + bad.ID + "."
	case good.Commit != "" && good.Commit == bad.Commit:
		return "Last went red with no change, on commit " + words.Commit(bad.Commit) + "."
	case good.Commit != "" && bad.Commit != "":
		return fmt.Sprintf("Last broke in %s..%s, between runs %s and %s.",
			words.Commit(good.Commit), words.Commit(bad.Commit), good.ID, bad.ID)
	default:
		return "Last broke between runs " + good.ID + " and " + bad.ID + "."
	}
}
