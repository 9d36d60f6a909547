package ctrf

import (
	"bufio"
	"io"

	"github.com/testdelta/testdelta/internal/failtext"
)

// maxString is how many characters of a JSON string are read: enough to tell that a failure's text is too long.
const maxString = failtext.MaxRead + 1

// clipper drops the tail of every long string in a JSON stream, because the
// scanner holds a string whole to read it.
type clipper struct {
	r        io.Reader
	inString bool
	escaped  bool // the last byte began an escape
	digits   int  // still to come of a \u escape
	kept     int  // bytes of this string
	dropping bool
}

func newClipper(r io.Reader) io.Reader { return &clipper{r: bufio.NewReaderSize(r, 64<<10)} }

func (c *clipper) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		n, err = c.r.Read(p)
		n = c.clip(p[:n])
	}
	return n, err
}

// clip moves the bytes to keep to the start of p, and counts them.
func (c *clipper) clip(p []byte) (n int) {
	s := *c
	for _, b := range p {
		switch {
		case s.escaped:
			s.escaped = false
			if b == 'u' {
				s.digits = 4
			}
		case b == '"':
			s.inString, s.kept, s.digits, s.dropping = !s.inString, 0, 0, false
		case !s.inString:
		case s.digits > 0:
			s.digits--
		default:
			s.escaped = b == '\\'
			s.kept++
			s.dropping = s.dropping || s.kept > maxString
		}
		if !s.dropping {
			p[n] = b
			n++
		}
	}
	*c = s
	return n
}
