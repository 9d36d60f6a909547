// Package junit reads JUnit XML, in the dialects of Surefire, Gradle, pytest,
// Jest, Vitest, Mocha, Node, Playwright, gotestsum, PHPUnit, CTest and others.
//
// A test's suite is its classname, or else the path of the suites around it.
// Nested suites that the classname does not account for lead the test's name.
// So does Playwright's project, as in "[firefox] logs in".
// A test's scope is its file, or the device that Flank ran it on.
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
	results, groups := p.finish()
	readtext.SetGroups(r, groups)
	return &testdelta.Run{Results: results}, nil
}

type parser struct {
	*xmlscan.Scanner
	scope   scope
	results readtext.Pile
	in      suite // the innermost

	count    int // of results
	sections []section

	faults       int            // failures met so far, retried and expected ones included
	red          int            // cases
	redElsewhere map[string]int // red cases in a suite of another name, by class
	claims       []claim

	rawClass, rawFile []byte // the last ones read, which the next case most often repeats
	class, file       string
}

func (p *parser) members() {
	for element := range p.Children() {
		switch string(element) {
		case "testcase":
			p.testCase()
		case "testsuite", "testsuites":
			p.suite(string(element) == "testsuite")
		case "error", "failure":
			p.faults++
			p.add(new(p.suiteFault(p.outcome(testdelta.Broken))))
		case "properties":
			p.device()
		case "system-out", "system-err":
		default:
			p.members()
		}
	}
}

func (p *parser) add(r *testdelta.Result, failures ...trace.Failure) {
	p.count++
	p.results.Add(*r, failures...)
}

func (p *parser) testCase() {
	c, flaky, id := testCase{nameless: true}, false, ""
	for key, raw := range p.Attrs() {
		switch string(key) {
		case "name":
			if c.name, c.nameless = p.class, false; !bytes.Equal(raw, p.rawClass) { // jest-junit's class is the name
				c.name = p.String(raw)
			}
		case "classname":
			c.class = p.intern(raw, &p.rawClass, &p.class)
		case "file", "filename":
			c.file = p.intern(raw, &p.rawFile, &p.file)
		case "line":
			c.line, _ = strconv.Atoi(string(raw)) // zero if unknown
		case "time":
			c.duration = readtext.Seconds(raw)
		case "id":
			if len(bytes.Trim(raw, "0123456789")) > 0 { // a number may be the case's position
				id = p.String(raw)
			}
		case "status", "result", "outcome":
			c.declared.read(raw)
		case "flaky":
			flaky = bytes.EqualFold(raw, []byte("true"))
		}
	}
	for element := range p.Children() {
		switch string(element) {
		case "failure":
			c.add(p.outcome(testdelta.Failed))
		case "error":
			c.add(p.outcome(testdelta.Broken))
		case "skipped", "aborted": // Ant writes a failed assumption as aborted
			c.add(p.outcome(testdelta.Skipped))
		case "flakyfailure", "rerunfailure":
			p.retry(&c, element[0] == 'f', testdelta.Failed)
		case "flakyerror", "rerunerror":
			p.retry(&c, element[0] == 'f', testdelta.Broken)
		case "testcase":
			p.testCase()
		case "system-out", "system-err", "properties":
		default:
			c.declared.readElement(element)
		}
	}
	if p.in.host != "" && p.in.attrs == playwrightAttrs && c.class == p.scope.innermost() {
		c.name = inProject(p.in.host, c.name)
	}
	result, failures := c.unexplained(&p.scope)
	if flaky && p.in.flakes > 0 {
		result, failures = c.result(&p.scope), nil
		passOnRetry(&result)
	}
	if result.Status.Red() {
		p.countRed(c.class)
	}
	if result.Status.Red() || len(c.retries) > 0 || slices.ContainsFunc(c.outcomes, outcome.red) {
		p.faults++
	}
	if id == "" {
		p.add(&result, failures...)
	} else {
		p.addWithID(&result, id, failures)
	}
}

// retry reads an attempt other than the deciding one.
func (p *parser) retry(c *testCase, thenPassed bool, status testdelta.Status) {
	o := p.outcome(status)
	attempt := testdelta.Result{ID: p.scope.id(c.class, c.name, c.file), Status: status, Duration: o.duration, File: c.file}
	trace.Explain(&attempt, o.failure())
	c.retries = append(c.retries, trace.Attempt(&attempt))
	if !thenPassed {
		c.declared.status = status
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
