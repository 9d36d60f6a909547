package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
)

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), separator)
}

type amount struct {
	n    int
	what string
}

// tally lists the amounts that are not zero.
func tally(amounts []amount) string {
	var parts []string
	for _, a := range amounts {
		if a.n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", a.n, a.what))
		}
	}
	return strings.Join(parts, ", ")
}

func byStatus(c testdelta.Counts) []amount {
	return []amount{{c.Passed, "passed"}, {c.Failed, "failed"}, {c.Broken, "broken"}, {c.Skipped, "skipped"}, {c.Unknown, "unknown"}}
}

// passRate rounds down, so that a run with a failure never shows 100%.
func passRate(c testdelta.Counts) string {
	if c.Ran() == 0 {
		return "-"
	}
	tenths := c.Passed * 1000 / c.Ran()
	return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
}

func title(id testdelta.ID, env string) string {
	if env == "" {
		return id.String()
	}
	return id.String() + " [" + env + "]"
}

func location(r *testdelta.Result) string {
	if r.File == "" || r.Line == 0 {
		return r.File
	}
	return r.File + ":" + strconv.Itoa(r.Line)
}

// roughly prints a duration to three or four digits.
func roughly(d time.Duration) string {
	unit := time.Duration(1)
	for d.Abs()/unit >= 1000 && unit < time.Second {
		unit *= 10
	}
	return d.Round(unit).String()
}

// took is a sample's duration, or zero if that is not known.
func took(s *testdelta.Sample) time.Duration {
	d, _ := s.Duration()
	return d
}

func timingChange(t *gate.Test) string {
	return fmt.Sprintf("%s → %s (%+.0f%%)", roughly(t.Usual), roughly(t.Duration), t.Percent())
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func staleLine(s gate.Stale) string {
	why := s.Why
	if s.Owner != "" {
		why += "; owner " + s.Owner
	}
	return s.Test + ": " + why
}

// stripLength is how many results a strip shows, the present one included.
const stripLength = 30

// strip draws a test's recent results, oldest first and the present one last:
// · passed, ✗ red, ~ passed on a retry, and - skipped. It is empty without a history.
func strip(t *gate.Test) string {
	if t.History == nil || len(t.History.Samples) < 2 {
		return ""
	}
	var now testdelta.Sample
	now.Add(t.Result)
	var b strings.Builder
	for _, s := range slices.Backward(append([]testdelta.Sample{now}, t.History.Samples[:min(len(t.History.Samples), stripLength-1)]...)) {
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
