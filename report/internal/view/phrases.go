package view

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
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

// Capitalized returns one of our own phrases as the start of a sentence.
func Capitalized(s string) string { return strings.ToUpper(s[:min(len(s), 1)]) + s[min(len(s), 1):] }

// RuleName returns a broken rule's name, or "" if its message starts by saying the same.
func RuleName(v gate.Violation) string {
	if start, _, ok := strings.Cut(v.Message, ":"); ok && strings.EqualFold(strings.ReplaceAll(start, " ", ""), v.Rule) {
		return ""
	}
	return v.Rule
}

// RuleLine returns a broken rule's name and message.
func RuleLine(v gate.Violation) string { return Join(": ", RuleName(v), v.Message) }

// Owned returns a test's owners as a remark after its name, or "" if it has none.
func Owned(t *gate.Test) string {
	if len(t.Owners()) == 0 {
		return ""
	}
	return "(owned by " + strings.Join(t.Owners(), " ") + ")"
}
