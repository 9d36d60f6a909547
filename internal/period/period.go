// Package period reads lengths of time and dates as people write them in flags and settings.
package period

import (
	"fmt"
	"strings"
	"time"
)

const day = 24 * time.Hour

// Parse is [time.ParseDuration] for positive durations, with days (90d) and weeks (2w).
func Parse(text string) (time.Duration, error) {
	hours, scale := strings.ToLower(strings.NewReplacer(" ", "", ",", ".").Replace(text)), time.Duration(1)
	if n, ok := strings.CutSuffix(hours, "d"); ok {
		hours, scale = n+"h", 24
	} else if n, ok := strings.CutSuffix(hours, "w"); ok {
		hours, scale = n+"h", 7*24
	}
	d, err := time.ParseDuration(hours)
	_, fraction, _ := strings.Cut(text, ",")
	thousands := len(fraction)-len(strings.TrimLeft(fraction, "0123456789")) == 3
	if err != nil || thousands || d <= 0 || d > (1<<63-1)/scale {
		return 0, fmt.Errorf("%q is not a length of time such as 500ms, 2m, 12h or 90d", text)
	}
	return d * scale, nil
}

// Format writes a duration in days if it is a whole number of them.
func Format(d time.Duration) string {
	if d > 0 && d%day == 0 {
		return fmt.Sprintf("%dd", d/day)
	}
	return d.String()
}

// Date reads a day with its year first, or a time as in RFC 3339.
func Date(text string) (time.Time, error) {
	day := strings.ReplaceAll(strings.TrimSpace(text), "/", "-")
	t, err := time.Parse("2006-1-2", day)
	if err != nil {
		t, err = time.Parse(time.RFC3339, day)
	}
	if err != nil {
		return t, fmt.Errorf("%q is not a date with its year first, such as 2027-03-01", text)
	}
	return t, nil
}
