// Package xmlscan streams the elements of an XML report in constant memory.
//
// It is strict about structure, because a cut or spliced report must not pass
// for a whole one, and lenient about characters, because runners write ones
// that XML forbids. It expands no entity that a document defines. Of a very
// long text or attribute value it keeps the first 4 MiB, and marks the cut.
//
// Element and attribute names are given in lower case, and element names
// without their namespace prefix.
package xmlscan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"sync"

	"github.com/orisano/gosax"
	"golang.org/x/text/encoding"

	"github.com/testdelta/testdelta/internal/readtext"
)

// MaxDepth is the limit on the nesting of elements.
const MaxDepth = 256

const (
	maxName    = 1 << 10
	cdataOpen  = "<![CDATA["
	cdataClose = "]]>"
)

// Scanner is a position in a document. Its first error ends every loop over it.
type Scanner struct {
	tokens  tokenizer
	charset encoding.Encoding // the declared one, if it is known
	err     error

	names  []byte // the names of the open elements, concatenated
	starts []int  // where each begins in names
	empty  bool   // the innermost element is self-closing

	name    []byte // of the element just opened
	attrs   []byte // the rest of its tag
	scratch []byte
	strings readtext.Strings
}

var scanners = sync.Pool{New: func() any { return &Scanner{tokens: newTokenizer()} }}

// Scan calls read with a scanner at the start of r, which is valid during that
// call, and returns the first error met, with its line.
func Scan(r io.Reader, read func(*Scanner)) error {
	s := scanners.Get().(*Scanner)
	defer scanners.Put(s)
	*s = Scanner{tokens: s.tokens, names: s.names[:0], starts: s.starts[:0], name: s.name, scratch: s.scratch}
	s.tokens.reset(r)
	defer s.tokens.reset(nil)
	read(s)
	return s.err
}

// Roots is [Scanner.Children] for the start of a document. It fails if there is no root element,
// or one whose name is not in names. what describes the expected root in that error.
func (s *Scanner) Roots(what string, names ...string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		found := false
		for name := range s.Children() {
			if found = slices.Contains(names, string(name)); !found {
				s.Fail(fmt.Errorf("the root element is %q, not %s", name, what))
				return
			}
			if !yield(name) {
				return
			}
		}
		if !found {
			s.Fail(errors.New("there is no XML element"))
		}
	}
}

// Root returns the name of the root element of the document that starts with
// head, or "" if head is not XML or ends before the root's name does.
func Root(head []byte) string {
	for {
		head = bytes.TrimLeft(head, " \t\r\n")
		end := ">"
		switch {
		case len(head) < 2 || head[0] != '<':
			return ""
		case bytes.HasPrefix(head, []byte("<!--")):
			end = "-->"
		case head[1] == '!':
			if i := bytes.IndexAny(head, "[>"); i >= 0 && head[i] == '[' {
				end = "]>"
			}
		case head[1] != '?':
			return string(appendLocal(nil, head[1:max(bytes.IndexAny(head, " \t\r\n/>"), 1)]))
		}
		_, head, _ = bytes.Cut(head, []byte(end))
	}
}

// Children yields the name of each child of the element just opened, or of
// each root at the start. The loop's body may read the child's attributes, and
// then its text or children; whatever it leaves is skipped. The name is valid
// until the scanner moves.
func (s *Scanner) Children() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for depth := len(s.starts); s.child(depth); {
			if !yield(s.name) {
				return
			}
		}
	}
}

// child moves to the next child of the element that is open at depth.
func (s *Scanner) child(depth int) bool {
	for len(s.starts) >= depth {
		switch kind, _ := s.next(); {
		case kind == gosax.EventEOF:
			return false
		case kind == gosax.EventStart && len(s.starts) == depth+1:
			return true
		}
	}
	return false
}

// Fail ends the scan with an error at the current line.
func (s *Scanner) Fail(err error) {
	if s.err == nil {
		s.err = fmt.Errorf("line %d: %w", s.tokens.line(), err)
	}
}

// next returns the next token, or EventEOF at the end and after an error.
func (s *Scanner) next() (kind uint8, token []byte) {
	if s.err != nil {
		return gosax.EventEOF, nil
	}
	if s.empty {
		s.empty = false
		s.pop()
		return gosax.EventEnd, nil
	}
	kind, token, err := s.tokens.next()
	switch {
	case err != nil && errors.Is(err, io.EOF), kind == gosax.EventEOF && len(s.starts) > 0:
		err = s.cutShort()
	case kind == gosax.EventStart:
		err = s.open(token)
	case kind == gosax.EventEnd:
		err = s.close(token)
	case kind == gosax.EventProcessingInstruction:
		s.readDeclaration(token)
	}
	if err != nil {
		s.Fail(err)
		return gosax.EventEOF, nil
	}
	return kind, token
}

// ErrCut is wrapped by the error for a document that ends too soon.
var ErrCut = errors.New("the XML is cut short")

func (s *Scanner) cutShort() error {
	if len(s.starts) == 0 {
		return fmt.Errorf("%w inside a tag", ErrCut)
	}
	return fmt.Errorf("%w: %q is never closed", ErrCut, "<"+string(s.innermost())+">")
}

func (s *Scanner) open(tag []byte) error {
	name, attrs := gosax.Name(tag)
	switch {
	case len(s.starts) == MaxDepth:
		return fmt.Errorf("elements nest deeper than the limit of %d", MaxDepth)
	case len(name) == 0 || len(name) > maxName:
		return errors.New("a tag has no valid name")
	}
	s.starts = append(s.starts, len(s.names))
	s.names = append(s.names, name...)
	s.name, s.attrs = appendLocal(s.name[:0], name), attrs
	s.empty = tag[len(tag)-2] == '/'
	return nil
}

func (s *Scanner) close(tag []byte) error {
	if len(s.starts) == 0 {
		return fmt.Errorf("%.80q closes nothing", tag)
	}
	if name, _ := gosax.Name(tag); !bytes.Equal(name, s.innermost()) {
		return fmt.Errorf("%.80q does not close %q", tag, "<"+string(s.innermost())+">")
	}
	s.pop()
	return nil
}

func (s *Scanner) innermost() []byte { return s.names[s.starts[len(s.starts)-1]:] }

func (s *Scanner) pop() {
	last := len(s.starts) - 1
	s.names, s.starts = s.names[:s.starts[last]], s.starts[:last]
}

func appendLocal(dst, name []byte) []byte {
	start, prefixed := len(dst), false
	for _, c := range name {
		switch {
		case c == ':' && !prefixed:
			dst, prefixed = dst[:start], true
			continue
		case 'A' <= c && c <= 'Z':
			c += 'a' - 'A'
		}
		dst = append(dst, c)
	}
	return dst
}

// lower folds ASCII letters in place.
func lower(b []byte) []byte {
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] = c + 'a' - 'A'
		}
	}
	return b
}
