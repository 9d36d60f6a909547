package ctrf

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/jsonscan"
	"github.com/testdelta/testdelta/internal/readtext"
	"github.com/testdelta/testdelta/internal/trace"
)

// maxRetries bounds the attempts that a bare count stands for.
const maxRetries = 20

// entry is a test or an earlier attempt, which have the same members.
type entry struct {
	testdelta.Result
	status, rawStatus string
	id, testID        string
	variant           []string
	retries           float64
	failure           trace.Failure
	attempts          []entry
}

// test reads a test, and returns the id by which it may differ from a namesake.
func (p *parser) test() (_ testdelta.Result, id string) {
	var e entry
	p.entry(&e, true)
	if e.Status == testdelta.Passed && e.rawStatus == "failed" {
		p.expectedFailures++
	}
	e.Suite = cmp.Or(e.Suite, portable(e.File))
	// A file says more than an id, which may be a hash of the checkout's path too.
	if e.Scope = jsonreport.InFile(e.File).Scope; e.Scope == "" && e.testID != "" {
		e.Scope = readtext.Scope(readtext.IDScope, e.testID)
	} else {
		id = cmp.Or(e.testID, e.id)
	}
	if len(e.variant) > 0 {
		slices.Sort(e.variant)
		e.Name += " [" + strings.Join(e.variant, ", ") + "]"
	}
	e.Name = readtext.MaskAddresses(readtext.Clean(e.Name))
	for _, try := range e.attempts {
		try.ID, try.File = e.ID, e.File
		try.explain()
		e.Retries = append(e.Retries, trace.Attempt(&try.Result))
	}
	e.explain()
	// Some reporters list the last attempt too. Nothing is retried after a pass.
	if n := len(e.Retries); n > 0 && e.Retries[n-1].Status == e.Status &&
		(e.Status == testdelta.Passed || e.retries > 0 && float64(n) > e.retries) {
		e.Retries = e.Retries[:n-1]
	}
	if len(e.Retries) == 0 && e.Status.Significant() {
		if e.Flaky && e.Status == testdelta.Passed {
			e.retries = max(e.retries, 1)
		}
		for range int(min(max(e.retries, 0), maxRetries)) {
			e.Retries = append(e.Retries, testdelta.Attempt{Status: testdelta.Failed, Fingerprint: new(testdelta.Fingerprint)})
		}
	}
	return e.Result, id
}

func (p *parser) entry(e *entry, last bool) {
	for key := range p.Object() {
		switch string(key) {
		case "name":
			e.Name = p.Text()
		case "id":
			e.id, _ = p.Scalar()
		case "testId":
			e.testID, _ = p.Scalar()
		case "suite":
			e.Suite = readtext.Clean(p.suite())
		case "status":
			e.status = strings.ToLower(p.Shared())
		case "rawStatus":
			e.rawStatus = strings.ToLower(p.Shared())
		case "duration":
			e.Duration = jsonscan.Duration(p.number(), time.Millisecond)
		case "message":
			e.failure.Message = strings.TrimSpace(p.FailureText())
		case "trace":
			e.failure.Trace = p.FailureText()
		case "filePath":
			e.File = p.Shared()
		case "line":
			e.Line = int(min(max(p.number(), 0), 1e9))
		case "browser":
			e.vary(withoutVersion(p.Shared()))
		case "device":
			e.vary(p.Shared())
		case "parameters":
			for key := range p.Object() {
				name := string(key)
				if value, ok := p.Scalar(); ok {
					e.vary(name + "=" + value)
				}
			}
		case "tags":
			for tag := range p.texts {
				e.Labels = append(e.Labels, testdelta.Label{Name: "tag", Value: tag})
			}
		case "flaky":
			e.Flaky = p.Bool()
		case "retries", "retry":
			e.retries = p.number()
		case "retryAttempts":
			for range p.Array() {
				if last {
					var try entry
					p.entry(&try, false)
					e.attempts = append(e.attempts, try)
				}
			}
		}
	}
	e.Status = status(e.status, e.rawStatus)
}

func (e *entry) explain() {
	if e.Status != testdelta.Passed {
		trace.Explain(&e.Result, e.failure)
	}
}

func (e *entry) vary(by string) {
	if by != "" {
		e.variant = append(e.variant, by)
	}
}

// number reads a number, in quotes or not.
func (p *parser) number() float64 {
	if p.IsString() {
		return readtext.Seconds(p.Bytes()).Seconds()
	}
	return p.Float()
}

// texts yields a string, or each of a list.
func (p *parser) texts(yield func(string) bool) {
	if p.IsString() {
		yield(p.Shared())
		return
	}
	p.Array()(func() bool { return yield(p.Shared()) })
}

func (p *parser) suite() string {
	if p.IsString() {
		return p.Shared()
	}
	return strings.Join(slices.Collect(p.texts), " > ")
}

// status lets the runner's own word refine "failed" and "other".
func status(word, raw string) testdelta.Status {
	switch word {
	case "passed":
		return testdelta.Passed
	case "skipped", "pending", "todo", "disabled":
		if raw != "" && status(raw, "") == testdelta.Broken {
			return testdelta.Broken
		}
		return testdelta.Skipped
	case "broken", "error", "timedout", "timeout", "interrupted", "crashed":
		return testdelta.Broken
	case "failed":
		if raw != "" {
			return max(testdelta.Failed, status(raw, ""))
		}
		return testdelta.Failed
	case "other":
		if s := status(raw, ""); s != testdelta.Passed {
			return s
		}
	}
	return testdelta.Unknown
}

// portable returns a relative path whole, and the last element of an absolute one.
func portable(file string) string {
	file = strings.ReplaceAll(file, `\`, "/")
	if strings.HasPrefix(file, "/") || strings.Contains(file, ":/") {
		return file[strings.LastIndexByte(file, '/')+1:]
	}
	return strings.TrimPrefix(file, "./")
}

// withoutVersion makes "chromium 131.0.2" the same browser after an update.
func withoutVersion(browser string) string {
	if name := strings.TrimRight(browser, "0123456789."); strings.HasSuffix(name, " ") {
		return strings.TrimSpace(name)
	}
	return browser
}
