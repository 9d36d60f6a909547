package workload

import (
	"fmt"
	"html"
	"time"

	"github.com/testdelta/testdelta"
)

// failure appends a red result's escaped message and trace in a layout.
func failure(b []byte, r testdelta.Result, layout string) []byte {
	if !r.Status.Red() {
		return b
	}
	return fmt.Appendf(b, layout, html.EscapeString(r.Message), html.EscapeString(r.Trace))
}

func trx(run *testdelta.Run) []byte {
	b := []byte(`<TestRun xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010">` + "\n<Results>\n")
	for i, r := range run.Results {
		b = fmt.Appendf(b, `<UnitTestResult executionId=%q testId=%[1]q testName="%s.%s" duration=%q outcome=%q>`, guid(i), r.Suite, r.Name,
			time.Time{}.Add(r.Duration).Format("15:04:05.0000000"), word(r, "Passed", "Failed", "Error", "NotExecuted"))
		b = failure(b, r, "<Output><ErrorInfo><Message>%s</Message><StackTrace>%s</StackTrace></ErrorInfo></Output>")
		b = append(b, "</UnitTestResult>\n"...)
	}
	b = append(b, "</Results>\n<TestDefinitions>\n"...)
	for i, r := range run.Results {
		b = fmt.Appendf(b, `<UnitTest name="%s.%s" id=%q><Execution id=%[3]q/><TestMethod className=%[1]q name=%[2]q/></UnitTest>`+"\n", r.Suite, r.Name, guid(i))
	}
	return append(b, "</TestDefinitions>\n<ResultSummary outcome=\"Completed\"/>\n</TestRun>\n"...)
}

func nunit(run *testdelta.Run) []byte {
	b := fmt.Appendf(nil, "<test-run testcasecount=\"%d\">\n", len(run.Results))
	for _, suite := range suites(run) {
		b = fmt.Appendf(b, "<test-suite type=\"TestFixture\" name=%q fullname=%[1]q>\n", suite[0].Suite)
		for _, r := range suite {
			b = fmt.Appendf(b, `<test-case classname=%q name=%q fullname="%[1]s.%[2]s" duration="%.3[3]f" result="%[4]s">`, r.Suite, r.Name,
				r.Duration.Seconds(), word(r, "Passed", "Failed", `Failed" label="Error`, "Skipped"))
			b = append(failure(b, r, "<failure><message>%s</message><stack-trace>%s</stack-trace></failure>"), "</test-case>\n"...)
		}
		b = append(b, "</test-suite>\n"...)
	}
	return append(b, "</test-run>\n"...)
}

func xunit(run *testdelta.Run) []byte {
	b := []byte(`<assemblies><assembly name="Shop.dll" test-framework="xUnit.net 2.9">` + "\n")
	for _, suite := range suites(run) {
		b = fmt.Appendf(b, "<collection name=%q>\n", suite[0].Suite)
		for _, r := range suite {
			b = fmt.Appendf(b, `<test name="%s.%s" type=%[1]q method=%[2]q time="%.3[3]f" result=%[4]q>`, r.Suite, r.Name,
				r.Duration.Seconds(), word(r, "Pass", "Fail", "Fail", "Skip"))
			b = append(failure(b, r, "<failure><message>%s</message><stack-trace>%s</stack-trace></failure>"), "</test>\n"...)
		}
		b = append(b, "</collection>\n"...)
	}
	return append(b, "</assembly></assemblies>\n"...)
}

func testNG(run *testdelta.Run) []byte {
	b := []byte(`<testng-results><suite name="shop"><test name="unit">` + "\n")
	for _, suite := range suites(run) {
		b = fmt.Appendf(b, "<class name=%q>\n", suite[0].Suite)
		for _, r := range suite {
			b = fmt.Appendf(b, `<test-method name=%q signature="%[1]s()" duration-ms="%d" status=%q>`, r.Name,
				r.Duration.Milliseconds(), word(r, "PASS", "FAIL", "FAIL", "SKIP"))
			b = failure(b, r, `<exception class="java.lang.AssertionError"><message>%s</message><full-stacktrace>%s</full-stacktrace></exception>`)
			b = append(b, "</test-method>\n"...)
		}
		b = append(b, "</class>\n"...)
	}
	return append(b, "</test></suite></testng-results>\n"...)
}
