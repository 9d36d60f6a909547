// Package jsonscan walks a JSON document as a stream, for readers that want a
// few of its values and must skip the rest cheaply.
package jsonscan

import (
	"bytes"
	"hash/maphash"
	"io"
	"iter"
	"math"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
)

// Limits on a document.
const (
	MaxDepth = 10_000   // of nesting, which jsontext enforces
	MaxValue = 16 << 20 // bytes in one string that is read
)

const maxShared = 1 << 10

// Scanner reads one document at a time; call [Scanner.Reset] first. The first
// error stops it: loops end, values are zero, and [Scanner.End] reports it.
// Null reads as the zero value of every type.
type Scanner struct {
	dec      jsontext.Decoder
	src      source
	err      error
	unquoted []byte
	strings  readtext.Strings

	seed   maphash.Seed
	shared [256]string
}

// Reset starts on a new document and keeps the buffers.
func (s *Scanner) Reset(r io.Reader) {
	s.src, s.err = source{r: r, dec: &s.dec}, nil
	s.dec.Reset(&s.src, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// Object yields the keys of the next value. A key is valid until the scanner
// is used again. A member that the loop's body does not read is skipped.
func (s *Scanner) Object() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if !s.open('{', "an object") {
			return
		}
		for s.more('}') {
			key := s.unquote(s.value())
			at := s.dec.InputOffset()
			if s.err != nil || !yield(key) {
				return
			}
			s.skipUnread(at)
		}
	}
}

// Array yields once for each element of the next value. An element that the
// loop's body does not read is skipped.
func (s *Scanner) Array() func(yield func() bool) {
	return func(yield func() bool) {
		if !s.open('[', "an array") {
			return
		}
		for s.more(']') {
			at := s.dec.InputOffset()
			if !yield() {
				return
			}
			s.skipUnread(at)
		}
	}
}

// IsString reports whether the next value is a string.
func (s *Scanner) IsString() bool { return s.peek() == '"' }

// IsObject reports whether the next value is an object.
func (s *Scanner) IsObject() bool { return s.peek() == '{' }

// Bytes reads a string as valid UTF-8, valid until the scanner is used again.
func (s *Scanner) Bytes() []byte {
	v := s.value()
	if len(v) == 0 || v[0] != '"' {
		s.unexpected(v, "a string")
		return nil
	}
	return s.unquote(v)
}

// Text reads a string.
func (s *Scanner) Text() string { return s.strings.Of(s.Bytes()) }

// FailureText reads a message or a stack. It marks a cut before cleaning can hide it.
func (s *Scanner) FailureText() string {
	return readtext.Clean(failtext.Clip(s.Text(), failtext.MaxRead))
}

// Shared reads a string that is likely to recur, and allocates it once.
func (s *Scanner) Shared() string {
	if s.seed == (maphash.Seed{}) {
		s.seed = maphash.MakeSeed()
	}
	b := s.Bytes()
	if len(b) > maxShared {
		return string(b)
	}
	slot := &s.shared[maphash.Bytes(s.seed, b)%uint64(len(s.shared))]
	if *slot != string(b) {
		*slot = string(b)
	}
	return *slot
}

// Scalar reads a string, or a number or a boolean as it is written. It leaves any other value unread.
func (s *Scanner) Scalar() (text string, ok bool) {
	switch s.peek() {
	case '"':
		return s.Text(), true
	case '0', 't', 'f':
		return string(s.value()), true
	}
	return "", false
}

// Bool reads true or false.
func (s *Scanner) Bool() bool {
	v := s.value()
	if string(v) != "true" && string(v) != "false" {
		s.unexpected(v, "true or false")
	}
	return string(v) == "true"
}

// Float reads a number.
func (s *Scanner) Float() float64 {
	v := s.value()
	f, err := strconv.ParseFloat(string(v), 64)
	if err != nil {
		s.unexpected(v, "a number")
		return 0
	}
	return f
}

// Duration converts a count of units. A negative or absurd count gives zero.
func Duration(count float64, unit time.Duration) time.Duration {
	d := math.Round(count * float64(unit))
	if d > 0 && d < math.MaxInt64 {
		return time.Duration(d)
	}
	return 0
}

func (s *Scanner) peek() jsontext.Kind {
	if s.err != nil {
		return 0
	}
	return s.dec.PeekKind()
}

func (s *Scanner) value() jsontext.Value {
	if s.err != nil {
		return nil
	}
	v, err := s.dec.ReadValue()
	s.check(err)
	return v
}

func (s *Scanner) delimiter() {
	_, err := s.dec.ReadToken()
	s.check(err)
}

func (s *Scanner) open(kind jsontext.Kind, want string) bool {
	if s.peek() != kind {
		s.unexpected(s.value(), want)
		return false
	}
	s.delimiter()
	return true
}

func (s *Scanner) more(end jsontext.Kind) bool {
	if s.peek() == end {
		s.delimiter()
		return false
	}
	return s.err == nil
}

func (s *Scanner) skipUnread(at int64) {
	if s.dec.InputOffset() == at && s.err == nil {
		s.src.skipping = true
		s.check(s.dec.SkipValue()) // token by token, so that it is never held whole
		s.src.skipping = false
	}
}

func (s *Scanner) unquote(v jsontext.Value) []byte {
	if len(v) < 2 {
		return nil
	}
	if bytes.IndexByte(v, '\\') < 0 && utf8.Valid(v) {
		return v[1 : len(v)-1]
	}
	// The only error left is invalid UTF-8, which has been replaced.
	s.unquoted, _ = jsontext.AppendUnquote(s.unquoted[:0], v)
	return s.unquoted
}
