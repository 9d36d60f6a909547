package view

import (
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
)

// Location returns "file:line", or as much of it as is known.
func Location(r *testdelta.Result) string { return position(r.File, r.Line) }

// FailureLocation is [Location] for a failure that a history or a rerun gave.
func FailureLocation(f *testdelta.Failure) string {
	if f.Fingerprint == nil || len(f.Fingerprint.Places) == 0 {
		return ""
	}
	return position(f.Fingerprint.Places[0].File, f.Fingerprint.Places[0].Line)
}

func position(file string, line int) string {
	if file == "" || line == 0 {
		return file
	}
	return file + ":" + strconv.Itoa(line)
}

// Kind returns the type of a failure's exception, or "".
func Kind(f *testdelta.Fingerprint) string {
	if f == nil {
		return ""
	}
	return f.Kind
}

// FailureText returns a result's message and the first cause of its exception, or its trace if
// the message is blank.
func FailureText(r *testdelta.Result) string {
	if strings.TrimSpace(r.Message) == "" {
		return r.Trace
	}
	// The first cause comes last.
	if at := strings.LastIndex(r.Trace, "\nCaused by: "); at >= 0 {
		if cause, _, _ := strings.Cut(r.Trace[at+1:], "\n"); !strings.Contains(r.Message, cause) {
			return r.Message + "\n" + cause
		}
	}
	return r.Message
}

// WholeFailure returns a result's message and trace, with the message only once.
func WholeFailure(r *testdelta.Result) string {
	lead, rest := SplitTrace(r)
	return Join("\n", lead+r.Message, rest)
}

// exceptionNames matches what may stand before a message, as in "AssertionError [ERR_ASSERTION]: ".
var exceptionNames = lazy.Regexp(`^\s*([\pL\pN_.$:\\]+( \[\w+\])? ?: )*$`)

// SplitTrace takes out the message with which many traces start. Lead is what stands before it,
// such as "AssertionError: ", and rest is what follows it.
func SplitTrace(r *testdelta.Result) (lead, rest string) {
	message := withoutSpace(r.Message)
	first, _, _ := strings.Cut(r.Trace, "\n")
	for tail, more := first, true; more; _, tail, more = strings.Cut(tail, ": ") {
		if text := withoutSpace(tail); text != "" && strings.HasPrefix(message, text) {
			if lead = first[:len(first)-len(tail)]; exceptionNames().MatchString(lead) {
				return lead, withoutStart(r.Trace[len(lead):], message)
			}
		}
	}
	return "", r.Trace
}

// withoutStart drops the first lines of a trace for as long as they spell the message, which has no spaces.
func withoutStart(trace, message string) string {
	for line := range strings.Lines(trace) {
		var ok bool
		if message, ok = strings.CutPrefix(message, withoutSpace(line)); !ok {
			break
		}
		trace = trace[len(line):]
	}
	return trace
}

// withoutSpace is for comparing: a message in an XML attribute has lost its line ends.
func withoutSpace(s string) string { return strings.Join(strings.Fields(s), "") }
