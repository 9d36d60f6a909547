// Package report writes outcomes, runs and histories for people and programs.
//
// Test names and messages are untrusted. Every rendering keeps them as text,
// and none depends on the order of a run's results.
package report

import (
	"io"

	"github.com/testdelta/testdelta/gate"
)

// Options adjusts a rendering. The zero value is the default.
type Options struct {
	// All leaves nothing out: JSON lists unchanged tests too, and the console
	// shortens no list and no message.
	All bool
	// OneLine writes a JSON document on a single line.
	OneLine bool

	// BaselineName and CurrentName say what the runs were read from, such as a
	// file. They default to the runs' ids.
	BaselineName, CurrentName string
	// Threshold is the percentage given to [gate.MaxSlowdown], which hitspec's
	// document repeats.
	Threshold float64
}

// Console is [Options.Console] with the default options.
func Console(w io.Writer, o *gate.Outcome) error { return Options{}.Console(w, o) }

// JSON is [Options.JSON] with the default options.
func JSON(w io.Writer, o *gate.Outcome) error { return Options{}.JSON(w, o) }

// Hitspec is [Options.Hitspec] with the default options.
func Hitspec(w io.Writer, o *gate.Outcome) error { return Options{}.Hitspec(w, o) }
