package playwright

import (
	"cmp"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// test is a test in one project.
type test struct {
	project, outcome, expected string
	reason                     string // for a skip
	attempts                   []attempt
}

type attempt struct {
	status   string
	duration time.Duration
	failures []trace.Failure
}

func (p *parser) test() (t test) {
	for key := range p.Object() {
		switch string(key) {
		case "projectName":
			t.project = readtext.Clean(p.Shared())
		case "status":
			t.outcome = strings.ToLower(p.Shared())
		case "expectedStatus":
			t.expected = strings.ToLower(p.Shared())
		case "annotations":
			for range p.Array() {
				t.reason = cmp.Or(t.reason, p.skipReason())
			}
		case "results":
			for range p.Array() {
				t.attempts = append(t.attempts, p.attempt())
			}
		}
	}
	return t
}

// skipReason reads an annotation, and returns its text if it is a skip's.
func (p *parser) skipReason() string {
	var kind, text string
	for key := range p.Object() {
		switch string(key) {
		case "type":
			kind, _ = p.Scalar()
		case "description":
			text, _ = p.Scalar()
		}
	}
	if kind != "skip" && kind != "fixme" {
		return ""
	}
	return readtext.Clean(text)
}

func (p *parser) attempt() (a attempt) {
	var first []trace.Failure
	for key := range p.Object() {
		switch string(key) {
		case "status":
			a.status = strings.ToLower(p.Shared())
		case "duration":
			a.duration = p.Duration(time.Millisecond)
		case "error":
			first = []trace.Failure{p.Thrown()}
		case "errors":
			for range p.Array() {
				a.failures = append(a.failures, p.Thrown())
			}
		}
	}
	if a.failures == nil {
		a.failures = first
	}
	return a
}

// result completes r, which has the test's identity and place.
func (t *test) result(r testdelta.Result) testdelta.Result {
	if t.project != "" {
		r.Name = "[" + t.project + "] " + r.Name
	}
	// In a serial group, a test also passes or is skipped again when its neighbour is retried.
	var failed []testdelta.Result
	interrupted, succeeded := false, false
	for _, a := range t.attempts {
		r.Duration, interrupted = a.duration, a.status == "interrupted"
		succeeded = succeeded || a.status == "passed" && t.expected != "failed" || a.status == "failed" && t.expected == "failed"
		if a.status != cmp.Or(t.expected, "passed") && a.status != "skipped" && !interrupted {
			failed = append(failed, a.failure(r))
		}
	}
	switch last := len(failed) - 1; {
	case last >= 0 && (t.outcome == "unexpected" || t.outcome == "flaky" && !succeeded): // Playwright lets a skip undo a failure
		r, failed = failed[last], failed[:last]
	case t.outcome == "unexpected":
		r.Status = testdelta.Failed
	case t.outcome == "expected" || t.outcome == "flaky":
		r.Status = testdelta.Passed
	case t.outcome == "skipped" && !interrupted:
		r.Status = testdelta.Skipped
		trace.Explain(&r, trace.Failure{Message: t.reason})
	}
	for i := range failed {
		r.Retries = append(r.Retries, trace.Attempt(&failed[i]))
	}
	return r
}

// failure returns r as an attempt that did not end as the test expects.
func (a *attempt) failure(r testdelta.Result) testdelta.Result {
	switch r.Status = testdelta.Failed; a.status {
	case "passed":
		a.failures = []trace.Failure{{Message: "it was expected to fail, but passed"}}
	case "timedout":
		r.Status = testdelta.Broken
	}
	trace.Explain(&r, a.failures...)
	return r
}
