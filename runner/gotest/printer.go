package gotest

import (
	"bytes"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// printer turns the events of go test -json back into text. Unless verbose, it
// prints only what failed, and each package's last line.
type printer struct {
	w       io.Writer
	verbose bool
	line    []byte               // the start of one that has not ended
	held    map[[2]string][]byte // by package and top-level test
}

func newPrinter(w io.Writer, verbose bool) *printer {
	return &printer{w: w, verbose: verbose, held: map[[2]string][]byte{}}
}

func (p *printer) Write(data []byte) (int, error) {
	for line := range bytes.Lines(data) {
		if p.line = append(p.line, line...); bytes.HasSuffix(line, []byte("\n")) {
			if err := p.Close(); err != nil {
				return 0, err
			}
		}
	}
	return len(data), nil
}

// Close prints the line that has been written so far.
func (p *printer) Close() (err error) {
	var e struct{ Action, Package, Test, Output string }
	line := p.line
	p.line = p.line[:0]
	if json.Unmarshal(line, &e) != nil || e.Action == "" {
		_, err = p.w.Write(line)
		return err
	}
	if p.w == io.Writer(os.Stderr) && strings.HasPrefix(e.Output, "goroutine ") {
		e.Output = " " + e.Output // or a test's crash would read as this program's own
	}
	root, _, isSubtest := strings.Cut(e.Test, "/")
	key := [2]string{e.Package, root}
	switch {
	case p.verbose || e.Action == "build-output":
		_, err = io.WriteString(p.w, e.Output)
	case e.Action == "output" && !strings.HasPrefix(e.Output, "=== "):
		p.held[key] = append(p.held[key], e.Output...)
	case !isSubtest && (e.Action == "fail" || e.Action == "pass" || e.Action == "skip"):
		_, err = p.w.Write(p.end(key, e.Action == "fail"))
	}
	return err
}

// end returns what to print of a test or a package that has ended.
func (p *printer) end(key [2]string, failed bool) []byte {
	text := p.held[key]
	delete(p.held, key)
	switch {
	case key[1] != "" && failed:
		return headingFirst(text, key[1])
	case key[1] != "":
		return nil
	case !failed: // its last line sums it up
		return text[bytes.LastIndexByte(text[:max(len(text)-1, 0)], '\n')+1:]
	}
	var unfinished []byte // what the tests printed that a crash cut short
	for _, other := range slices.SortedFunc(maps.Keys(p.held), func(a, b [2]string) int { return strings.Compare(a[1], b[1]) }) {
		if other[0] == key[0] {
			unfinished = append(unfinished, p.held[other]...)
			delete(p.held, other)
		}
	}
	return append(unfinished, text...)
}

// headingFirst moves a failed test's own line above its output, and drops those of subtests that did not fail.
func headingFirst(text []byte, test string) []byte {
	var heading, rest []byte
	for line := range bytes.Lines(text) {
		switch trimmed := string(bytes.TrimSpace(line)); {
		case strings.HasPrefix(trimmed, "--- FAIL: "+test+" "):
			heading = append(heading, line...)
		case !strings.HasPrefix(trimmed, "--- PASS: ") && !strings.HasPrefix(trimmed, "--- SKIP: "):
			rest = append(rest, line...)
		}
	}
	return append(heading, rest...)
}
