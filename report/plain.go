package report

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// escapeCode matches a terminal's control sequences and operating system commands.
var escapeCode = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\))`)

// plain makes untrusted text one line that neither a terminal nor a CI system
// takes for a command.
func plain(s string) string {
	if strings.Contains(s, "\x1b") {
		s = escapeCode.ReplaceAllString(s, "")
	}
	s = strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\ufeff':
			return -1
		}
		return r
	}, s)
	s = strings.ReplaceAll(s, "##[", "## [")       // GitHub Actions and Azure Pipelines
	s = strings.ReplaceAll(s, "##vso[", "## vso[") // Azure Pipelines
	s = strings.ReplaceAll(s, "##teamcity[", "## teamcity[")
	if strings.HasPrefix(strings.TrimLeft(s, " "), "::") {
		s = strings.Replace(s, "::", ": :", 1)
	}
	return strings.TrimRight(s, " ")
}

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

// Message writes text, such as an error that quotes a report, so that neither a
// terminal nor a CI system takes any of it for a command. It ends the last line.
func Message(w io.Writer, text string) error {
	p := Options{}.printer(w)
	for line := range strings.Lines(text) {
		p.line(line)
	}
	return p.flush()
}
