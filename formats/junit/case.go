package junit

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/gradle"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/trace"
)

const (
	// suiteError names the result for a failure of a suite itself.
	suiteError = "(suite error)"
	// maxText bounds the text held of all the outcomes of one case.
	maxText = 4 * failtext.MaxRead
)

// testCase is a <testcase> as it is written.
type testCase struct {
	class, name string
	file        string
	line        int
	duration    time.Duration
	nameless    bool // it has no name attribute
	declared    declared
	outcomes    []outcome
	text        int // bytes in outcomes
	retries     []testdelta.Attempt
}

// outcome is a <failure>, an <error>, a <skipped> or one of Surefire's reruns.
type outcome struct {
	status              testdelta.Status
	message, kind, body string
	place               testdelta.Place
	duration            time.Duration
}

func (o outcome) red() bool { return o.status.Red() }

func (c *testCase) add(o outcome) {
	if c.text += len(o.message) + len(o.kind) + len(o.body); c.text > maxText {
		o = outcome{status: o.status, body: failtext.Mark}
	}
	c.outcomes = append(c.outcomes, o)
}

func (c *testCase) result(in *scope) testdelta.Result {
	r, failures := c.unexplained(in)
	if len(failures) > 0 {
		trace.Explain(&r, failures...)
	}
	return r
}

// unexplained returns the case's result, and the failures that [trace.Explain] has yet to add to it.
func (c *testCase) unexplained(in *scope) (r testdelta.Result, failures []trace.Failure) {
	r = testdelta.Result{
		ID: in.id(c.class, c.name, c.file), Status: c.status(), Duration: c.duration,
		File: c.file, Line: max(c.line, 0), Retries: c.retries,
	}
	switch {
	case len(c.outcomes) > 0:
		if r.Ownerless = r.Status.Red() && c.madeUp(in.innermost()); r.Ownerless {
			r.Status = testdelta.Broken
		}
		failures = c.failures(&r)
	case r.Status == testdelta.Passed && c.nameless && c.class == "": // pytest names a case when it ends
		r.Name, r.Status, r.Ownerless = suiteError, testdelta.Broken, true
		r.Trace = "a test has no name and no outcome, as when the runner is interrupted"
	case r.Status.Red():
		r.Message = c.declared.cause
	}
	return r, failures
}

// passOnRetry reads a case that Flank marks as flaky. It passed, but may have the failures of its other attempts.
func passOnRetry(r *testdelta.Result) {
	switch {
	case r.Status.Red():
		*r = testdelta.Result{ID: r.ID, Status: testdelta.Passed, Duration: r.Duration, Retries: append(r.Retries, trace.Attempt(r))}
	case r.Status == testdelta.Passed && len(r.Retries) == 0:
		r.Retries = []testdelta.Attempt{unexplainedFailure(0)}
	}
}

// unexplainedFailure returns an attempt of which a report says only that it failed.
func unexplainedFailure(took time.Duration) testdelta.Attempt {
	return testdelta.Attempt{Status: testdelta.Failed, Duration: took, Fingerprint: new(testdelta.Fingerprint)}
}

// failures returns the outcomes that are behind the status of r.
func (c *testCase) failures(r *testdelta.Result) (failures []trace.Failure) {
	wantRed := r.Status.Red() && slices.ContainsFunc(c.outcomes, outcome.red)
	for _, o := range c.outcomes {
		switch {
		case o.red() != wantRed:
		case !r.Ownerless:
			failures = append(failures, o.failure())
		default: // the message must have every error line
			if message := strings.TrimSpace(o.message); !o.placeholder() && !strings.Contains(trace.Gist(o.body, -1), message) {
				failures = append(failures, trace.Failure{Type: o.kind, Message: message})
			}
			failures = append(failures, trace.Failure{Type: o.kind, Trace: o.body, Place: o.place})
		}
	}
	return failures
}

// failure returns the outcome with the message that best tells it from others,
// which may be none if the body says more.
func (o outcome) failure() trace.Failure {
	f := trace.Failure{Type: o.kind, Message: strings.TrimSpace(o.message), Trace: o.body, Place: o.place}
	switch {
	case !o.placeholder():
	case trace.Gist(o.body, 1) != "":
		f.Message = ""
	case f.Message == "" && o.red():
		f.Message = o.kind
	}
	return f
}

// placeholder reports whether the message would be the same for any failure.
func (o outcome) placeholder() bool {
	message := strings.Trim(o.message, " \t\n.!:")
	if o.kind == "FAILURE" && playwrightTitle().MatchString(message) {
		return true
	}
	if len(message) > 32 {
		return message == o.kind
	}
	switch strings.ToLower(message) {
	case "", "failed", "fail", "failure", "error", "skipped", "true", "null", "undefined",
		"test failed", "test failure", "test error", "assertion failed", "assertionerror",
		"collection failure", "test setup failure", "test teardown failure", "build error", "runtime error":
		return true
	}
	return message == o.kind || strings.HasPrefix(message, "exited with error code ") // Bazel
}

// madeUp reports whether a red case is no test, but what a runner writes when
// tests could not be built, loaded or set up.
func (c *testCase) madeUp(suite string) bool {
	message := c.outcomes[0].message
	switch {
	case c.name == suiteError,
		c.name == "" && c.class != "", // Surefire
		gradle.IsClassFailure(c.name),
		c.name == "TestMain" && message == "Failed",          // gotestsum
		message == "Build error", message == "Runtime error", // go-junit-report
		c.name == "[build failed]", c.name == "[setup failed]",
		message == "collection failure", c.class == "pytest" && c.name == "internal", // pytest
		strings.HasSuffix(c.class, "loader._FailedTest"), // unittest
		strings.HasPrefix(c.name+" ", "setUpClass "), strings.HasPrefix(c.name+" ", "setUpModule "),
		strings.Contains(c.name, `"before all" hook`), // Mocha
		c.class == "Test suite failed to run":         // Jest
		return true
	}
	// Vitest names the case after the file that did not load.
	return c.name == c.class && c.class == suite && slices.Contains(
		[]string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}, path.Ext(c.name))
}
