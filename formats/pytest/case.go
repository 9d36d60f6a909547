package pytest

import (
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// stage is a test's setup, call or teardown.
type stage struct {
	outcome  string
	duration time.Duration
	failure  trace.Failure
}

// failed is true of "rerun" too, which is left only if no later attempt reached the stage.
func (s stage) failed() bool { return s.outcome == "failed" || s.outcome == "rerun" }

func (p *parser) test() (r testdelta.Result) {
	var (
		outcome                      string
		setup, call, teardown, crash stage
	)
	for key := range p.Object() {
		switch string(key) {
		case "nodeid":
			file, name, found := strings.Cut(readtext.Clean(p.Text()), "::")
			if r.ID = jsonreport.InFile(file); !found { // a plugin's check of a whole file
				name = r.Suite
			}
			r.Name, r.File = name, r.Scope
		case "lineno":
			r.Line = p.Int() + 1 // it counts from 0
		case "outcome":
			outcome = p.word()
		case "setup":
			setup = p.stage()
		case "call":
			call = p.stage()
		case "teardown":
			teardown = p.stage()
		case "???": // pytest-xdist's, for a worker that died
			crash = p.stage()
		}
	}
	r.Status = p.status(outcome, setup, call)
	if !call.failed() && (setup.failed() || teardown.failed() || crash.failed()) {
		r.Status = testdelta.Broken
	}
	if setup.outcome != "" && teardown.outcome == "" && r.Status == testdelta.Unknown {
		p.running = append(p.running, r.String())
	}
	var failures []trace.Failure
	for _, s := range [...]stage{setup, call, teardown, crash} {
		if r.Duration = max(r.Duration+s.duration, 0); s.failed() {
			failures = append(failures, s.failure)
		} else if s.outcome == "skipped" && r.Status == testdelta.Skipped {
			failures = append(failures, trace.Failure{Message: skipReason(s.failure)})
		}
	}
	if r.Status != testdelta.Passed {
		trace.Explain(&r, failures...)
	}
	if outcome == "rerun" { // the report keeps neither the number of reruns nor their text
		r.Retries = jsonreport.Retries(&r, 1)
	}
	return r
}

// status weighs a test's outcome against its stages. The outcome starts as "passed", and
// then is the last other word that a stage had.
func (p *parser) status(outcome string, setup, call stage) testdelta.Status {
	switch {
	case outcome == "failed" || call.failed():
		return testdelta.Failed
	case outcome == "error":
		return testdelta.Broken
	case outcome == "skipped" || outcome == "xfailed":
		return testdelta.Skipped
	case call.outcome != "passed" && (call.outcome != "" || setup.outcome != "" || outcome == "rerun"): // it was interrupted
		return testdelta.Unknown
	case outcome == "passed" || outcome == "xpassed" || outcome == "rerun":
		return testdelta.Passed
	case strings.HasPrefix(outcome, "subtests ") && outcome != "subtests failed" && p.green:
		// A subtest that passes overwrites one that failed, so only the exit status vouches for them.
		return testdelta.Passed
	}
	return testdelta.Unknown
}

// workerLine is what pytest-xdist puts before a text. It differs from run to run.
var workerLine = lazy.Regexp(`^\[gw\d+\] .*\n*`)

func (p *parser) stage() (s stage) {
	for key := range p.Object() {
		switch string(key) {
		case "outcome":
			s.outcome = p.word()
		case "duration":
			s.duration = p.Duration(time.Second)
		case "longrepr":
			s.failure.Trace = workerLine().ReplaceAllString(p.FailureText(), "")
		case "crash":
			for key := range p.Object() {
				switch string(key) {
				case "message":
					s.failure.Message = p.FailureText()
				case "path":
					s.failure.Place.File = readtext.Clean(p.Text())
				case "lineno":
					s.failure.Place.Line = p.Int()
				}
			}
		}
	}
	return s
}

// skipTuple is a skip as Python prints it: the file, the line and the reason.
var skipTuple = lazy.Regexp(`(?s)^\(.*?, \d+, ['"](?:Skipped: )?(.*)['"]\)$`)

func skipReason(f trace.Failure) string {
	if match := skipTuple().FindStringSubmatch(f.Trace); match != nil {
		return match[1]
	}
	return f.Message
}
