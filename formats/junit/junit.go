// Package junit reads JUnit XML, in the dialects of Surefire, Gradle, pytest,
// Jest, Vitest, Mocha, Node, Playwright, gotestsum, PHPUnit, CTest and others.
//
// A test's suite is its classname, or else the path of the suites around it.
// Nested suites that the classname does not account for lead the test's name.
// So does Playwright's project, as in "[firefox] logs in".
// Captured output and properties are never kept. Elements may nest 256 deep.
package junit

import (
	"bytes"
	"io"
	"slices"
	"strconv"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
	"github.com/testdelta/testdelta/internal/xmlscan"
)

// Format is the JUnit XML format.
type Format struct{}

// Name returns "junit".
func (Format) Name() string { return "junit" }

// Detect reports whether head starts a document of test suites.
func (Format) Detect(head []byte) bool {
	root := xmlscan.Root(head)
	return root == "testsuite" || root == "testsuites"
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var p parser
	p.results.Expect(r)
	err := xmlscan.Scan(r, func(s *xmlscan.Scanner) {
		p.Scanner = s
		for root := range s.Roots("a JUnit test suite", "testsuite", "testsuites") {
			p.suite(string(root) == "testsuite")
		}
	})
	if err != nil {
		return nil, err
	}
	return &testdelta.Run{Results: p.results.All()}, nil
}

type parser struct {
	*xmlscan.Scanner
	scope   scope
	results readtext.Pile
	faults  int // failures met so far, retried and expected ones included

	project string // Playwright's, in the current suite

	rawClass, rawFile []byte // the last ones read, which the next case most often repeats
	class, file       string
}

// suite reads a <testsuite>, or the <testsuites> around them, whose name is no
// part of any identity.
func (p *parser) suite(named bool) {
	name, host, claimsFaults := "", "", false
	attrs := make([]byte, 0, 128)
	for key, raw := range p.Attrs() {
		attrs = append(append(attrs, key...), ' ')
		switch string(key) {
		case "hostname":
			host = p.String(raw)
		case "name":
			name = p.String(raw)
		case "failures", "errors":
			n, _ := strconv.Atoi(string(raw)) // what is no number claims nothing
			claimsFaults = claimsFaults || n > 0
		}
	}
	if named {
		defer p.scope.enter(name)()
	}
	if string(attrs) == playwrightAttrs {
		p.project = host
	}
	before := p.faults
	p.members()
	p.project = ""
	// Totals are often wrong, but they may be the only sign of a failure.
	if claimsFaults && p.faults == before {
		p.suiteFault(outcome{status: testdelta.Broken, body: "the suite counts failures, but lists none"}, false)
	}
}

func (p *parser) members() {
	for element := range p.Children() {
		switch string(element) {
		case "testcase":
			p.testCase()
		case "testsuite", "testsuites":
			p.suite(string(element) == "testsuite")
		case "error", "failure":
			p.suiteFault(p.outcome(testdelta.Broken), true)
		case "properties", "system-out", "system-err":
		default:
			p.members()
		}
	}
}

// suiteFault adds a failure of the current suite itself.
func (p *parser) suiteFault(o outcome, hasText bool) {
	p.faults++
	c := testCase{name: suiteError, outcomes: []outcome{o}}
	result := c.result(&p.scope)
	if !hasText {
		result.Message = ""
	}
	p.results.Add(result)
}

func (p *parser) testCase() {
	var c testCase
	for key, raw := range p.Attrs() {
		switch string(key) {
		case "name":
			c.name = p.String(raw)
		case "classname":
			c.class = p.intern(raw, &p.rawClass, &p.class)
		case "file":
			c.file = p.intern(raw, &p.rawFile, &p.file)
		case "line":
			c.line, _ = strconv.Atoi(string(raw)) // zero if unknown
		case "time":
			c.duration = readtext.Seconds(raw)
		case "status":
			c.declared = declaredStatus(raw)
		}
	}
	for element := range p.Children() {
		switch string(element) {
		case "failure":
			c.add(p.outcome(testdelta.Failed))
		case "error":
			c.add(p.outcome(testdelta.Broken))
		case "skipped":
			c.add(p.outcome(testdelta.Skipped))
		case "flakyfailure", "rerunfailure":
			p.retry(&c, element[0] == 'f', testdelta.Failed)
		case "flakyerror", "rerunerror":
			p.retry(&c, element[0] == 'f', testdelta.Broken)
		case "testcase":
			p.testCase()
		}
	}
	if p.project != "" && c.class == p.scope.innermost() {
		c.name = inProject(p.project, c.name)
	}
	result := c.result(&p.scope)
	if result.Status.Red() || len(c.retries) > 0 || slices.ContainsFunc(c.outcomes, outcome.red) {
		p.faults++
	}
	p.results.Add(result)
}

// retry reads an attempt other than the deciding one.
func (p *parser) retry(c *testCase, thenPassed bool, status testdelta.Status) {
	o := p.outcome(status)
	attempt := testdelta.Result{ID: p.scope.id(c.class, c.name), Status: status, Duration: o.duration, File: c.file}
	trace.Explain(&attempt, o.failure())
	c.retries = append(c.retries, trace.Attempt(&attempt))
	if !thenPassed {
		c.declared = status
	}
}

func (p *parser) outcome(status testdelta.Status) outcome {
	o := outcome{status: status}
	for key, raw := range p.Attrs() {
		switch string(key) {
		case "message":
			o.message = p.String(raw)
		case "type":
			o.kind = p.String(raw)
		case "file":
			o.place.File = readtext.Name(p.String(raw))
		case "line":
			o.place.Line, _ = strconv.Atoi(string(raw)) // zero if unknown
		case "time":
			o.duration = readtext.Seconds(raw)
		}
	}
	o.body = p.Text(failtext.MaxRead, "system-out", "system-err", "properties")
	return o
}

// intern decodes raw, unless it is the same as last time.
func (p *parser) intern(raw []byte, lastRaw *[]byte, last *string) string {
	if !bytes.Equal(raw, *lastRaw) {
		*lastRaw, *last = append((*lastRaw)[:0], raw...), p.String(raw)
	}
	return *last
}
