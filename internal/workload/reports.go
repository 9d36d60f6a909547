package workload

import (
	"fmt"
	"html"

	"github.com/testdelta/testdelta"
)

// JUnit returns a run as JUnit XML.
func JUnit(run *testdelta.Run) []byte {
	b, suite := []byte("<testsuites>\n"), ""
	for i, r := range run.Results {
		if r.Suite != suite {
			if i > 0 {
				b = append(b, "</testsuite>\n"...)
			}
			b, suite = fmt.Appendf(b, "<testsuite name=%q>\n", r.Suite), r.Suite
		}
		b = fmt.Appendf(b, `  <testcase classname=%q name=%q time="%.3f"`, r.Suite, r.Name, r.Duration.Seconds())
		switch tag := "failure"; r.Status {
		case testdelta.Passed:
			b = append(b, "/>\n"...)
		case testdelta.Broken:
			tag = "error"
			fallthrough
		case testdelta.Failed:
			b = fmt.Appendf(b, "><%s message=\"%s\">%s</%[1]s></testcase>\n", tag, html.EscapeString(r.Message), html.EscapeString(r.Trace))
		default:
			b = append(b, "><skipped/></testcase>\n"...)
		}
	}
	return append(b, "</testsuite>\n</testsuites>\n"...)
}
