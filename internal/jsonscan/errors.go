package jsonscan

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// Error is a fault in a document.
type Error struct {
	Line   int   // from 1
	Offset int64 // in bytes, from 0
	Cause  error
}

func (e *Error) Error() string {
	return fmt.Sprintf("line %d, byte %d: %v", e.Line, e.Offset, e.Cause)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

// End returns the first error, an [*Error], or one for text after the document.
func (s *Scanner) End() error {
	if s.err != nil {
		return s.err
	}
	at := s.dec.InputOffset()
	if _, err := s.dec.ReadToken(); err == nil {
		s.fail(at, errors.New("more JSON follows the document"))
	} else if !errors.Is(err, io.EOF) {
		s.check(err)
	}
	return s.err
}

func (s *Scanner) check(err error) {
	if err == nil {
		return
	}
	at := s.dec.InputOffset()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		at, err = syntax.ByteOffset, syntax.Err
	}
	switch {
	case errors.Is(err, errLong):
		err = errLong
	case s.dec.StackDepth() >= MaxDepth:
		err = fmt.Errorf("the JSON nests deeper than the limit of %d", MaxDepth)
	case errors.Is(err, io.EOF):
		err = errors.New("the document is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("the JSON is cut off")
	}
	s.fail(at, err)
}

// unexpected fails on a value of the wrong type, unless it is null.
func (s *Scanner) unexpected(v jsontext.Value, want string) {
	if s.err != nil || v.Kind() == 'n' {
		return
	}
	where := "the document"
	if pointer := s.dec.StackPointer(); pointer != "" {
		where = fmt.Sprintf("%.100q", pointer)
	}
	s.fail(s.dec.InputOffset(), fmt.Errorf("%s should be %s", where, want))
}

func (s *Scanner) fail(at int64, cause error) {
	unread := s.dec.UnreadBuffer()
	after := unread[min(max(at-s.dec.InputOffset(), 0), int64(len(unread))):]
	s.err = &Error{Line: 1 + s.src.lines - countLines(after), Offset: at, Cause: cause}
}

var errLong = fmt.Errorf("a JSON value is longer than the limit of %d MiB", MaxValue>>20)

// source counts the lines that a decoder reads, and stops it from holding too much.
type source struct {
	r     io.Reader
	dec   *jsontext.Decoder
	bytes int64
	lines int
}

func (c *source) Read(p []byte) (int, error) {
	room := MaxValue - (c.bytes - c.dec.InputOffset())
	if room <= 0 {
		return 0, errLong
	}
	n, err := c.r.Read(p[:min(int64(len(p)), room)])
	c.bytes += int64(n)
	c.lines += countLines(p[:n])
	return n, err
}

func countLines(b []byte) int { return bytes.Count(b, []byte{'\n'}) }
