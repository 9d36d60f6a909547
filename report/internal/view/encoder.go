package view

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// BufferSize is how many bytes of output are collected before a write.
const BufferSize = 64 << 10

// Encoder streams a JSON document by appending to a buffer: reflection would
// take longer than reading and judging the tests did. The document's members
// and the items of its lists each get a line.
type Encoder struct {
	w       io.Writer
	buf     []byte
	err     error
	oneLine bool
	depth   int
	empty   bool // nothing was written yet in the innermost object or list
	inList  bool // the document's current member is a list
}

// NewEncoder starts a document, which [Encoder.Finish] ends.
func NewEncoder(w io.Writer, oneLine bool) *Encoder {
	return &Encoder{w: w, buf: append(make([]byte, 0, 2*BufferSize), '{'), oneLine: oneLine, depth: 1, empty: true}
}

// Finish ends the document and returns the first write error.
func (e *Encoder) Finish() error {
	e.newline("\n")
	e.buf = append(e.buf, '}', '\n')
	e.flush()
	return e.err
}

func (e *Encoder) flush() {
	if e.err == nil {
		_, e.err = e.w.Write(e.buf)
	}
	e.buf = e.buf[:0]
}

func (e *Encoder) newline(indented string) {
	if !e.oneLine {
		e.buf = append(e.buf, indented...)
	}
}

// next starts a member, or an item of a list if key is empty.
func (e *Encoder) next(key string) {
	if !e.empty {
		e.buf = append(e.buf, ',')
	}
	e.empty = false
	switch {
	case e.depth == 1:
		e.newline("\n  ")
	case e.depth == 2 && e.inList:
		e.newline("\n    ")
	}
	if key != "" {
		e.buf = append(append(append(e.buf, '"'), key...), '"', ':')
	}
}

// Open starts an object or a list. Here and in the other methods, an empty key makes the value an
// item of the current list.
func (e *Encoder) Open(key string, bracket byte) {
	e.next(key)
	if e.depth == 1 {
		e.inList = bracket == '['
	}
	e.buf, e.depth, e.empty = append(e.buf, bracket), e.depth+1, true
}

// Close ends the innermost object or list.
func (e *Encoder) Close(bracket byte) {
	if e.depth == 2 && e.inList && !e.empty {
		e.newline("\n  ")
	}
	e.buf, e.depth, e.empty = append(e.buf, bracket), e.depth-1, false
	if len(e.buf) >= BufferSize {
		e.flush()
	}
}

// String writes a string.
func (e *Encoder) String(key, s string) {
	e.next(key)
	start := len(e.buf)
	e.buf, _ = jsontext.AppendQuote(e.buf, s) // the error only says that invalid UTF-8 was replaced
	// CI systems take "##[" and the like for a command anywhere in a line of the log.
	if strings.Contains(s, "##") {
		e.buf = append(e.buf[:start], strings.ReplaceAll(string(e.buf[start:]), "##", `#\u0023`)...)
	}
	if strings.ContainsFunc(s, func(r rune) bool { return r > '~' && isControl(r) }) {
		e.buf = appendWithControlsEscaped(e.buf[:start], string(e.buf[start:]))
	}
}

// appendWithControlsEscaped escapes the control characters that JSON allows as they are.
func appendWithControlsEscaped(buf []byte, quoted string) []byte {
	for _, r := range quoted {
		if isControl(r) {
			buf = fmt.Appendf(buf, `\u%04x`, r)
		} else {
			buf = utf8.AppendRune(buf, r)
		}
	}
	return buf
}

// Int writes an integer.
func (e *Encoder) Int(key string, n int) {
	e.next(key)
	e.buf = strconv.AppendInt(e.buf, int64(n), 10)
}

// Float writes a number.
func (e *Encoder) Float(key string, f float64) {
	e.next(key)
	e.buf = strconv.AppendFloat(e.buf, f, 'f', -1, 64)
}

// Bool writes true or false.
func (e *Encoder) Bool(key string, b bool) {
	e.next(key)
	e.buf = strconv.AppendBool(e.buf, b)
}

// OptString writes s unless it is empty.
func (e *Encoder) OptString(key, s string) {
	if s != "" {
		e.String(key, s)
	}
}

// OptInt writes n unless it is zero.
func (e *Encoder) OptInt(key string, n int) {
	if n != 0 {
		e.Int(key, n)
	}
}

// OptBool writes b only if it is true.
func (e *Encoder) OptBool(key string, b bool) {
	if b {
		e.Bool(key, true)
	}
}

// OptDuration writes d in milliseconds, unless it is zero.
func (e *Encoder) OptDuration(key string, d time.Duration) {
	if d%time.Millisecond == 0 {
		e.OptInt(key, int(d.Milliseconds()))
	} else {
		e.Float(key, Milliseconds(d))
	}
}

// OptTime writes t in UTC, unless it is zero.
func (e *Encoder) OptTime(key string, t time.Time) {
	if !t.IsZero() {
		e.String(key, t.UTC().Format(time.RFC3339))
	}
}

// OptStrings writes a list unless it is empty.
func (e *Encoder) OptStrings(key string, list []string) {
	if len(list) > 0 {
		e.Open(key, '[')
		for _, s := range list {
			e.String("", s)
		}
		e.Close(']')
	}
}
