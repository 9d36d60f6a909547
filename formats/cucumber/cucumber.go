// Package cucumber reads Cucumber's JSON report, and its stream of messages.
//
// A test is a scenario, or a row of an outline's examples. Its suite is its feature file,
// and its status is that of its worst step or hook. An undefined, pending or ambiguous step
// breaks it. A failure names its step, since many steps may share one definition.
package cucumber

import (
	"net/url"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
	"github.com/testdelta/testdelta/internal/xmlreport"
)

// outcome is how a step ended. A scenario has the greatest of its steps'.
type outcome uint8

const (
	noSteps outcome = iota
	passed
	skipped
	unknown
	unwritten // undefined or pending, which a runner that is not strict allows
	broken
	failed
)

var outcomes = map[string]outcome{
	"passed": passed, "skipped": skipped, "pending": unwritten, "undefined": unwritten, "ambiguous": broken, "failed": failed,
}

var statuses = [...]testdelta.Status{
	noSteps: testdelta.Skipped, passed: testdelta.Passed, skipped: testdelta.Skipped, unknown: testdelta.Unknown,
	unwritten: testdelta.Broken, broken: testdelta.Broken, failed: testdelta.Failed,
}

// step is the result of a step or a hook.
type step struct {
	text     string // empty for a hook
	status   string
	duration time.Duration
	failure  trace.Failure
}

// attempt is one run of a scenario.
type attempt struct {
	outcome  outcome
	duration time.Duration
	failures jsonreport.Failures
}

func (a *attempt) add(s step) {
	o, known := outcomes[s.status]
	if !known {
		o = unknown
	} else if o == failed && s.text == "" {
		o = broken
	}
	a.outcome, a.duration = max(a.outcome, o), max(a.duration+s.duration, 0)
	if o < unwritten {
		return
	}
	if s.failure != (trace.Failure{}) {
		a.failures.Add(withMessage(s.failure))
	} else if s.status == "failed" {
		return // with no text, it must match no other failure
	}
	if s.text != "" {
		a.failures.Add(trace.Failure{Message: s.status + " step: " + s.text})
	} else if s.status != "failed" {
		a.failures.Add(trace.Failure{Message: s.status + " hook"})
	}
}

// rubyError is a message, the exception's class and the first frame.
var rubyError = lazy.Regexp(`(?s)^(.*?) \(([A-Z][\w:]*)\)\n[^\n]+:\d+:in `)

// withMessage takes the message out of Ruby's text, which would otherwise keep its frames.
func withMessage(f trace.Failure) trace.Failure {
	if !strings.Contains(f.Trace, ":in ") {
		return f
	}
	if at := rubyError().FindStringSubmatchIndex(f.Trace); at != nil {
		return trace.Failure{Message: f.Trace[:at[3]], Type: f.Trace[at[4]:at[5]], Trace: f.Trace[at[5]+len(")\n"):]}
	}
	return f
}

// result returns the attempt as a result that has no identity yet.
func (a *attempt) result() testdelta.Result {
	r := testdelta.Result{Status: statuses[a.outcome], Duration: a.duration}
	if r.Status.Red() {
		trace.Explain(&r, a.failures.All...)
	}
	return r
}

// scenario is what a report says of a test apart from its outcome.
type scenario struct {
	name string
	line int
	tags []testdelta.Label
}

// identify gives a result its identity, and the scenario's place unless its failure has one.
func (s *scenario) identify(r *testdelta.Result, file string) {
	r.ID, r.Labels = jsonreport.InFile(file), s.tags
	if r.Name = s.name; r.File == "" {
		r.File, r.Line = file, s.line
	}
}

type parser struct{ jsonreport.Parser }

func (p *parser) text() string { return readtext.Clean(p.Shared()) }

// file reads a feature's path, which on the JVM is a URI.
func (p *parser) file() string {
	uri := p.text()
	scheme, file, _ := strings.Cut(uri, ":")
	if scheme != "file" && scheme != "classpath" {
		return uri
	}
	if plain, err := url.PathUnescape(file); err == nil {
		file = readtext.Clean(plain)
	}
	return strings.TrimPrefix(file, "//")
}

func (p *parser) tags() (tags []testdelta.Label) {
	for range p.Array() {
		for key := range p.Object() {
			if string(key) == "name" {
				tags = xmlreport.WithLabel(tags, testdelta.Label{Name: "tag", Value: p.text()})
			}
		}
	}
	return tags
}
