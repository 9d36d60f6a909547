// Package tap reads the Test Anything Protocol, versions 12 to 14.
//
// A test's suite is the path of the subtests around it, and only the innermost
// tests are results. A TODO is skipped. "Bail out!", a plan that is missing or
// not met, and a parent that fails on its own are failures that no test owns.
//
// Subtests may nest 64 deep. The first 64 KiB of a line are read, or 2 MiB after a failure.
package tap

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

const (
	maxLine  = 64 << 10
	maxDepth = 64
)

// Format is a TAP stream.
type Format struct{}

// Name returns "tap".
func (Format) Name() string { return "tap" }

// Claims reports whether the name ends in ".tap".
func (Format) Claims(fileName string) bool { return strings.EqualFold(filepath.Ext(fileName), ".tap") }

// Detect reports whether head is the start of a TAP stream. After lines that
// are not TAP, it takes a version line, or both a plan and the first test.
func (Format) Detect(head []byte) bool {
	if text := bytes.TrimSpace(head); len(text) == 0 || text[0] == '<' || text[0] == '{' {
		return false // XML and JSON reports may quote TAP
	}
	var foreign, planned, began bool
	for line := range bytes.Lines(head) {
		line = trimEnd(line)
		_, isPlan := parsePlan(line)
		_, number, _, isPoint := cutPoint(line)
		planned, began = planned || isPlan, began || number == 1 || isPoint && planned
		switch {
		case isVersion(line), planned && began, !foreign && (planned || began || isBail(line)):
			return true
		case !isPoint && len(line) > 0 && !bytes.ContainsAny(line[:1], "#>$ "): // npm's banner starts with ">", Yarn's with "$"
			foreign = true
		}
	}
	return false
}

// Read reads one stream, or several that follow one another.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	in := bufio.NewReaderSize(r, maxLine)
	p := parser{open: []*scope{{}}}
	for n := 1; ; n++ {
		line, err := in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) && p.pending && p.last.Status.Red() {
			for line = bytes.Clone(line); errors.Is(err, bufio.ErrBufferFull) && len(line) <= failtext.MaxRead+maxLine; {
				var more []byte
				more, err = in.ReadSlice('\n')
				line = append(line, more...)
			}
		}
		p.line(trimEnd(line))
		if len(p.open) > maxDepth+1 {
			return nil, fmt.Errorf("line %d: subtests nest more than %d deep", n, maxDepth)
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = in.ReadSlice('\n')
		}
		if errors.Is(err, io.EOF) {
			return p.finish()
		} else if err != nil {
			return nil, fmt.Errorf("line %d: %w", n, err)
		}
	}
}
