package xmlscan

import (
	"bytes"
	"fmt"
	"html"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/orisano/gosax"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
)

// Attrs yields, once, the name and raw value of each attribute of the element
// just opened. Both are valid until the scanner moves; see [Scanner.String].
func (s *Scanner) Attrs() iter.Seq2[[]byte, []byte] {
	return func(yield func(name, raw []byte) bool) {
		for {
			if name, raw := s.attr(); name == nil || !yield(name, raw) {
				return
			}
		}
	}
}

// Attr returns one attribute of the element just opened, as clean text. It consumes the others.
func (s *Scanner) Attr(name string) (value string) {
	for key, raw := range s.Attrs() {
		if string(key) == name {
			value = s.String(raw)
		}
	}
	return value
}

// attr takes half the time of gosax.NextAttribute, since it also folds the name as it goes.
func (s *Scanner) attr() (name, raw []byte) {
	b := s.attrs
	start := skipSpace(b, 0)
	if start == len(b) {
		return nil, nil
	}
	end := start
	for ; end < len(b) && b[end] > ' ' && b[end] != '='; end++ {
		if b[end]-'A' <= 'Z'-'A' {
			b[end] += 'a' - 'A'
		}
	}
	if i := skipSpace(b, end); i < len(b) && b[i] == '=' {
		if i = skipSpace(b, i+1); i < len(b) && (b[i] == '"' || b[i] == '\'') {
			if n := bytes.IndexByte(b[i+1:], b[i]); n >= 0 {
				s.attrs = b[i+n+2:]
				return b[start:end], b[i+1 : i+1+n]
			}
		}
	}
	s.attrs = nil
	s.Fail(fmt.Errorf("an attribute of %q has no quoted value", "<"+string(s.name)+">"))
	return nil, nil
}

func skipSpace(b []byte, i int) int {
	for i < len(b) && b[i] <= ' ' {
		i++
	}
	return i
}

// String returns an attribute's raw value as clean text.
func (s *Scanner) String(raw []byte) string {
	if readtext.IsPlain(raw) {
		return s.strings.Of(raw)
	}
	s.scratch = appendUnescaped(s.scratch[:0], s.toUTF8(raw))
	return readtext.Clean(string(s.scratch))
}

// Text consumes the element just opened and returns its clean text, clipped to limit bytes. It
// includes the text of descendants, except those named in omit.
func (s *Scanner) Text(limit int, omit ...string) string {
	text, clipped := s.scratch[:0], false
	for depth := len(s.starts); len(s.starts) >= depth; {
		s.tokens.reading, s.tokens.cut = len(text) <= limit, false
		kind, token := s.next()
		s.tokens.reading = false
		switch {
		case kind == gosax.EventEOF:
			return ""
		case kind == gosax.EventStart && slices.Contains(omit, string(s.name)):
			for inner := len(s.starts); s.child(inner); {
				continue
			}
		case kind != gosax.EventText && kind != gosax.EventCData:
		case len(text) > limit:
			clipped = true
		case kind == gosax.EventText:
			text = appendUnescaped(text, s.toUTF8(token))
			clipped = clipped || s.tokens.cut
		default:
			text = append(text, s.toUTF8(bytes.TrimSuffix(bytes.TrimPrefix(token, []byte(cdataOpen)), []byte(cdataClose)))...)
			clipped = clipped || s.tokens.cut
		}
	}
	if clipped && !bytes.HasSuffix(text, []byte(failtext.Mark)) {
		text = append(text, failtext.Mark...)
	}
	s.scratch = text
	return failtext.Clip(readtext.Clean(lineFeeds(string(text))), limit)
}

// Content returns the text of the element just opened, without the space around it.
func (s *Scanner) Content() string { return strings.TrimSpace(s.Text(failtext.MaxOwnerless)) }

// lineFeeds turns every line end into a line feed, which gosax does not do in CDATA.
func lineFeeds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func appendUnescaped(dst, raw []byte) []byte {
	start := len(dst)
	dst = append(dst, raw...)
	text, err := gosax.Unescape(dst[start:])
	if err != nil { // a bare ampersand, or an entity that XML lacks
		return append(dst[:start], html.UnescapeString(lineFeeds(string(raw)))...)
	}
	return dst[:start+len(text)]
}

// readDeclaration notes the encoding that an XML declaration names.
func (s *Scanner) readDeclaration(instruction []byte) {
	_, rest, _ := bytes.Cut(lower(instruction), []byte("encoding"))
	if bytes.Contains(rest, []byte("utf-")) {
		return // UTF-16 has been converted, or the declaration could not be read
	}
	if fields := bytes.FieldsFunc(rest, func(r rune) bool { return bytes.ContainsRune([]byte(`= "'`), r) }); len(fields) > 0 {
		s.charset, _ = htmlindex.Get(string(fields[0])) // nil if unknown, which matters only to invalid bytes
	}
}

// toUTF8 applies the declared encoding, but only to text that is not valid UTF-8: a file
// converted to UTF-8 often keeps its old declaration.
func (s *Scanner) toUTF8(text []byte) []byte {
	if s.charset == nil || utf8.Valid(text) {
		return text
	}
	if decoded, err := s.charset.NewDecoder().Bytes(text); err == nil {
		return decoded
	}
	return text
}
