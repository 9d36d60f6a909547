package formats

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
)

const headSize = 64 << 10

// report is the result of reading one file. It is zero for a file that was skipped.
type report struct {
	found  bool
	run    *testdelta.Run // nil if a Collector took the file
	groups []readtext.Group
	failed []int  // the results with a failed attempt, before any are folded
	folder string // the real path of the folder that holds the file
	digest uint64
	// lostFolder is the start that was taken off the paths of another machine's files.
	lostFolder string
	// written is the file's modification time. It is set only for a regular
	// file that may hold a failure, and only if the runner's exit status is not 0.
	written time.Time
}

// worker reads one file after another with the same buffers.
type worker struct {
	Loader
	bytes                  *atomic.Int64 // read by all workers
	readers                []reader
	raw, unzipped, decoded [headSize]byte
}

func (w *worker) load(ctx context.Context, at file) (report, error) {
	if at.path == stdinPath {
		if w.Stdin == nil {
			return w.read(ctx, at, os.Stdin)
		}
		return w.read(ctx, at, w.Stdin)
	}
	mode := os.O_RDONLY
	if !at.named { // a regular file, so O_NONBLOCK changes nothing but saves four system calls in package os
		mode |= syscall.O_NONBLOCK
	}
	f, err := os.OpenFile(at.path, mode, 0)
	if err != nil {
		return report{}, cause(err)
	}
	defer func() { _ = f.Close() }() // only read from
	r, err := w.read(ctx, at, f)
	if err == nil && w.ExitCode != 0 && r.found && (r.run == nil || r.run.Counts().Red() > 0) {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			r.written = info.ModTime()
		}
	}
	return r, err
}

func (w *worker) read(ctx context.Context, at file, r io.Reader) (report, error) {
	in := &source{ctx: ctx, r: r, worker: w}
	in.hash.Reset()
	head, text, err := w.decode(in)
	if err != nil {
		return report{}, cause(err)
	}
	name := strings.TrimSuffix(filepath.Base(at.path), ".gz")
	format, err := w.choose(name, at.named && !w.PassOver, head)
	if format == nil {
		return report{}, err
	}
	var run *testdelta.Run
	var groups []readtext.Group
	if format.add != nil {
		err = format.add(text)
	} else {
		grouped := &groupReader{Reader: text}
		run, err = format.Read(in.withLen(grouped, len(head)))
		groups = grouped.groups
	}
	if n := len(groups); n > 0 && (run == nil || groups[n-1].To > len(run.Results)) {
		groups = nil // a format that wraps a built-in one has dropped results
	}
	if err == nil {
		_, err = io.Copy(io.Discard, text) // read the rest, so that the digest and gzip's checksum cover the whole file
	}
	folder := at.real[:max(strings.LastIndexByte(at.real, filepath.Separator), 0)] // the path is clean already
	return report{found: true, run: run, groups: groups, folder: folder, digest: in.hash.Sum64()}, err
}

// decode returns the start of the input and the whole of it, both
// decompressed and as UTF-8 without a byte order mark.
func (w *worker) decode(in io.Reader) (head []byte, text io.Reader, err error) {
	head, text, err = peek(in, w.raw[:])
	if err == nil && bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		if text, err = gunzip(text); err == nil {
			head, text, err = peek(text, w.unzipped[:])
		}
	}
	if err == nil && (bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff"))) {
		return peek(transform.NewReader(text, unicode.BOMOverride(transform.Nop)), w.decoded[:])
	}
	if rest, ok := bytes.CutPrefix(head, []byte("\ufeff")); ok && err == nil {
		_, err = io.CopyN(io.Discard, text, int64(len(head)-len(rest)))
		head = rest
	}
	return head, text, err
}

// peek fills buf from r, and returns what it got and a reader of all of r.
func peek(r io.Reader, buf []byte) (head []byte, all io.Reader, err error) {
	n := 0
	for n < len(buf) && err == nil { // io.ReadFull would hide r's own io.ErrUnexpectedEOF
		var got int
		got, err = r.Read(buf[n:])
		n += got
	}
	if errors.Is(err, io.EOF) {
		return buf[:n], bytes.NewReader(buf[:n]), nil
	}
	return buf[:n], io.MultiReader(bytes.NewReader(buf[:n]), r), err
}
