package fingerprint

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

// failureLines yields the lines of some texts that say what went wrong. It leaves out
// blank lines, stack frames, dumps of threads and the source that is quoted around a place.
func failureLines(places []testdelta.Place, texts ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, text := range texts {
			var d dumps
			for raw := range strings.Lines(text) {
				l := strings.TrimSpace(raw)
				if d.holds(raw, l) || isFrame(l) || isDiffGuide(l) {
					continue
				}
				if l = withoutQuotedSource(l, places); l != "" && !yield(l) {
					return
				}
			}
		}
	}
}

// dumps follows the dumps of JVM threads and of goroutines through a text.
type dumps struct{ inThreads, inGoroutine, afterBlank bool }

// holds reports whether the next line, given with and without the space around it, is part of a dump.
func (d *dumps) holds(raw, l string) bool {
	if d.inThreads {
		newParagraph := d.afterBlank && l != "" && raw[0] == l[0] && !strings.HasPrefix(l, "java.lang.Thread.State")
		d.inThreads = !newParagraph && !strings.HasPrefix(l, "Caused by: ")
	}
	if d.inGoroutine {
		_, newEntry := cutGoEntry(l)
		d.inGoroutine = l != "" && !newEntry
	}
	d.inThreads, d.afterBlank = d.inThreads || failtext.IsThread(l), l == ""
	d.inGoroutine = d.inGoroutine || strings.HasPrefix(l, "goroutine ") && strings.HasSuffix(l, "]:")
	return d.inThreads || d.inGoroutine
}

// cutGoEntry cuts off the "cart_test.go:12:" that starts what a Go test logs or reports.
func cutGoEntry(l string) (rest string, found bool) {
	place, rest, _ := strings.Cut(l, " ")
	if strings.HasSuffix(place, ":") && strings.Contains(place, ".go:") {
		return rest, true
	}
	return l, false
}

func isFrame(l string) bool {
	switch {
	case strings.HasPrefix(l, "Error Trace:"), endsInPosition(l) && !strings.ContainsAny(l, " \t"): // testify
		return true
	case strings.HasPrefix(l, `File "`): // Python
		_, rest, _ := strings.Cut(l, `", line `)
		return digits(rest) > 0
	case strings.HasPrefix(l, "❯ "): // Vitest
		return endsInPosition(l)
	case !strings.HasPrefix(l, "at "):
		return false
	}
	l, _, _ = strings.Cut(l, " in ") // .NET's file
	name, place, _ := strings.Cut(l, "(")
	return strings.Count(strings.TrimSpace(name), " ") == 1 && (strings.HasSuffix(place, ")") && strings.ContainsAny(name, ".<") || endsInPosition(l))
}

// isDiffGuide knows the lines with which Python and NUnit point at the characters that differ in the line above.
func isDiffGuide(l string) bool {
	if strings.HasPrefix(l, "---") && strings.TrimLeft(l, "-") == "^" {
		return true
	}
	marks, ok := strings.CutPrefix(l, "? ")
	return ok && strings.Trim(marks, " \t^+-") == ""
}

// endsInPosition knows "cart.js:12" and "cart.js:12:9".
func endsInPosition(text string) bool {
	end := len(strings.TrimRight(text, ":0123456789"))
	return end < len(text) && end+positionAt(text, end) == len(text)
}

// withoutQuotedSource handles the numbered lines that Jest and its kin quote around a
// place. It returns the failing line without its number, and nothing for its neighbours.
func withoutQuotedSource(l string, places []testdelta.Place) string {
	const context = 3 // lines on each side
	margin, source, ok := strings.Cut(l, "|")
	if !ok {
		return l
	}
	if margin == "" && strings.TrimSpace(source) == "^" {
		return ""
	}
	margin, failing := strings.CutPrefix(margin, ">")
	n, err := strconv.Atoi(strings.TrimSpace(margin))
	near := func(at testdelta.Place) bool { return at.Line-context <= n && n <= at.Line+context }
	switch {
	case err != nil || !slices.ContainsFunc(places, near):
		return l
	case failing:
		return strings.TrimSpace(source)
	}
	return ""
}

// withoutCut shortens a long line whose exact middle was replaced by three dots. Which
// words survive near the cut depends on the width of every number before them, so
// only the outer ones count.
func withoutCut(text string) string {
	const longLine, near, firstWords, lastWords = 100, 4, 6, 3
	if len(text) < longLine {
		return text
	}
	from := len(text)/2 - near
	at := strings.Index(text[from:from+2*near], "...")
	if at < 0 {
		return text
	}
	// The words that touch the dots are pieces.
	head, tail := strings.Fields(text[:from+at+1]), strings.Fields(text[from+at+2:])
	before, after := head[len(head)-1], tail[0]
	if strings.Trim(after, ".,)]}") == "" || strings.ContainsAny(before, "'<") && strings.ContainsAny(after, "'>") {
		return text // an ellipsis of the message's own, or a shortened value
	}
	head, tail = head[:min(len(head)-1, firstWords)], tail[max(len(tail)-lastWords, 1):]
	return strings.Join(head, " ") + " ... " + strings.Join(tail, " ")
}
