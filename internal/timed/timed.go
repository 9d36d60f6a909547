// Package timed holds the limits on which a history, which loads durations, and
// package diff, which judges them, must agree.
package timed

import "time"

const (
	// Runs is how many earlier runs a duration is compared with.
	Runs = 24
	// Floor is the least change of duration that is more than jitter.
	Floor = 75 * time.Millisecond
)

// Worth reports whether a test is long enough to judge, given its duration now
// and in the run before.
func Worth(now, last time.Duration) bool { return max(now, last) >= Floor }
