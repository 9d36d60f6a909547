package workload

import (
	"fmt"
	"html"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/trace"
)

// JUnit returns a run as Surefire's reports are once they have been merged into one file.
func JUnit(run *testdelta.Run) []byte {
	b := []byte(`<?xml version="1.0" encoding="UTF-8"?>` + "\n<testsuites>\n")
	for _, suite := range suites(run) {
		class := testdelta.Run{Results: suite}
		c := class.Counts()
		b = fmt.Appendf(b, `<testsuite name=%q time="%.3f" tests="%d" errors="%d" skipped="%d" failures="%d">`+"\n",
			suite[0].Suite, class.Duration().Seconds(), c.Total, c.Broken, c.Skipped, c.Failed)
		for _, r := range suite {
			b = fmt.Appendf(b, `  <testcase name=%q classname=%q time="%.3f"`, r.Name, r.Suite, r.Duration.Seconds())
			switch {
			case r.Status == testdelta.Passed:
				b = append(b, "/>\n"...)
			case r.Status.Red():
				b = fmt.Appendf(b, ">\n    <%s message=\"%s\" type=%q><![CDATA[%[3]s: %s\n]]></%[1]s>\n  </testcase>\n", word(r, "", "failure", "error", ""),
					html.EscapeString(r.Message), exception(r), r.Trace)
			default:
				b = append(b, ">\n    <skipped message=\"waits for the new schema\"/>\n  </testcase>\n"...)
			}
		}
		b = append(b, "</testsuite>\n"...)
	}
	return append(b, "</testsuites>\n"...)
}

func exception(r testdelta.Result) string {
	return word(r, "", "org.opentest4j.AssertionFailedError", "java.net.ConnectException", "")
}

// AsRead gives a run the failures that reading its [JUnit] report would, in much less time.
func AsRead(run *testdelta.Run) *testdelta.Run {
	for i := range run.Results {
		if r := &run.Results[i]; r.Status.Red() {
			trace.Explain(r, trace.Failure{Type: exception(*r), Message: r.Message, Trace: exception(*r) + ": " + r.Trace})
		}
	}
	return run
}
