package formats

import (
	"context"
	"io"
	"math"
	"os"

	"github.com/cespare/xxhash/v2"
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

// measured is a report's text and how much of its file is left, by which a
// reader can make room for its results at once.
type measured struct {
	io.Reader
	source *source
	size   int64
}

func (m measured) Len() int { return int(min(max(m.size-m.source.read, 0), math.MaxInt)) }

// measure gives the text of a file that is longer than its head a Len method.
func (s *source) measure(text io.Reader, head int) io.Reader {
	if file, ok := s.r.(*os.File); ok && head > headSize/2 {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return measured{text, s, info.Size()}
		}
	}
	return text
}
