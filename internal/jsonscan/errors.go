package jsonscan

import (
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// Error is an error in a document, with its position.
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

// End returns the first error, as an [*Error]. Text after the document is an error too.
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
	s.err = &Error{Line: 1 + s.src.lines - countLines(after), Offset: at + s.src.dropped, Cause: cause}
}
