package trace

import (
	"strconv"
	"strings"

	"github.com/testdelta/testdelta/internal/failtext"
)

// maxLines bounds the lines that are read of one text.
const maxLines = 200_000

// role is what a line is to a failure.
type role uint8

const (
	// says is a line that tells what went wrong.
	says role = iota
	blank
	// quoted is a frame, source code or a heading: no part of the failure, but the same each time.
	quoted
	// varies is a log, a dump or the like, which differs between two strikes of one failure.
	varies
)

type line struct {
	raw     string // without its line end
	text    string // without the space around it, or the marks that its runner puts before it
	frame   *frame
	role    role
	inStack bool // it does not end the stack around it
	inDump  bool // of threads
	retried bool // it tells of a later attempt
	taken   bool // into the gist
}

func (l *line) indent() string { return l.raw[:len(l.raw)-len(strings.TrimLeft(l.raw, " \t"))] }

// text is a message or a trace, with the role of each line.
type text struct {
	source string
	lines  []line
	cut    bool
	python bool // innermost frames, and the last exception, come last
	goLog
}

// scanMessage marks what may be quoted in any text.
func scanMessage(s string) *text {
	t := split(s)
	t.markGoStacks()
	t.markCommon()
	return t
}

// scanTrace also knows how runners lay out a failure.
func scanTrace(s string) *text {
	t := split(s)
	t.markGoStacks()
	t.markGoLog()
	t.markPytest()
	t.markCommon()
	t.markBareFrames()
	t.markRSpec()
	t.markUnittestOutput()
	return t
}

func (t *text) markCommon() {
	t.markTestify()
	t.markPlaywright()
	t.markSourceExcerpts()
	t.markPythonFrames()
	t.markFrames()
	t.markThreadDumps()
}

func split(s string) *text {
	t := &text{source: failtext.Clip(s, failtext.MaxRead)}
	if s == "" {
		return t
	}
	t.cut = strings.HasSuffix(strings.TrimSpace(t.source), failtext.Mark)
	t.lines = make([]line, 0, min(strings.Count(t.source, "\n")+1, maxLines))
	for raw := range strings.Lines(t.source) {
		if len(t.lines) == maxLines {
			t.cut = true
			break
		}
		l := line{raw: strings.TrimSuffix(raw, "\n")}
		if l.text = strings.TrimSpace(plainMargin(l.raw)); l.text == "" {
			l.role = blank
		}
		t.lines = append(t.lines, l)
	}
	return t
}

// plainMargin undoes go-cmp's choice, which varies between builds, of no-break spaces to start its lines.
func plainMargin(s string) string {
	if !strings.Contains(s, "\u00a0") {
		return s
	}
	rest := strings.TrimLeft(s, " \t\u00a0+-")
	return strings.ReplaceAll(s[:len(s)-len(rest)], "\u00a0", " ") + rest
}

// mark gives a role to those of the lines from i up to end that have none yet.
func (t *text) mark(i, end int, r role) {
	for ; i < end; i++ {
		if t.lines[i].role == says {
			t.lines[i].role = r
		}
	}
}

// while returns the index of the first line from i on of which ok is false, or the number of lines.
func (t *text) while(i int, ok func(*line) bool) int {
	for i < len(t.lines) && ok(&t.lines[i]) {
		i++
	}
	return i
}

// first returns the index of the first line that is not blank.
func (t *text) first() int { return t.while(0, func(l *line) bool { return l.role == blank }) }

func hasPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}

func hasSuffix(s string, suffixes ...string) bool {
	for _, p := range suffixes {
		if strings.HasSuffix(s, p) {
			return true
		}
	}
	return false
}

func contains(s string, parts ...string) bool {
	for _, p := range parts {
		if strings.Contains(s, p) {
			return true
		}
	}
	return false
}

const digits = "0123456789"

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// leadingNumber cuts a number of up to nine digits from the start of s. It is 0 if there is none.
func leadingNumber(s string) (n int, rest string) {
	end := 0
	for end < len(s) && isDigit(s[end]) {
		end++
	}
	if end == 0 || end > 9 {
		return 0, s
	}
	n, _ = strconv.Atoi(s[:end]) // at most nine digits
	return n, s[end:]
}

// trailingNumber cuts a separator and a number from the end of s. The number is 0 if there is none.
func trailingNumber(s, separator string) (rest string, n int) {
	start := len(s)
	for start > 0 && isDigit(s[start-1]) {
		start--
	}
	rest, ok := strings.CutSuffix(s[:start], separator)
	if n, _ = leadingNumber(s[start:]); !ok || n == 0 {
		return s, 0
	}
	return rest, n
}
