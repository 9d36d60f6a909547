package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/testdelta/testdelta/internal/failtext"
)

// printer writes console text. Whole lines pass through plain, so that no two
// harmless pieces can add up to a command.
type printer struct {
	out        *bufio.Writer // keeps the first error for flush
	all, color bool
}

func (opt Options) printer(w io.Writer) printer {
	return printer{bufio.NewWriterSize(w, bufferSize), opt.All, showsColor(w)}
}

func (p printer) line(text string) { p.styled(normal, text) }

func (p printer) styled(s style, text string) { p.marked(s, text, "") }

// marked prints a line of which only the start has a style.
func (p printer) marked(s style, start, rest string) {
	text := plain(start + rest)
	if end := len(text); p.color && s != normal {
		if rest != "" {
			end = min(len(start), end)
		}
		text = "\x1b[" + string(s) + "m" + text[:end] + "\x1b[0m" + text[end:]
	}
	_, _ = p.out.WriteString(text)
	_ = p.out.WriteByte('\n')
}

func (p printer) linef(format string, args ...any) { p.line(fmt.Sprintf(format, args...)) }

func (p printer) flush() error { return p.out.Flush() }

// table prints rows in columns, of which the first few are set to the left and
// the rest to the right.
func (p printer) table(indent string, left int, rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = plain(row[i])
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
		p.line(indent + strings.Join(row, "  "))
	}
}

func (p printer) heading(text string, n int) {
	p.line("")
	p.styled(bold, fmt.Sprintf("%s (%d)", text, n))
}

// list shows the first items, and says how many it left out.
func list[T any](p printer, items []T, limit int, show func(T)) {
	if p.all {
		limit = len(items)
	}
	for _, item := range items[:min(limit, len(items))] {
		show(item)
	}
	if more := len(items) - limit; more > 0 {
		p.linef("  … and %d more; --all lists them", more)
	}
}

func (p printer) clip(s string) string {
	if p.all {
		return s
	}
	return failtext.Clip(plain(s), maxLineBytes)
}

// Message writes text, such as an error that quotes a report, so that neither a
// terminal nor a CI system takes any of it for a command. It ends the last line.
func Message(w io.Writer, text string) error {
	p := Options{}.printer(w)
	for line := range strings.Lines(text) {
		p.line(line)
	}
	return p.flush()
}
