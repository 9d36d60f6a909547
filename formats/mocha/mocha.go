// Package mocha reads what "mocha --reporter json" writes.
//
// A test is known by its file and its full title. A failed hook, and an error outside
// any test, are broken results.
package mocha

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
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// Format is Mocha's JSON.
type Format struct{}

// Name returns "mocha".
func (Format) Name() string { return "mocha" }

// Detect reports whether head is the start of Mocha's JSON.
func (Format) Detect(head []byte) bool {
	if bytes.Contains(head, []byte(`"passes"`)) && jsonscan.Sniff(head, "stats").Has("suites", "tests", "passes", "failures") {
		return jsonscan.Sniff(head).Has("tests")
	}
	return bytes.Contains(head, []byte(`"fullTitle"`)) &&
		(jsonscan.Sniff(head, "failures").Has("fullTitle") || jsonscan.Sniff(head, "passes").Has("fullTitle"))
}

// Read reads one report.
func (Format) Read(r io.Reader) (*testdelta.Run, error) {
	var (
		p               = parser{listed: map[listing]int{}}
		tests, failures []entry
		failed          bool
	)
	p.Reset(r)
	for key := range p.Object() {
		switch string(key) {
		case "stats":
			for key := range p.Object() {
				if string(key) == "failures" {
					failed = p.Int() > 0
				}
			}
		case "tests":
			tests = p.entries()
		case "failures":
			failures = p.entries()
		case "passes":
			p.list(testdelta.Passed)
		case "pending":
			p.list(testdelta.Skipped)
		}
	}
	p.addAll(tests, failures)
	run, err := p.Finish(failed)
	if err == nil && (tests == nil || failures == nil) {
		return nil, errors.New(`not Mocha's JSON: it lacks "tests" or "failures"`)
	}
	return run, err
}

// parser reads a report, in which a test's status is the list that repeats it.
type parser struct {
	jsonreport.Parser
	listed map[listing]int
}

type listing struct {
	file, name string
	status     testdelta.Status
}

// entry is a test or, among the failures, a hook.
type entry struct {
	file, name string
	duration   time.Duration
	retries    int
	failure    *trace.Failure
}

func (p *parser) entry() (e entry) {
	for key := range p.Object() {
		switch string(key) {
		case "fullTitle":
			e.name = strings.TrimSpace(readtext.Clean(p.Text()))
		case "file":
			e.file = readtext.Clean(p.Shared())
		case "duration":
			e.duration = p.Duration(time.Millisecond)
		case "currentRetry":
			e.retries = p.Int()
		case "err":
			if f := p.Thrown(); f.Trace != "" {
				e.failure = new(f)
			}
		}
	}
	return e
}

func (p *parser) entries() []entry {
	entries := []entry{}
	for range p.Array() {
		entries = append(entries, p.entry())
	}
	return entries
}

func (p *parser) list(status testdelta.Status) {
	for range p.Array() {
		e := p.entry()
		p.listed[listing{e.file, e.name, status}]++
	}
}

// take reports whether a list has an entry, and crosses it off.
func (p *parser) take(e *entry, status testdelta.Status) bool {
	key := listing{e.file, e.name, status}
	if p.listed[key] == 0 {
		return false
	}
	p.listed[key]--
	return true
}

var (
	notATest = lazy.Regexp(`"(?:before|after) (?:all|each)" hook|^Uncaught error outside test suite$`)
	// nextTest ends the title of a group's hook, and changes when a test is added.
	nextTest = lazy.Regexp(`("(?:before|after) all" hook.*?) (?:for|in) ".*"$`)
)

func (p *parser) addAll(tests, failures []entry) {
	added := map[listing]bool{}
	for i := range tests {
		e, status := &tests[i], testdelta.Unknown
		switch {
		case e.failure != nil: // it may be among the passes too, if it failed after its end
			status, added[listing{file: e.file, name: e.name}] = testdelta.Failed, true
		case p.take(e, testdelta.Passed):
			status = testdelta.Passed
		case p.take(e, testdelta.Skipped):
			status = testdelta.Skipped
		}
		p.add(e, status)
	}
	var outside jsonreport.FileErrors
	for i := range failures {
		switch e := &failures[i]; {
		case added[listing{file: e.file, name: e.name}]:
		case notATest().MatchString(e.name):
			f := cmp.Or(e.failure, new(trace.Failure))
			outside.Add(e.file, trace.Failure{Trace: nextTest().ReplaceAllString(e.name, "$1") + "\n" + f.Trace})
		default:
			p.add(e, testdelta.Failed)
		}
	}
	outside.AddTo(&p.Parser)
}

func (p *parser) add(e *entry, status testdelta.Status) {
	r := testdelta.Result{ID: jsonreport.InFile(e.file), Status: status, Duration: e.duration, File: e.file}
	r.Name = e.name
	if r.Retries = jsonreport.Retries(&r, e.retries); e.failure != nil {
		trace.Explain(&r, *e.failure)
	}
	p.Add(r)
}
