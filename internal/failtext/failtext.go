// Package failtext bounds the text that is kept of a failure.
package failtext

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits on the text that readers keep for one result, in bytes.
const (
	MaxMessage   = 4 << 10
	MaxTrace     = 8 << 10
	MaxOwnerless = 64 << 10 // the Message of an ownerless failure: all its error lines
	MaxText      = 1 << 20  // a failure's Message and its fingerprint's Lines together
	MaxRead      = 2 << 20  // a message or a trace as it is read, with its frames
)

// The part of a test's own failure that identifies it and that a history keeps.
const (
	ExcerptLines = 5
	ExcerptBytes = 500
)

// Mark ends a text that was cut short.
const Mark = "[…]"

// Clip returns s if it has at most limit bytes, and otherwise a copy of its
// start that ends in Mark and fits the limit.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	end := max(limit-len(Mark), 0)
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + Mark
}

// Excerpt returns the first lines of a message. An excerpt is its own excerpt.
func Excerpt(message string) string {
	end, lines := 0, 0
	for line := range strings.Lines(message) {
		end += len(line)
		if strings.TrimSpace(line) != "" {
			lines++
		}
		if lines == ExcerptLines || end > ExcerptBytes {
			break
		}
	}
	return Clip(strings.TrimSpace(message[:end]), ExcerptBytes)
}

// Headline returns the first line of a message that is not blank.
func Headline(message string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	return strings.TrimSpace(line)
}

// SubtestFailed is the message of a test that has none but for its subtests'.
const SubtestFailed = "a subtest failed"

// Mute reports whether a message says no more than that the test failed.
func Mute(message string) bool {
	return message == "" || message == SubtestFailed || strings.EqualFold(message, "failed")
}

// Package is the name of a Go package's failure that none of its tests owns.
const Package = "(package)"

// The names of results that stand for a failure of a suite, or of the whole run.
const (
	SuiteError = "(suite error)"
	RunError   = "(run error)"
)

// ExitStatus is the name of the result that stands for an exit status that no red test explains.
const ExitStatus = "(exit status)"

// DataRace is the kind of a failure that Go's race detector reports.
const DataRace = "data race"

// IsThread reports whether a line starts a thread in a dump of the JVM.
func IsThread(line string) bool {
	if !strings.HasPrefix(line, `"`) {
		return false
	}
	_, state, _ := strings.Cut(line, `" Id=`)
	state, _, _ = strings.Cut(strings.TrimLeft(state, "0123456789 "), " ")
	return strings.Contains(line, " prio=") || slices.Contains([]string{"NEW", "RUNNABLE", "BLOCKED", "WAITING", "TIMED_WAITING", "TERMINATED"}, state)
}
