// Package hitspec reads the report of "hitspec run --output json".
//
// A test's suite is its file. One with an error got no response and is broken.
// Headers and captures are dropped, and masked where a message repeats them.
package hitspec

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// maxUnmasked is past the bound on a failure's text, so that a secret across the bound is still whole when masked.
const maxUnmasked = failtext.MaxRead

// Format is hitspec's JSON report.
type Format struct{}

// Name returns "hitspec".
func (Format) Name() string { return "hitspec" }

// Detect reports whether head is the start of a hitspec report.
func (Format) Detect(head []byte) bool {
	if !bytes.Contains(head, []byte(`"summary"`)) && !bytes.Contains(head, []byte(`"tests"`)) {
		return false
	}
	summarized := jsonscan.Sniff(head, "summary").Has("total", "passed")
	if test := jsonscan.Sniff(head, "tests"); test.Has("name", "passed") {
		return summarized || test.Has("file")
	} else if test.HasAny("status", "outcome") {
		return false
	}
	// No whole test to go by: the report is empty or cut.
	for key := range jsonscan.Sniff(head) {
		if key != "summary" && key != "tests" && key != "duration" && key != "time" {
			return false
		}
	}
	return summarized
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var (
		p      = parser{secrets: secrets{}}
		tests  readtext.Pile
		listed bool
		failed float64
	)
	tests.Expect(r)
	p.Reset(bufio.NewReaderSize(r, 64<<10))
	for key := range p.Object() {
		switch string(key) {
		case "summary":
			for key := range p.Object() {
				if string(key) == "failed" {
					failed = p.Float()
				}
			}
		case "tests":
			listed = true
			for range p.Array() {
				tests.Add(p.test())
			}
		}
	}
	if err := p.End(); err != nil {
		return nil, err
	}
	if !listed {
		return nil, errors.New(`not a hitspec report: it has no "tests"`)
	}
	run := testdelta.Run{Results: tests.All()}
	if red := run.Counts().Red(); failed > float64(red) {
		return nil, fmt.Errorf("the summary counts %v failed tests, but %d are listed", failed, red)
	}
	// A value captured by one test may turn up in the message of any other.
	mask := jsonscan.Masker(slices.Collect(maps.Keys(p.secrets)))
	for i := range run.Results {
		if res := &run.Results[i]; res.Status != testdelta.Passed {
			trace.Explain(res, trace.Failure{Message: mask.Replace(readtext.Clean(res.Message))})
		}
	}
	return &run, nil
}

type parser struct {
	jsonscan.Scanner
	secrets secrets
}

func (p *parser) test() testdelta.Result {
	var (
		res           testdelta.Result
		skipped       bool
		reason, fault string
		failures      []string
	)
	for key := range p.Object() {
		switch string(key) {
		case "name":
			res.Name = readtext.MaskAddresses(p.Text())
		case "file":
			res.File = p.Shared()
			res.Suite = strings.ReplaceAll(res.File, `\`, "/") // the same test on Windows
		case "passed":
			res.Status = testdelta.Failed
			if p.Bool() {
				res.Status = testdelta.Passed
			}
		case "skipped":
			skipped = p.Bool()
		case "skipReason":
			reason = p.Text()
		case "duration":
			res.Duration = jsonscan.Duration(p.Float(), time.Millisecond)
		case "error":
			fault = p.Text()
		case "captures":
			p.noteSecrets()
		case "request":
			if res.Status != testdelta.Passed {
				p.request()
			}
		case "assertions":
			if res.Status != testdelta.Passed {
				failures = p.failedAssertions()
			}
		}
	}
	switch {
	case skipped:
		res.Status, res.Message = testdelta.Skipped, reason
	case fault != "":
		res.Status, res.Message = testdelta.Broken, bareURLs(fault)
	case res.Status == testdelta.Failed:
		res.Message = strings.Join(failures, "\n")
	}
	res.Message = failtext.Clip(res.Message, maxUnmasked)
	return res
}

func (p *parser) request() {
	for key := range p.Object() {
		if string(key) == "headers" {
			p.noteSecrets()
		}
	}
}

// noteSecrets reads an object of headers or captures.
func (p *parser) noteSecrets() {
	for key := range p.Object() {
		if !isMediaHeader(key) && p.IsString() {
			p.secrets.add(p.Shared())
		}
	}
}

func (p *parser) failedAssertions() (lines []string) {
	size := 0
	for range p.Array() {
		var (
			subject, operator, message string
			passed                     bool
		)
		for key := range p.Object() {
			switch string(key) {
			case "subject":
				subject = p.Shared()
			case "operator":
				operator = p.Shared()
			case "message":
				message = p.Text()
			case "passed":
				passed = p.Bool()
			}
		}
		if passed {
			continue
		}
		if message == "" || isHeaderSubject(subject) {
			message = fmt.Sprintf("the %q assertion failed", operator)
		}
		if size <= maxUnmasked+1 { // enough to be cut, and so marked
			lines = append(lines, strings.TrimPrefix(subject+": "+message, ": "))
			size += len(lines[len(lines)-1]) + 1
		}
	}
	return lines
}
