package view

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// How much the console shows by default.
const (
	MaxDetailed     = 20 // failures shown in full in a section, and tests named under one cause
	MaxListed       = 10 // lines of a list
	MaxNonBlocking  = 5  // the same, for tests that do not block
	MaxMessageLines = 8
	MaxLineBytes    = 240
)

// Printer writes console text. It applies [Sanitize] to whole lines, since two harmless pieces
// could together form a CI command.
type Printer struct {
	out        *bufio.Writer // keeps the first error for Flush
	All, color bool
}

// NewPrinter returns a Printer that writes to w. With all, it shortens nothing.
func NewPrinter(w io.Writer, all bool) Printer {
	return Printer{bufio.NewWriterSize(w, BufferSize), all, showsColor(w)}
}

// Line prints a line with no style.
func (p Printer) Line(text string) { p.Styled(Normal, text) }

// Styled prints a line in a style.
func (p Printer) Styled(s Style, text string) { p.StyledPrefix(s, text, "") }

// StyledPrefix prints a line of which only the start has a style.
func (p Printer) StyledPrefix(s Style, start, rest string) {
	text := Sanitize(start + rest)
	if end := len(text); p.color && s != Normal {
		if rest != "" {
			end = min(len(start), end)
		}
		text = "\x1b[" + string(s) + "m" + text[:end] + "\x1b[0m" + text[end:]
	}
	_, _ = p.out.WriteString(text)
	_ = p.out.WriteByte('\n')
}

// Linef formats and prints a line.
func (p Printer) Linef(format string, args ...any) { p.Line(fmt.Sprintf(format, args...)) }

// Flush writes what is buffered and returns the first write error.
func (p Printer) Flush() error { return p.out.Flush() }

// Table prints rows in columns. The first left columns are aligned left, and the rest right.
func (p Printer) Table(indent string, left int, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = Sanitize(row[i])
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	for _, row := range rows {
		for i, cell := range row {
			if padding := strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell)); i < left {
				row[i] = cell + padding
			} else {
				row[i] = padding + cell
			}
		}
		p.Line(indent + strings.Join(row, "  "))
	}
}

// Heading starts a section of n items.
func (p Printer) Heading(text string, n int) {
	p.Line("")
	p.Styled(bold, fmt.Sprintf("%s (%d)", text, n))
}

// Limit returns n, or no limit at all if p.All is set.
func (p Printer) Limit(n int) int {
	if p.All {
		return math.MaxInt
	}
	return n
}

// List shows the first limit items, or all if p.All is set, and says how many it left out.
func List[T any](p Printer, items []T, limit int, show func(T)) {
	limit = p.Limit(limit)
	for _, item := range items[:min(limit, len(items))] {
		show(item)
	}
	if more := len(items) - limit; more > 0 {
		p.Linef("  … and %d more; --all lists them", more)
	}
}

// Clip shortens s to one line of bounded length, unless p.All is set.
func (p Printer) Clip(s string) string {
	if p.All {
		return s
	}
	return failtext.Clip(Sanitize(s), MaxLineBytes)
}

// Notes prints a line for each note.
func (p Printer) Notes(notes []string) {
	if len(notes) > 0 {
		p.Line("")
		List(p, notes, MaxListed, func(note string) { p.Line("Note: " + note) })
	}
}

// Failure prints a red result with its message and location.
func (p Printer) Failure(name string, r *testdelta.Result) {
	p.Styled(Red.Bold(), "  ✗ "+p.Clip(name))
	p.Message(r)
	if at := Location(r); at != "" {
		p.Line("    at " + p.Clip(at))
	}
}

// Message prints the start of a result's message, or all of it with the trace if p.All is set.
func (p Printer) Message(r *testdelta.Result) {
	if p.All {
		p.Quote("      ", WholeFailure(r), 0)
	} else {
		p.Quote("      ", FailureText(r), MaxMessageLines)
	}
}

// Quote prints the first lines of a test's text, indented, or all of them if p.All is set.
func (p Printer) Quote(indent, text string, limit int) {
	for _, line := range firstLines(text, p.Limit(limit), p.Clip) {
		p.Line(indent + line)
	}
}
