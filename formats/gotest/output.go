package gotest

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/trace"
)

const (
	// indent is what package testing puts before the lines of t.Log and t.Error.
	indent = "    "
	// window is how much is kept of the start, and of the end, of what a test merely printed.
	window = failtext.MaxOwnerless / 2
	// maxReported leaves room for the indents, which a result does not keep.
	maxReported = failtext.MaxText * 3 / 2
	// maxRaces bounds the reports of races that are kept of a process.
	maxRaces = failtext.MaxText
)

// output keeps what a test reported, the start and the end of what else it printed, and its last panic.
type output struct {
	all   bool   // every line counts as reported, since no test is there to report
	head  []byte // what is left of the lines that have passed through tail
	tail  []byte
	panic []byte

	midLine   bool // long lines come in several events
	split     bool // tail starts inside a line
	reporting bool // the last line to leave tail was reported
	inGap     bool // and it was dropped
	gap, lost bool // a line was dropped; a reported line was
}

// write takes the next piece of output and reports whether a panic starts there.
func (o *output) write(text []byte) (panics bool) {
	panics = !o.midLine && trace.IsGoCrash(text)
	o.midLine = !bytes.HasSuffix(text, []byte("\n"))
	if panics {
		o.keep(o.panic)
		o.panic = nil
	}
	if panics || o.panic != nil && len(o.panic) < failtext.MaxText {
		o.lost = o.lost || len(text) > failtext.MaxText
		o.panic = appendBounded(o.panic, text, 2*failtext.MaxText)
	} else {
		o.keep(text)
	}
	return panics
}

func (o *output) keep(text []byte) {
	for piece := range slices.Chunk(text, window) {
		if o.tail = append(o.tail, piece...); len(o.tail) > 2*window {
			o.thin()
		}
	}
}

// thin moves the start of tail to head, but for what was merely printed.
func (o *output) thin() {
	n := len(o.tail) - window
	n = cmp.Or(bytes.LastIndexByte(o.tail[:n], '\n')+1, n)
	for line := range bytes.Lines(o.tail[:n]) {
		if !o.split {
			o.reporting = o.all || o.reporting && hasPrefix(line, indent) || startsEntry(line)
		}
		o.split = line[len(line)-1] != '\n'
		switch size := len(o.head) + len(line); {
		case o.reporting && !o.lost && size <= maxReported, !o.gap && size <= window:
			o.head, o.inGap = append(o.head, line...), false
		case !o.inGap:
			o.head = append(o.head, failtext.Mark+"\n"...)
			fallthrough
		default:
			o.gap, o.inGap, o.lost = true, true, o.lost || o.reporting
		}
	}
	o.tail = append(o.tail[:0], o.tail[n:]...)
}

func startsEntry(line []byte) bool {
	return bytes.Contains(line, []byte(".go:")) && (hasPrefix(line, indent) || trace.GluedGoEntry(string(line)) >= 0)
}

// log returns what was printed before any panic.
func (o *output) log() string {
	if o == nil {
		return ""
	}
	return string(o.head) + string(o.tail)
}

// mark returns what ends a text that has lost a line: a reported one, or any.
func (o *output) mark(anyLine bool) string {
	if o != nil && (o.lost || anyLine && o.gap) {
		return failtext.Mark
	}
	return ""
}

// reported returns the part of the log that came through package testing.
func (o *output) reported() string {
	var b strings.Builder
	for line := range strings.Lines(unglue(o.log())) {
		if rest, ok := strings.CutPrefix(line, indent); ok && !isRaceFrame(rest) {
			b.WriteString(rest)
		}
	}
	return b.String()
}

// isRaceFrame knows the position of a frame by its two further spaces. An entry has none, or four.
func isRaceFrame(rest string) bool {
	return strings.HasPrefix(rest, "  ") && !strings.HasPrefix(rest, "   ") && strings.Contains(rest, " +0x")
}

// races keeps the reports of a process's data races. Package testing fails every
// test that ran during a race, but the stream has the report under one at most.
type races struct {
	text   []byte
	inside bool
}

func (r *races) write(line []byte) {
	if r.inside = r.inside || string(line) == trace.RaceStart+"\n"; r.inside {
		r.text = appendBounded(r.text, line, maxRaces)
		r.inside = string(line) != trace.RaceEnd+"\n"
	}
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
