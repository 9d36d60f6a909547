package jsonreport

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/testdelta/testdelta/internal/jsonscan"
)

// Stream reads a report that has one JSON event on each line, among other output.
type Stream interface {
	// Scan reads an object with the parser, and reports whether it is an event.
	Scan() bool
	// Apply takes the event that Scan has read, once its line is known to be whole.
	Apply()
	// Print takes the start of a line that is no JSON.
	Print(line []byte)
}

// ReadLines passes the lines of r to s. It holds no line whole, so one may be of any size.
// A damaged event is an error, but in an unfinished last line it is a cut.
func (p *Parser) ReadLines(r io.Reader, s Stream) (cut bool, err error) {
	line := lineReader{in: bufio.NewReaderSize(r, 64<<10)}
	for n, at := 1, int64(0); line.err == nil; n, at = n+1, line.offset {
		line.fill()
		// A test may print text with no line end just before an event.
		if start := bytes.IndexByte(line.rest, '{'); start < 0 {
			s.Print(line.rest)
		} else {
			line.rest = line.rest[start:]
			p.Reset(&line)
			isEvent := s.Scan()
			damage, damaged := errors.AsType[*jsonscan.Error](p.End())
			line.skip()
			switch {
			case !damaged && isEvent:
				s.Apply()
			case damaged && line.err != nil:
				cut = isEvent || start == 0
			case damaged && isEvent:
				damage.Line, damage.Offset = n, damage.Offset+at+int64(start)
				return false, damage
			}
		}
		line.skip()
	}
	if !errors.Is(line.err, io.EOF) {
		return false, line.err
	}
	return cut, nil
}

// lineReader reads up to the end of a line.
type lineReader struct {
	in     *bufio.Reader
	rest   []byte // what is unread of the current piece
	more   bool   // the line has another piece
	offset int64  // of the piece's end
	err    error
}

func (l *lineReader) fill() {
	l.rest, l.err = l.in.ReadSlice('\n')
	l.offset += int64(len(l.rest))
	if l.more = errors.Is(l.err, bufio.ErrBufferFull); l.more {
		l.err = nil
	}
}

func (l *lineReader) skip() {
	for l.more {
		l.fill()
	}
}

func (l *lineReader) Read(p []byte) (int, error) {
	if len(l.rest) == 0 && l.more {
		l.fill()
	}
	if len(l.rest) == 0 {
		return 0, io.EOF
	}
	n := copy(p, l.rest)
	l.rest = l.rest[n:]
	return n, nil
}

// HasLine reports whether a line of head starts an object that holds mark and passes the test.
func HasLine(head []byte, mark string, test func(line []byte) bool) bool {
	if !bytes.Contains(head, []byte(mark)) || bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) { // XML may quote events
		return false
	}
	for line := range bytes.Lines(head) {
		if line[0] == '{' && bytes.Contains(line, []byte(mark)) && test(line) {
			return true
		}
	}
	return false
}
