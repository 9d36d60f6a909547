// Package html writes an outcome, a history, timelines or flaky tests as a web
// page. Each page is one file of under 5 MB that loads nothing from elsewhere,
// and says what it left out to fit.
//
// Test names and messages are untrusted, and stay text in every page.
package html

import (
	"io"

	"github.com/testdelta/testdelta/gate"
)

// Options adjusts the page of an outcome. The zero value is the default.
type Options struct {
	// BaselineName and CurrentName say what the runs were read from, such as a
	// file. They default to the runs' ids.
	BaselineName, CurrentName string
}

// Outcome is [Options.Outcome] with the default options.
func Outcome(w io.Writer, o *gate.Outcome) error { return Options{}.Outcome(w, o) }
