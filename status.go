package testdelta

import (
	"fmt"
	"strings"
)

// Status is how a test ended.
type Status uint8

// The statuses, from least to most severe. The zero value is Unknown, so that
// a result nobody filled in is never a pass.
const (
	Unknown Status = iota // the report does not say
	Skipped               // not run, or expected to fail
	Passed
	Failed // an assertion did not hold
	Broken // an error, a crash or a timeout
)

var statusNames = [...]string{"unknown", "skipped", "passed", "failed", "broken"}

// Red reports whether s is Failed or Broken.
func (s Status) Red() bool { return s == Failed || s == Broken }

// Significant reports whether s says something about the code under test,
// which Skipped and Unknown do not.
func (s Status) Significant() bool { return s == Passed || s.Red() }

// String returns the status in lower case, such as "passed".
func (s Status) String() string {
	if int(s) >= len(statusNames) {
		return statusNames[Unknown]
	}
	return statusNames[s]
}

// MarshalText implements [encoding.TextMarshaler].
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a status name in any letter case.
func (s *Status) UnmarshalText(text []byte) error {
	for i, name := range statusNames {
		if strings.EqualFold(name, string(text)) {
			*s = Status(i)
			return nil
		}
	}
	return fmt.Errorf("%q is not a status: use passed, failed, broken, skipped or unknown", text)
}

// Counts is the number of results with each status.
type Counts struct {
	Total   int `json:"total"`
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Broken  int `json:"broken"`
	Skipped int `json:"skipped"`
	Unknown int `json:"unknown"`
}

// Add counts n more results with status s.
func (c *Counts) Add(s Status, n int) {
	c.Total += n
	switch s {
	case Passed:
		c.Passed += n
	case Failed:
		c.Failed += n
	case Broken:
		c.Broken += n
	case Skipped:
		c.Skipped += n
	default:
		c.Unknown += n
	}
}

// Plus returns the sum of c and d.
func (c Counts) Plus(d Counts) Counts {
	return Counts{
		c.Total + d.Total, c.Passed + d.Passed, c.Failed + d.Failed,
		c.Broken + d.Broken, c.Skipped + d.Skipped, c.Unknown + d.Unknown,
	}
}

// Red is the number of failed and broken results.
func (c Counts) Red() int { return c.Failed + c.Broken }

// Ran is the number of results that passed, failed or broke.
func (c Counts) Ran() int { return c.Passed + c.Red() }

// PassRate is the share of passes among the tests that ran, or 0 if none did.
func (c Counts) PassRate() float64 {
	if c.Ran() == 0 {
		return 0
	}
	return float64(c.Passed) / float64(c.Ran())
}
