// Package googletest reads what googletest writes with --gtest_output=json.
//
// A test has the suite and the name that --gtest_filter knows, and its properties are
// its labels. A failure in the set-up or tear-down of a suite or of an environment is
// a broken result that no test owns.
package googletest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
	"github.com/testdelta/testdelta/internal/xmlreport"
)

// Format is googletest's JSON.
type Format struct{}

// Name returns "googletest".
func (Format) Name() string { return "googletest" }

// Detect reports whether head is the start of googletest's JSON. What --gtest_list_tests
// writes has no failures to count, and is no report.
func (Format) Detect(head []byte) bool {
	if !bytes.Contains(head, []byte(`"testsuites"`)) {
		return false
	}
	top, suite := jsonscan.Sniff(head), jsonscan.Sniff(head, "testsuites")
	return top.Has("testsuites", "failures") && (suite.Has("testsuite") || len(suite) == 0 && top["name"] == "AllTests")
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var (
		p              parser
		listed, failed bool
	)
	p.Reset(r)
	for key := range p.Object() {
		switch name := string(key); {
		case p.IsString(): // a property may have the name of any member
		case name == "failures" || name == "errors":
			failed = p.Int() > 0 || failed
		case name == "testsuites":
			listed = true
			for range p.Array() {
				p.suite()
			}
		}
	}
	run, err := p.Finish(failed)
	if err != nil && strings.Contains(err.Error(), "'{' after array element") {
		return nil, fmt.Errorf("%w: older versions of googletest leave out this comma when a test environment fails; --gtest_output=xml shows that failure", err)
	}
	if err == nil && !listed {
		return nil, errors.New(`not googletest's JSON: it has no "testsuites"`)
	}
	return run, err
}

type parser struct{ jsonreport.Parser }

func (p *parser) suite() {
	name := ""
	for key := range p.Object() {
		switch key := string(key); {
		case key == "name":
			name = readtext.Clean(p.Text())
		case key == "testsuite" && !p.IsString():
			for range p.Array() {
				p.Add(p.test(name))
			}
		}
	}
}

func (p *parser) test(suite string) (r testdelta.Result) {
	var (
		status, result  string
		failures, skips jsonreport.Failures
	)
	for key := range p.Object() {
		switch key := string(key); {
		case key == "name":
			r.Name = readtext.Clean(p.Text())
		case key == "classname":
			r.Suite = readtext.Clean(p.Shared())
		case key == "file":
			r.File = readtext.Clean(p.Shared())
		case key == "line":
			r.Line = p.Int()
		case key == "status":
			status = strings.ToLower(p.Shared())
		case key == "result":
			result = strings.ToLower(p.Shared())
		case key == "time":
			text, _ := p.Scalar()
			r.Duration = readtext.Seconds([]byte(strings.TrimSuffix(text, "s")))
		case key == "timestamp" || key == "value_param" || key == "type_param":
		case p.IsString():
			r.Labels = xmlreport.WithLabel(r.Labels, testdelta.Label{Name: readtext.Clean(key), Value: readtext.Clean(p.Shared())})
		case key == "failures":
			p.parts(&failures)
		case key == "skipped":
			p.parts(&skips)
		}
	}
	r.Suite, r.Scope = cmp.Or(r.Suite, suite), scope(r.File)
	switch {
	case len(failures.All) > 0:
		r.Status = testdelta.Failed
	case status == "notrun" || result == "skipped" || result == "suppressed":
		r.Status, failures = testdelta.Skipped, skips
	case status == "run" && (result == "completed" || result == ""): // 1.8 has no result
		r.Status = testdelta.Passed
		return r
	}
	if r.Name == "" && r.Status.Red() {
		r.Name, r.Status, r.Ownerless = failtext.SuiteError, testdelta.Broken, true
	}
	trace.Explain(&r, failures.All...)
	return r
}

// scope returns a test's file without the way up from the build folder.
func scope(file string) string {
	file = jsonreport.InFile(file).Scope
	for strings.HasPrefix(file, "../") {
		file = file[len("../"):]
	}
	return file
}

// parts reads a test's failures or skips.
func (p *parser) parts(list *jsonreport.Failures) {
	for range p.Array() {
		var f trace.Failure
		for key := range p.Object() {
			if string(key) == "failure" || string(key) == "message" {
				f = part(p.FailureText())
			}
		}
		list.Add(f)
	}
}

// part splits a failure into its message and its first line, which is "file:line" or "unknown file".
func part(text string) trace.Failure {
	where, message, _ := strings.Cut(text, "\n")
	colon := strings.LastIndexByte(where, ':')
	if line, err := strconv.Atoi(where[colon+1:]); err == nil && line > 0 && colon > 0 {
		return trace.Failure{Message: message, Place: testdelta.Place{File: where[:colon], Line: line}}
	}
	return trace.Failure{Message: strings.TrimPrefix(text, "unknown file\n")}
}
