package gotest

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
)

// indent is what package testing puts before the lines of t.Log and t.Error.
const indent = "    "

// output keeps the start and the end of what a test printed, and its last panic.
type output struct {
	head, tail []byte
	gap        bool // text between head and tail was dropped
	midLine    bool // long lines come in several events
	panic      []byte
}

// write takes the next piece of output and reports whether a panic starts there.
func (o *output) write(text []byte) (panics bool) {
	panics = !o.midLine && hasPrefix(text, "panic: ", "fatal error: ", "SIGSEGV: ", "SIGABRT: ", "SIGQUIT: ")
	o.midLine = !bytes.HasSuffix(text, []byte("\n"))
	if panics {
		o.keep(o.panic)
		o.panic = nil
	}
	if panics || o.panic != nil && len(o.panic) < failtext.MaxOwnerless {
		o.panic = appendBounded(o.panic, text, failtext.MaxOwnerless)
	} else {
		o.keep(text)
	}
	return panics
}

func (o *output) keep(text []byte) {
	const size = failtext.MaxOwnerless / 2
	n := min(len(text), size-len(o.head))
	o.head = append(o.head, text[:n]...)
	o.tail = append(o.tail, text[max(n, len(text)-2*size-1):]...)
	if len(o.tail) > 2*size {
		o.tail, o.gap = append(o.tail[:0], o.tail[len(o.tail)-size:]...), true
	}
}

// log returns what was printed before any panic.
func (o *output) log() string {
	switch {
	case o == nil:
		return ""
	case o.gap:
		return strings.ToValidUTF8(string(o.head)+failtext.Mark+string(o.tail), "")
	}
	return string(o.head) + string(o.tail)
}

// reported returns the part of the log that came through package testing.
func (o *output) reported() string {
	var b strings.Builder
	for line := range strings.Lines(o.log()) {
		if rest, ok := strings.CutPrefix(line, indent); ok {
			b.WriteString(rest)
		}
	}
	return b.String()
}

// describe fills in the text and place of a test that failed or was skipped.
func (o *output) describe(res *testdelta.Result) {
	all := unglue(o.log() + string(o.panic))
	var entries []string // one for each call of t.Log, t.Error and the like
	var entry strings.Builder
	inEntry, stray := false, false
	for line := range strings.Lines(all) {
		rest, indented := strings.CutPrefix(line, indent)
		if file, _, _ := position(strings.TrimLeft(rest, " ")); indented && file != "" && (!inEntry || rest[0] != ' ') {
			entries, inEntry = append(entries, entry.String()), true
			entry.Reset()
		}
		if inEntry = inEntry && indented; inEntry {
			entry.WriteString(rest)
		} else {
			stray = true
		}
	}
	entries = append(entries, entry.String())[1:]

	message := clean(strings.Join(entries, ""))
	if len(entries) == 0 {
		// What a test merely printed may hold secrets, so it is no message for a
		// history to keep. An example has no other way to say how it failed.
		if strings.HasPrefix(res.Name, "Example") {
			message, stray = clean(all), false
		}
	} else if failtext.Excerpt(message) != message {
		// The stream does not tell errors from logs. The first lines identify a
		// failure, so they must hold the last entry, which is where t.Fatal is.
		last := len(entries) - 1
		message = clean(joinLines(entries[last], strings.Join(entries[:last], "")))
	}
	res.File, res.Line, message = position(message)
	res.Message = strings.Clone(failtext.Clip(strings.TrimSpace(message), failtext.MaxMessage))
	if res.Status.Red() && (stray || len(message) > failtext.MaxMessage) {
		res.Trace = failtext.Clip(clean(all), failtext.MaxTrace)
	}
}

// unglue starts a line for each entry that follows output with no line end.
func unglue(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for line := range strings.Lines(text) {
		if strings.Contains(strings.TrimLeft(line, " "), indent) && strings.Contains(line, ".go:") {
			line = gluedEntry().ReplaceAllString(line, "$1\n$2")
		}
		b.WriteString(line)
	}
	return b.String()
}

// disown makes res a failure that stands for many.
func disown(res *testdelta.Result, message, trace string) {
	res.Status, res.Ownerless = testdelta.Broken, true
	res.Message = failtext.Clip(clean(message), failtext.MaxOwnerless)
	res.Trace = failtext.Clip(clean(trace), failtext.MaxTrace)
}

func clean(text string) string { return strings.TrimSpace(readtext.Clean(text)) }

var (
	positionPrefix = lazy.Regexp(`^(\S+\.go):(\d+):(?:\d+:)?`)
	gluedEntry     = lazy.Regexp(`(\S)( {4}\S+\.go:\d+: )`)
	goroutineDump  = lazy.Regexp(`(?m)^(?:goroutine \d+ .*\]:|runtime stack:)$`)
	address        = lazy.Regexp(`\b0x[0-9a-f]+\b`)
	runningTime    = lazy.Regexp(`(?m)^(\t\t\S+) \([\dhms.]+\)$`)
	stackFrame     = lazy.Regexp(`(?m)^(\S.*)\n\t(.+\.go):(\d+)`)
)

// position splits a leading "file.go:12:" from text.
func position(text string) (file string, line int, rest string) {
	m := positionPrefix().FindStringSubmatch(text)
	if m == nil {
		return "", 0, text
	}
	line, _ = strconv.Atoi(m[2]) // out of range gives the largest int
	return strings.Clone(m[1]), line, text[len(m[0]):]
}

// withoutDumps drops what differs between two runs of the same crash.
func withoutDumps(text string) string {
	if at := goroutineDump().FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	return runningTime().ReplaceAllString(address().ReplaceAllString(text, "0x…"), "$1")
}

// crashSite finds the innermost frame of a stack that lies in the package.
func crashSite(stack, pkg string) (file string, line int) {
	for _, m := range stackFrame().FindAllStringSubmatch(stack, -1) {
		if strings.HasPrefix(m[1], pkg+".") || strings.HasPrefix(m[1], pkg+"_test.") {
			line, _ = strconv.Atoi(m[3])
			return strings.Clone(m[2]), line
		}
	}
	return "", 0
}

// isFraming reports whether line only announces the start or end of a test.
func isFraming(line []byte) bool {
	return hasPrefix(bytes.TrimLeft(line, " "),
		"=== RUN ", "--- PASS: ", "--- FAIL: ", "--- SKIP: ", "--- BENCH: ",
		"=== PAUSE ", "=== CONT ", "=== NAME ", "=== ATTR ", "=== ARTIFACTS ")
}

func hasPrefix(text []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return len(text) >= len(p) && string(text[:len(p)]) == p })
}

func appendBounded(b, text []byte, limit int) []byte {
	return append(b, text[:min(len(text), limit-len(b))]...)
}

// joinLines joins the texts that are not blank.
func joinLines(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n")
}
