// Package pytest reads what the plugin pytest-json-report writes.
//
// A test is known by its node id: its suite is the file, and its name is the rest.
// A file that cannot be collected, and a session that did not run to its end, are
// broken results. Captured output is never kept.
package pytest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// Format is the JSON of pytest-json-report.
type Format struct{}

// Name returns "pytest".
func (Format) Name() string { return "pytest" }

// Detect reports whether head is the start of a report of pytest-json-report.
func (Format) Detect(head []byte) bool {
	return bytes.Contains(head, []byte(`"exitcode"`)) && jsonscan.Sniff(head).Has("created", "exitcode", "root") ||
		bytes.Contains(head, []byte(`"nodeid"`)) &&
			(jsonscan.Sniff(head, "collectors").Has("nodeid", "outcome") || jsonscan.Sniff(head, "tests").Has("nodeid", "outcome"))
}

// pytest's exit statuses.
const (
	exitPassed      = 0
	exitFailed      = 1
	exitInterrupted = 2 // as by an error in collection
	exitNoTests     = 5
)

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var (
		p                   parser
		outside             jsonreport.FileErrors
		listed, uncollected bool
		code                int
		root                string
	)
	p.Reset(r)
	for key := range p.Object() {
		switch string(key) {
		case "exitcode":
			code = p.Int()
			p.green = code == exitPassed
		case "root":
			root = jsonreport.InFile(p.Text()).Scope
		case "collectors":
			for range p.Array() {
				uncollected = p.collector(&outside) || uncollected
			}
		case "tests":
			listed = true
			for range p.Array() {
				p.Add(p.test())
			}
		}
	}
	outside.AddTo(&p.Parser)
	if len(p.running) > 0 {
		p.Add(jsonreport.NeverEnded(p.running))
	} else if code > exitFailed && code != exitNoTests && (code != exitInterrupted || !uncollected) {
		p.Add(jsonreport.Unexplained("", fmt.Sprintf("pytest stopped before the end of its session, with exit status %d", code)))
	}
	run, err := p.Finish(code == exitFailed)
	if err != nil {
		return nil, err
	}
	if !listed {
		return nil, errors.New(`the report has no "tests": write it without --json-report-summary`)
	}
	scopeFromRoot(run.Results, root)
	return run, nil
}

// scopeFromRoot puts pytest's root folder before each scope, so that the projects of one
// repository do not share tests. The loader takes the checkout's path out again.
func scopeFromRoot(results []testdelta.Result, root string) {
	var file, scope string
	for i := range results {
		if r := &results[i]; r.Scope != "" && !jsonreport.IsAbsolute(r.Scope) {
			if r.Scope != file {
				file, scope = r.Scope, path.Join(root, r.Scope)
			}
			r.Scope = scope
		}
	}
}

type parser struct {
	jsonreport.Parser
	green   bool     // the session's exit status is 0
	running []string // the tests that were interrupted
}

// collector reads the collection of a folder, a file or a class, and reports whether it failed.
func (p *parser) collector(outside *jsonreport.FileErrors) (failed bool) {
	var file, text string
	for key := range p.Object() {
		switch string(key) {
		case "nodeid":
			file, _, _ = strings.Cut(readtext.Clean(p.Text()), "::")
		case "outcome":
			outcome := p.word()
			failed = outcome != "passed" && outcome != "skipped"
		case "longrepr":
			text = p.FailureText()
		}
	}
	if failed {
		outside.Add(file, trace.Failure{Trace: text})
	}
	return failed
}

func (p *parser) word() string { return strings.ToLower(p.Shared()) }
