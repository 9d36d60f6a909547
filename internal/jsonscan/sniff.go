package jsonscan

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Members are the keys of an object, each with its value if that is a string.
type Members map[string]string

// Has reports whether every one of the keys is there.
func (m Members) Has(keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !m.HasAny(key) })
}

// HasAny reports whether at least one of the keys is there.
func (m Members) HasAny(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { _, ok := m[key]; return ok })
}

// Sniff returns the members of the object at path, as far as they appear in head, the start of a
// document. Where a key holds an array, its first element is used.
func Sniff(head []byte, path ...string) Members {
	var s Scanner
	s.Reset(bytes.NewReader(head))
	if s.peek() != '{' {
		return nil
	}
	for _, step := range path {
		if !s.enter(step) {
			return nil
		}
	}
	members := Members{}
	for key := range s.Object() {
		name, value := string(key), ""
		if s.IsString() {
			value = s.Text()
		}
		members[name] = value
	}
	return members
}

func (s *Scanner) enter(name string) bool {
	for key := range s.Object() {
		if string(key) == name {
			if s.peek() == '[' {
				s.delimiter()
			}
			return true
		}
	}
	return false
}

// Cut reports whether data ends before its first JSON value does.
func Cut(data []byte) bool {
	err := jsontext.NewDecoder(bytes.NewReader(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)).SkipValue()
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// Fault returns the syntax error in the first JSON value of head, the start of a document, or
// nil. It is not an error that head ends too soon.
func Fault(head []byte) error {
	if Cut(head) {
		return nil
	}
	var s Scanner
	s.Reset(bytes.NewReader(head))
	s.skipUnread(0)
	return s.err
}
