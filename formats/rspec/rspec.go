// Package rspec reads what "rspec --format json" writes.
//
// An example is known by its spec file and its full description. A shared example
// belongs to the file that includes it. A file that does not load, and an error in
// a hook that no example owns, are broken results.
package rspec

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"path"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// Format is RSpec's JSON.
type Format struct{}

// Name returns "rspec".
func (Format) Name() string { return "rspec" }

// Detect reports whether head is the start of RSpec's JSON.
func (Format) Detect(head []byte) bool {
	has := func(text string) bool { return bytes.Contains(head, []byte(text)) }
	return has(`"full_description"`) && jsonscan.Sniff(head, "examples").Has("full_description") ||
		has(`"summary_line"`) && jsonscan.Sniff(head).Has("examples", "summary_line") ||
		has(`\nAn error occurred `) && jsonscan.Sniff(head).Has("version", "messages") // errors may fill the head
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var (
		p                 parser
		listed            bool
		messages          []string
		failures, outside int
	)
	p.Reset(r)
	for key := range p.Object() {
		switch string(key) {
		case "messages":
			for range p.Array() {
				messages = append(messages, p.FailureText())
			}
		case "examples":
			listed = true
			for range p.Array() {
				p.Add(p.example())
			}
		case "summary":
			for key := range p.Object() {
				switch string(key) {
				case "failure_count":
					failures = p.Int()
				case "errors_outside_of_examples_count":
					outside = p.Int()
				}
			}
		}
	}
	p.addErrors(messages, outside)
	run, err := p.Finish(failures > 0)
	if err == nil && !listed {
		return nil, errors.New(`not RSpec's JSON: it has no "examples"`)
	}
	for i := 0; err == nil && i < len(run.Results); i++ {
		if r := &run.Results[i]; r.Suite == r.Scope {
			r.Suite = junitSuite(r.Scope)
		}
	}
	return run, err
}

// junitSuite returns the suite that rspec_junit_formatter gives the examples of a spec file.
// With the same one, a history matches its tests whichever report was recorded.
func junitSuite(file string) string {
	return strings.Trim(strings.ReplaceAll(strings.TrimSuffix(file, path.Ext(file)), "/", "."), ".")
}

type parser struct{ jsonreport.Parser }

func (p *parser) example() testdelta.Result {
	var (
		r             testdelta.Result
		id, name, why string
		failure       trace.Failure
	)
	for key := range p.Object() {
		switch string(key) {
		case "id":
			id = p.Text()
		case "full_description":
			name = readtext.Clean(p.Text())
		case "status":
			r.Status = statuses[strings.ToLower(p.Shared())]
		case "file_path":
			r.File = p.Shared()
		case "line_number":
			r.Line = p.Int()
		case "run_time":
			r.Duration = p.Duration(time.Second)
		case "pending_message":
			why = p.FailureText()
		case "exception":
			failure = p.exception()
		}
	}
	// An id is the spec file and a position, as in ./spec/cart_spec.rb[1:2].
	r.ID = jsonreport.InFile(cmp.Or(id[:max(strings.LastIndexByte(id, '['), 0)], r.File))
	r.Name, r.File = name, strings.TrimPrefix(r.File, "./")
	switch r.Status {
	case testdelta.Skipped:
		trace.Explain(&r, trace.Failure{Message: why})
	case testdelta.Failed:
		trace.Explain(&r, failure)
	}
	return r
}

var statuses = map[string]testdelta.Status{"passed": testdelta.Passed, "failed": testdelta.Failed, "pending": testdelta.Skipped}

func (p *parser) exception() (f trace.Failure) {
	var stack strings.Builder
	for key := range p.Object() {
		switch string(key) {
		case "class":
			f.Type = readtext.Clean(p.Text())
		case "message":
			f.Message = p.FailureText()
		case "backtrace":
			for range p.Array() {
				stack.WriteString(p.FailureText() + "\n")
			}
		}
	}
	f.Message, f.Trace = cmp.Or(strings.TrimSpace(f.Message), f.Type), stack.String()
	return f
}

var (
	// errorStart tells an error from RSpec's other messages, such as "Run options: …".
	errorStart = lazy.Regexp(`^\s*(?:An error occurred|While loading) `)
	loadedFile = lazy.Regexp(`^\s*(?:An error occurred while|While) loading (.+?\.rb)\b`)
	// contextHook finds the spec file among the frames of a group's hook.
	contextHook = lazy.Regexp(`(?s)^[^(]*\(:context\).*?\n# ([^\n]+?_spec\.rb):\d`)
)

// addErrors adds the errors outside examples, of which the summary has a count.
func (p *parser) addErrors(messages []string, count int) {
	var found jsonreport.FileErrors
	for _, message := range messages {
		if !errorStart().MatchString(message) {
			continue
		}
		file := ""
		if match := append(loadedFile().FindStringSubmatch(message), contextHook().FindStringSubmatch(message)...); match != nil {
			file = strings.TrimPrefix(match[1], "./")
		}
		found.Add(file, trace.Failure{Trace: strings.TrimSpace(message)})
		count--
	}
	if found.AddTo(&p.Parser); count > 0 {
		p.Add(jsonreport.Unexplained("", "an error occurred outside of examples, and the report does not say which"))
	}
}
