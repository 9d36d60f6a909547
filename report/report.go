// Package report writes a gate's outcome as console text, JSON, Markdown, JUnit
// XML or hitspec's diff. Package html below it writes web pages, listing writes
// runs and histories, and ci reports to CI systems.
//
// Test names and messages are untrusted. Every output keeps them as text,
// and none depends on the order of a run's results.
package report

import (
	"io"
	"strings"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/internal/view"
)

// Options adjusts the output. The zero value is the default.
type Options struct {
	// All leaves nothing out: JSON lists unchanged tests too, and the console
	// shortens no list and no message.
	All bool
	// OneLine writes a JSON document on a single line.
	OneLine bool
	// MarkdownBytes, if not zero, lowers the limit on the size of Markdown.
	MarkdownBytes int
	// MentionOwners makes Markdown mention the owners of tests that block, which notifies them.
	MentionOwners bool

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

// Message writes text, such as an error that quotes a report, so that neither a
// terminal nor a CI system takes any of it for a command. It ends the last line.
func Message(w io.Writer, text string) error {
	p := view.NewPrinter(w, false)
	for line := range strings.Lines(text) {
		p.Line(line)
	}
	return p.Flush()
}

// Markdown is [Options.Markdown] with the default options.
func Markdown(w io.Writer, o *gate.Outcome) error { return Options{}.Markdown(w, o) }

// JUnit is [Options.JUnit] with the default options.
func JUnit(w io.Writer, o *gate.Outcome) error { return Options{}.JUnit(w, o) }
