package formats

import (
	"context"
	"io"
	"math"
	"os"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta/internal/readtext"
)

// source hashes the bytes of a file as they are read, until ctx ends.
type source struct {
	ctx    context.Context
	r      io.Reader
	worker *worker
	read   int64
	hash   xxhash.Digest
	err    error // kept, so that the end of a file costs one system call
}

func (s *source) Read(p []byte) (n int, err error) {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err == nil {
		n, s.err = s.r.Read(p)
		s.read += int64(n)
		_, _ = s.hash.Write(p[:n]) // never fails
		if w := s.worker; w.Progress != nil {
			w.Progress(w.bytes.Add(int64(n)), -1)
		}
	}
	return n, s.err
}

// groupReader is a report's text. It keeps the groups that the format found.
type groupReader struct {
	io.Reader
	groups []readtext.Group
}

func (g *groupReader) SetGroups(groups []readtext.Group) { g.groups = groups }

// sizedReader is a report's text with the number of bytes left in its file, so that a format can
// allocate its results at once.
type sizedReader struct {
	*groupReader
	source *source
	size   int64
}

func (m sizedReader) Len() int { return int(min(max(m.size-m.source.read, 0), math.MaxInt)) }

// withLen adds a Len method to the text of a large regular file.
func (s *source) withLen(text *groupReader, head int) io.Reader {
	if file, ok := s.r.(*os.File); ok && head > headSize/2 {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return sizedReader{text, s, info.Size()}
		}
	}
	return text
}
