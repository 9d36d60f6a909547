package junit

import (
	"strings"

	"github.com/testdelta/testdelta"
)

// declared is what the status and result attributes of a case say. They are all that googletest
// and CTest write for a disabled test, and all that Bazel's dialect has for an interrupted one.
type declared struct {
	status testdelta.Status // Unknown for a pass
	// cause is a word that tells more than its status does.
	cause string
	// unknown is set for a word that may mean anything.
	unknown bool
}

func (d *declared) read(attr []byte) {
	if len(attr) == 0 || string(attr) == "run" || string(attr) == "completed" {
		return
	}
	word := strings.ToLower(strings.TrimSpace(string(attr)))
	status, stopped := statusOf(word)
	switch {
	case stopped:
		d.status, d.cause = status, word
	case word == "aborted": // a skip in JUnit 5, which then writes an element too
		d.cause = word
	case status == testdelta.Unknown:
		d.unknown = true
	case status != testdelta.Passed:
		d.status = max(d.status, status)
	}
}

// readElement reads the name of a child that is no usual outcome, such as <timeout>.
func (d *declared) readElement(name []byte) {
	if status, _ := statusOf(string(name)); status != testdelta.Unknown {
		d.read(name)
	}
}

var withoutJoiners = strings.NewReplacer("_", "", "-", "", " ", "")

// statusOf reads a word in lower case, and reports whether it says that the test was stopped.
func statusOf(word string) (status testdelta.Status, stopped bool) {
	switch withoutJoiners.Replace(word) {
	case "", "run", "completed", "pass", "passed", "success", "successful", "succeeded", "ok", "flaky":
		return testdelta.Passed, false
	case "notrun", "disabled", "skipped", "skip", "ignored", "pending", "suppressed", "filtered", "untested", "todo":
		return testdelta.Skipped, false
	case "fail", "failed", "failure":
		return testdelta.Failed, false
	case "error", "errored", "broken":
		return testdelta.Broken, false
	case "timeout", "timedout", "interrupted", "cancelled", "canceled", "incomplete", "crash", "crashed", "killed", "panicked":
		return testdelta.Broken, true
	}
	return testdelta.Unknown, false
}

// status is that of the worst outcome.
func (c *testCase) status() testdelta.Status {
	worst := testdelta.Unknown
	for _, o := range c.outcomes {
		switch {
		case o.status != testdelta.Skipped:
		case o.kind == "todo": // Node also writes the failure that it expected
			return testdelta.Skipped
		case couldNotStart(o.message):
			return testdelta.Broken
		}
		worst = max(worst, o.status)
	}
	if !worst.Red() {
		worst = max(worst, c.declared.status)
	}
	switch {
	case worst != testdelta.Unknown:
		return worst
	case c.declared.cause != "":
		return testdelta.Broken
	case c.declared.unknown:
		return testdelta.Unknown
	}
	return testdelta.Passed
}

// couldNotStart knows the failures that CTest writes as skips.
func couldNotStart(message string) bool {
	return message == "Unable to find executable" || message == "Required Files Missing" ||
		message == "Fixture dependency failed"
}
