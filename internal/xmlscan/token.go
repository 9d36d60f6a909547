package xmlscan

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/orisano/gosax"

	"github.com/testdelta/testdelta/internal/failtext"
)

const (
	window      = 256 << 10            // a longer token is shortened
	keepSkipped = window / 2           // bytes kept of a long text that is skipped
	keepRead    = 2 * failtext.MaxRead // bytes kept of a text or tag that is read, before unescaping
	readSize    = 32 << 10
	maxTag      = 8 << 20 // a tag's size after its values are shortened
)

var errLong = errors.New("token is longer than the window")

// tokenizer runs gosax in constant memory. gosax holds each token whole, so it
// is given the input through a window that starts at the current token. When
// a token fills the window, the tokenizer shortens that one itself.
type tokenizer struct {
	in    *bufio.Reader
	sax   *gosax.Reader
	given int // bytes at the front of in that sax has been given
	used  int // those of them that it has returned as tokens
	lines int // line feeds in the bytes already discarded

	reading bool // the caller wants the text that comes next
	cut     bool // a long text was shortened
}

func newTokenizer() tokenizer {
	return tokenizer{in: bufio.NewReaderSize(nil, window), sax: gosax.NewReaderSize(nil, 2*readSize)}
}

func (t *tokenizer) reset(r io.Reader) {
	t.in.Reset(struct{ io.Reader }{r}) // wrapped, or a *bufio.Reader could be taken for t.in
	t.sax.Reset(t)
	t.given, t.used, t.lines, t.reading = 0, 0, 0, false
}

// next returns a token that is valid until the next call.
func (t *tokenizer) next() (kind uint8, token []byte, err error) {
	event, err := t.sax.Event()
	if err == nil {
		t.used += len(event.Bytes)
		return event.Type(), event.Bytes, nil
	}
	if !errors.Is(err, errLong) {
		return 0, nil, err
	}
	t.given = 0
	t.sax.Reset(t)
	return t.shorten()
}

// Read gives gosax more of the input.
func (t *tokenizer) Read(p []byte) (int, error) {
	t.discard(t.used)
	t.given, t.used = t.given-t.used, 0
	if t.given == window {
		return 0, errLong
	}
	ahead, err := t.in.Peek(min(t.given+min(len(p), readSize), window))
	n := copy(p, ahead[t.given:])
	t.given += n
	if n > 0 && errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}

// buffered returns the next n bytes of in, which has them already.
func (t *tokenizer) buffered(n int) []byte {
	b, _ := t.in.Peek(n)
	return b
}

func (t *tokenizer) discard(n int) {
	t.lines += bytes.Count(t.buffered(n), []byte{'\n'})
	_, _ = t.in.Discard(n) // buffered, so it cannot fail
}

// line returns the line on which the last token ended.
func (t *tokenizer) line() int {
	return 1 + t.lines + bytes.Count(t.buffered(t.used), []byte{'\n'})
}

// shorten consumes the token that fills the window and returns its start.
func (t *tokenizer) shorten() (kind uint8, token []byte, err error) {
	room := keepSkipped
	if t.reading {
		room = keepRead
	}
	switch start := t.buffered(len(cdataOpen)); {
	case start[0] != '<':
		token, err = t.until(nil, "<", room)
		return gosax.EventText, token, err
	case string(start) == cdataOpen:
		token, err = t.through(nil, cdataClose, room)
		return gosax.EventCData, token, err
	case bytes.HasPrefix(start, []byte("<!--")):
		token, err = t.through(nil, "-->", keepSkipped)
		return gosax.EventComment, token, err
	case bytes.ContainsAny(start[1:2], "!?/"):
		return 0, nil, fmt.Errorf("markup is longer than the limit of %d KiB", window>>10)
	}
	token, err = t.shortenTag()
	return gosax.EventStart, token, err
}

func (t *tokenizer) shortenTag() (tag []byte, err error) {
	for len(tag) < maxTag {
		next, err := t.in.Peek(1)
		if err != nil {
			return nil, err
		}
		c := next[0]
		tag = append(tag, c)
		t.discard(1)
		switch c {
		case '>':
			return tag, nil
		case '"', '\'':
			if tag, err = t.through(tag, string(c), max(keepRead-len(tag), keepSkipped)); err != nil {
				return nil, err
			}
		}
	}
	return nil, fmt.Errorf("a tag is longer than the limit of %d MiB", maxTag>>20)
}

// until consumes the input before end and appends it to dst. If it is longer than room, it
// appends only the start and [failtext.Mark].
func (t *tokenizer) until(dst []byte, end string, room int) ([]byte, error) {
	limit, cut := len(dst)+room, false
	for {
		if _, err := t.in.Peek(len(end)); err != nil {
			return nil, err
		}
		ahead := t.buffered(t.in.Buffered())
		n := bytes.Index(ahead, []byte(end))
		found := n >= 0
		if !found {
			n = len(ahead) - len(end) + 1
		}
		cut = cut || n > limit-len(dst)
		dst = append(dst, ahead[:min(n, limit-len(dst))]...)
		t.discard(n)
		if found && cut {
			t.cut = true
			return append(dst, failtext.Mark...), nil
		} else if found {
			return dst, nil
		}
	}
}

// through is like until, and consumes end too.
func (t *tokenizer) through(dst []byte, end string, room int) ([]byte, error) {
	dst, err := t.until(dst, end, room)
	if err != nil {
		return nil, err
	}
	t.discard(len(end))
	return append(dst, end...), nil
}
