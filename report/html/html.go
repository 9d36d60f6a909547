// Package html writes an outcome, a history, timelines, flaky tests or the base branch's
// health as a web page. Each page is one file of under 5 MB that loads nothing from elsewhere,
// and says what it left out to fit.
//
// Test names and messages are untrusted, and stay text in every page.
package html

import (
	"io"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/gate"
)

// Options adjusts a page. The zero value is the default.
type Options struct {
	// BaselineName and CurrentName say what an outcome's runs were read from, such as a
	// file. They default to the runs' ids.
	BaselineName, CurrentName string
	// Forge makes links of a history's runs and commits. An outcome's runs have their own.
	Forge testdelta.Forge
}

// Outcome is [Options.Outcome] with the default options.
func Outcome(w io.Writer, o *gate.Outcome) error { return Options{}.Outcome(w, o) }

// History is [Options.History] with the default options.
func History(w io.Writer, runs []testdelta.Summary) error { return Options{}.History(w, runs) }

// Timelines is [Options.Timelines] with the default options.
func Timelines(w io.Writer, timelines []*testdelta.Timeline) error {
	return Options{}.Timelines(w, timelines)
}

// Flaky is [Options.Flaky] with the default options.
func Flaky(w io.Writer, tallies []flaky.Tally) error { return Options{}.Flaky(w, tallies) }
