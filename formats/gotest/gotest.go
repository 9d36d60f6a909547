// Package gotest reads the event stream of "go test -json".
//
// A test's suite is its package, and subtests are tests. A failure that no test
// owns, such as a build error, is a broken result named "(package)". A test that
// panicked or never ended is broken and ownerless, since it stopped the rest.
// A benchmark that did not fail is a result only in a package that ran no test.
//
// A restart of a package that runs only its failed tests, as gotestsum's
// --rerun-fails does, is a retry. Any other repeat counts as a result.
package gotest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
)

// Format is the output of "go test -json". Plain text between events is allowed.
type Format struct{}

// manyDownloads is a number of download notices that may fill a head before the first event.
const manyDownloads = 400

// Name returns "gotest".
func (Format) Name() string { return "gotest" }

// Detect reports whether a line of head is a test or build event.
func (Format) Detect(head []byte) bool {
	if bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		return false // XML may quote events
	}
	if bytes.Count(head, []byte("go: downloading ")) > manyDownloads {
		return true
	}
	for line := range bytes.Lines(head) {
		if line[0] != '{' || !bytes.Contains(line, []byte(`"Action"`)) {
			continue
		}
		m := jsonscan.Sniff(line)
		switch m["Action"] {
		case "start":
			if m.Has("Package") {
				return true
			}
		case "run", "output", "pass", "fail", "skip", "build-output", "build-fail":
			if m.HasAny("Package", "ImportPath", "Test") {
				return true
			}
		}
	}
	return false
}

// Read reads a stream, or several one after the other. A package that does not
// end gives a broken result, and an event that is cut or garbled is an error.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var (
		dec    decoder
		stream = newStream()
		lines  = bufio.NewScanner(r)
	)
	lines.Buffer(make([]byte, 64<<10), jsonscan.MaxValue)
	n := 1
	for ; lines.Scan(); n++ {
		line := lines.Bytes()
		e, err := dec.decode(line)
		switch {
		case err != nil:
			return nil, errors.Join(lines.Err(), fmt.Errorf("line %d: damaged event: %w", n, err))
		case e.action != "":
			stream.event(e)
		default:
			stream.text(string(line[:min(len(line), failtext.MaxRead+1)]))
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is longer than the limit of %d MiB", n, jsonscan.MaxValue>>20)
	} else if err != nil {
		return nil, err
	}
	results := stream.finish()
	if len(stream.packages) == 0 {
		return nil, errors.New(`no "go test -json" events`)
	}
	return &testdelta.Run{Results: results}, nil
}

// event is one line of the stream. See "go doc test2json" and "go help buildjson".
type event struct {
	action, pkg, test       string
	importPath, failedBuild string
	output                  []byte
	elapsed                 time.Duration
	attr                    testdelta.Label
}

type decoder struct {
	jsonscan.Scanner
	line  bytes.Reader
	event event
}

// decode returns an event, valid until the next call. Other lines give no action.
func (d *decoder) decode(line []byte) (*event, error) {
	e := &d.event
	*e = event{output: e.output[:0]}
	if !bytes.HasPrefix(line, []byte(`{"`)) {
		return e, nil
	}
	d.line.Reset(line)
	d.Reset(&d.line)
	for key := range d.Object() {
		switch string(key) {
		case "Action":
			e.action = d.Shared()
		case "Package":
			e.pkg = readtext.Name(d.Shared())
		case "Test":
			e.test = readtext.Name(d.Shared())
		case "Output":
			e.output = append(e.output, d.Bytes()...)
		case "Elapsed":
			e.elapsed = jsonscan.Duration(d.Float(), time.Second)
		case "ImportPath":
			e.importPath = d.Shared()
		case "FailedBuild":
			e.failedBuild = d.Shared()
		case "Key":
			e.attr.Name = readtext.Name(d.Shared())
		case "Value":
			e.attr.Value = readtext.Name(d.Text())
		}
	}
	if err := d.End(); err != nil && (e.action != "" || startsLikeEvent(line)) {
		return nil, errors.Unwrap(err)
	}
	return e, nil
}

func startsLikeEvent(line []byte) bool {
	for _, start := range [...]string{`{"Time"`, `{"Action"`, `{"ImportPath"`} {
		if n := min(len(line), len(start)); string(line[:n]) == start[:n] {
			return true
		}
	}
	return false
}
