package xmlreport

import (
	"cmp"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/trace"
)

// Failure is what a report says of a failure or a skip.
type Failure struct {
	Kind    string // the exception's type
	Message string
	Stack   string
}

// Failure reads the element just opened, which holds a message and a stack.
func (p *Parser) Failure() (f Failure) {
	for key, raw := range p.Attrs() {
		if string(key) == "exception-type" || string(key) == "class" {
			f.Kind = p.String(raw)
		}
	}
	for element := range p.Children() {
		switch string(element) {
		case "message":
			f.Message = p.FailureText()
		case "stacktrace", "stack-trace", "full-stacktrace", "short-stacktrace":
			f.Stack = p.FailureText()
		}
	}
	return f
}

// text says what went wrong. It names the exception, unless that is only
// xUnit.net's way to fail an assertion.
func (f Failure) text() string {
	switch {
	case f.Message == "":
		return f.Kind
	case strings.HasPrefix(f.Message, f.Kind), strings.HasPrefix(f.Kind, "Xunit.Sdk."):
		return f.Message
	}
	return f.Kind + ": " + f.Message
}

// Explain gives r, whose status is set, the text, the place and the fingerprint of the failure.
func (f Failure) Explain(r *testdelta.Result) {
	if r.Status != testdelta.Passed {
		trace.Explain(r, trace.Failure{Type: f.Kind, Message: f.text(), Trace: f.Stack})
	}
}

// Ownerless returns the result for a failure that no test owns. If the report
// gave no text, the message stays empty, so that it never matches another.
func (f Failure) Ownerless(suite, name string) testdelta.Result {
	r := testdelta.Result{ID: testdelta.ID{Suite: suite, Name: name}, Status: testdelta.Broken, Ownerless: true}
	message := f.text()
	lines := []string{message}
	for line := range strings.Lines(f.Stack) {
		// Java gives causes in the stack alone; .NET has them in the message.
		if line = strings.TrimSpace(line); message != "" && (strings.HasPrefix(line, "Caused by: ") || strings.HasPrefix(line, "Suppressed: ")) {
			lines = append(lines, line)
		}
	}
	trace.Explain(&r, trace.Failure{Type: f.Kind, Message: strings.Join(lines, "\n"), Trace: f.Stack})
	if r.Message == "" {
		r.Trace = cmp.Or(r.Trace, "the report shows a failure here, but does not say what it was")
	}
	return r
}
