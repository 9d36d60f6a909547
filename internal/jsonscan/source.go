package jsonscan

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// maxSkipped is about how much of a skipped string the decoder gets. The rest is discarded.
const maxSkipped = 64 << 10

var errLong = fmt.Errorf("a JSON value is longer than the limit of %d MiB", MaxValue>>20)

// source is the decoder's input. It counts lines, and limits how much the decoder buffers.
type source struct {
	r       io.Reader
	dec     *jsontext.Decoder
	bytes   int64 // bytes given to the decoder
	dropped int64 // bytes discarded before the decoder saw them
	lines   int

	skipping bool  // the current value is being skipped
	examined int64 // the offset of the last long token
	dropping bool  // that token is a string that has not ended
	escape   escape
}

func (c *source) Read(p []byte) (int, error) {
	at := c.dec.InputOffset()
	held := c.bytes - at
	if held >= MaxValue {
		return 0, errLong
	}
	p = p[:min(int64(len(p)), MaxValue-held)]
	if c.skipping && held > maxSkipped && c.examined != at {
		c.examined = at
		c.examine(c.dec.UnreadBuffer())
	}
	finishing := c.dropping && c.escape != 0 // the decoder must see the whole of an escape it has begun
	if finishing {
		p = p[:min(len(p), 1)]
	} else if c.dropping {
		if err := c.dropTail(); err != nil {
			return 0, err
		}
	}
	n, err := c.r.Read(p)
	if finishing && n > 0 {
		c.escape = c.escape.after(p[0])
	}
	c.bytes += int64(n)
	c.lines += countLines(p[:n])
	return n, err
}

// examine sets dropping if the decoder's unfinished token is a string.
func (c *source) examine(token []byte) {
	c.dropping, c.escape = bytes.HasPrefix(bytes.TrimLeft(token, " \t\r\n,:"), []byte(`"`)), 0
	for _, b := range token {
		c.escape = c.escape.after(b)
	}
}

// dropTail discards the input up to a closing quote, or a byte that no string may hold.
func (c *source) dropTail() error {
	in := bufio.NewReaderSize(c.r, maxSkipped) // c.r itself, after the first time
	c.r, c.dropping = in, false
	for {
		b, err := in.ReadByte()
		if err != nil {
			return err
		}
		if b < ' ' || b == '"' && c.escape != afterBackslash {
			return in.UnreadByte()
		}
		c.escape = c.escape.after(b)
		c.dropped++
	}
}

// escape is the state within a string: 0 outside an escape, afterBackslash, or the number of
// digits of a \u escape that are left.
type escape int

const afterBackslash escape = -1

func (e escape) after(b byte) escape {
	switch {
	case e == afterBackslash && b == 'u':
		return 4
	case e > 0:
		return e - 1
	case e == 0 && b == '\\':
		return afterBackslash
	}
	return 0
}

func countLines(b []byte) int { return bytes.Count(b, []byte{'\n'}) }
