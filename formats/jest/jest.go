// Package jest reads what "jest --json" and "vitest --reporter=json" write.
//
// A test is known by its file and its full name. A file that does not load, a failed
// hook that no test owns, and a file whose tests did not finish are broken results.
package jest

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// Format is the JSON of Jest and Vitest.
type Format struct{}

// Name returns "jest".
func (Format) Name() string { return "jest" }

// Detect reports whether head is the start of Jest's or Vitest's JSON.
func (Format) Detect(head []byte) bool {
	return bytes.Contains(head, []byte(`"numTotalTests"`)) && jsonscan.Sniff(head).Has("numTotalTests", "testResults") ||
		bytes.Contains(head, []byte(`"numFailedTestSuites"`)) && jsonscan.Sniff(head).Has("numFailedTestSuites", "openHandles") ||
		bytes.Contains(head, []byte(`"assertionResults"`)) && jsonscan.Sniff(head, "testResults").Has("assertionResults")
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var (
		p              parser
		listed, failed bool
	)
	p.Reset(r)
	for key := range p.Object() {
		switch string(key) {
		case "testResults":
			listed = true
			for range p.Array() {
				p.file()
			}
		case "runExecError":
			if f := p.Thrown(); f.Trace != "" {
				p.Add(jsonreport.Ownerless("", f))
			}
		case "success":
			failed = !p.Bool() && p.files > 0 || failed
		case "numFailedTests", "numFailedTestSuites":
			failed = p.Int() > 0 || failed
		case "numTotalTestSuites":
			p.files = p.Int()
		case "wasInterrupted":
			failed = p.Bool() || failed
		}
	}
	run, err := p.Finish(failed)
	if err == nil && !listed {
		return nil, errors.New(`not Jest's JSON: it has no "testResults"`)
	}
	return run, err
}

type parser struct {
	jsonreport.Parser
	files int    // as the totals have it
	tests []test // of the file being read, whose name may come last
}

type test struct {
	name, status      string
	duration          time.Duration
	line, invocations int
	failures, retried []string
	vitest            bool
}

// execError heads the part of a file's message that Jest's failed tests do not account for.
const execError = "● Test suite failed to run"

func (p *parser) file() {
	var name, message, status string
	p.tests = p.tests[:0]
	for key := range p.Object() {
		switch string(key) {
		case "name", "testFilePath":
			name = readtext.Clean(p.Text())
		case "message", "failureMessage":
			message = p.Text()
		case "status":
			status = strings.ToLower(p.Shared())
		case "assertionResults", "testResults":
			for range p.Array() {
				p.tests = append(p.tests, p.test())
			}
		}
	}
	id, red, unfinished := jsonreport.InFile(name), false, false
	for i := range p.tests {
		r := p.tests[i].result(id, name)
		red, unfinished = red || r.Status.Red(), unfinished || r.Status == testdelta.Unknown
		p.Add(r)
	}
	// Jest's message repeats the failures of the tests. Vitest's has only the file's own.
	_, own, found := strings.Cut(readtext.Clean(message), execError)
	if !found && (!red || p.tests[0].vitest) {
		own = readtext.Clean(message)
	}
	switch own = strings.TrimSpace(own); {
	case unfinished:
		p.Add(jsonreport.Unexplained(name, strings.TrimSpace("not all of the file's tests finished\n"+own)))
	case found || status == "failed" && (!red || own != ""):
		p.Add(jsonreport.Ownerless(name, trace.Failure{Trace: own}))
	}
}

func (p *parser) test() (t test) {
	var title string
	for key := range p.Object() {
		switch string(key) {
		case "fullName":
			t.name = p.Text()
		case "title":
			title = p.Text()
		case "status":
			t.status = strings.ToLower(p.Shared())
		case "duration":
			t.duration = p.Duration(time.Millisecond)
		case "location":
			t.line = p.Location().Line
		case "invocations":
			t.invocations = p.Int()
		case "failureMessages":
			t.failures = p.stacks()
		case "retryReasons":
			t.retried = p.stacks()
		case "meta":
			t.vitest = true
		}
	}
	// Vitest before 3 starts a name with a space.
	t.name = strings.TrimSpace(readtext.Clean(cmp.Or(t.name, title)))
	return t
}

func (p *parser) stacks() (stacks []string) {
	for range p.Array() {
		if p.IsString() {
			stacks = append(stacks, p.FailureText())
		}
	}
	return stacks
}

var statuses = map[string]testdelta.Status{
	"passed": testdelta.Passed, "failed": testdelta.Failed,
	"pending": testdelta.Skipped, "skipped": testdelta.Skipped, "todo": testdelta.Skipped, "disabled": testdelta.Skipped,
}

func (t *test) result(id testdelta.ID, file string) testdelta.Result {
	id.Name = t.name
	r := testdelta.Result{ID: id, Status: statuses[t.status], Duration: t.duration, File: file, Line: t.line}
	switch {
	case t.vitest && t.status == "pending": // it never ended, whereas Jest means a skip
		r.Status = testdelta.Unknown
	case t.vitest && r.Status == testdelta.Passed: // it keeps the errors of earlier attempts
		t.retried = t.failures
	}
	if t.invocations > 0 { // an attempt may have several errors
		t.retried = t.retried[:min(len(t.retried), t.invocations-1)]
	}
	if r.Retries = jsonreport.Retries(&r, t.invocations-1, t.retried...); r.Status.Red() {
		failures := make([]trace.Failure, len(t.failures))
		for i, stack := range t.failures {
			failures[i].Trace = stack
		}
		trace.Explain(&r, failures...)
	}
	return r
}
