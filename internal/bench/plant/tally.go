package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// A tally is what has been measured so far.
type tally struct {
	tests                    int
	planted, caught          int
	judged, kept, introduced int // of the caught bugs
	benign, blocked          int
	shares                   []float64 // of the tests, for each judged bug
	times                    []timing
	coldBuild                time.Duration
	exceptions               []string
}

// A timing is how long one command took on each bug of the sample.
type timing struct {
	name    string
	seconds []float64
}

func (t *tally) except(format string, args ...any) {
	t.exceptions = append(t.exceptions, fmt.Sprintf("%.1000s", fmt.Sprintf(format, args...)))
}

func (t *tally) String() string {
	var lines []string
	row := func(label, format string, args ...any) {
		lines = append(lines, fmt.Sprintf("%-34s", label)+fmt.Sprintf(format, args...))
	}
	row("tests, with subtests", "%d", t.tests)
	row("bugs planted", "%d", t.planted)
	row("caught by the full suite", "%d", t.caught)
	row("kept by selection", "%d of %d", t.kept, t.judged)
	row("reported as introduced", "%d of %d", t.introduced, t.judged)
	row("harmless changes blocked", "%d of %d", t.blocked, t.benign)
	if len(t.shares) > 0 {
		row("median share of tests selected", "%.1f%%", 100*median(t.shares))
	}
	for _, c := range t.times {
		if len(c.seconds) > 0 {
			row(c.name, "%.2f s (median of %d bugs, on a green base)", median(c.seconds), len(c.seconds))
		}
	}
	if t.coldBuild > 0 {
		row("go test ./... (cold build cache)", "%.2f s (once)", t.coldBuild.Seconds())
	}
	return strings.Join(append(lines, t.exceptions...), "\n")
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
