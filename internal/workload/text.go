package workload

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/testdelta/testdelta"
)

func tap(run *testdelta.Run) []byte {
	b := fmt.Appendf(nil, "TAP version 13\n1..%d\n", len(run.Results))
	for i, r := range run.Results {
		b = fmt.Appendf(b, "%s %d - %s %s%s\n", word(r, "ok", "not ok", "not ok", "ok"), i+1, r.Suite, r.Name, word(r, "", "", "", " # SKIP"))
		if r.Status.Red() {
			b = fmt.Appendf(b, "  ---\n  message: %q\n  stack: %q\n  ...\n", r.Message, r.Trace)
		}
	}
	return b
}

func goTest(run *testdelta.Run) (b []byte) {
	for _, suite := range suites(run) {
		event := func(action, rest string) {
			b = fmt.Appendf(b, `{"Time":"2025-01-01T00:00:00.123456789Z","Action":%q,"Package":%q%s}`+"\n", action, suite[0].Suite, rest)
		}
		event("start", "")
		outcome := "pass"
		for _, r := range suite {
			test, action := `,"Test":"Test_`+r.Name+`"`, word(r, "pass", "fail", "fail", "skip")
			say := func(line string) { event("output", fmt.Sprintf(`%s,"Output":%q`, test, line+"\n")) }
			event("run", test)
			say("=== RUN   Test_" + r.Name)
			if r.Status.Red() {
				say("    cart_test.go:20: " + r.Message)
				outcome = "fail"
			}
			say(fmt.Sprintf("--- %s: Test_%s (%.2fs)", strings.ToUpper(action), r.Name, r.Duration.Seconds()))
			event(action, fmt.Sprintf(`%s,"Elapsed":%.2f`, test, r.Duration.Seconds()))
		}
		event(outcome, `,"Elapsed":1`)
	}
	return b
}

func ctrf(run *testdelta.Run) []byte {
	c := run.Counts()
	b := fmt.Appendf(nil, `{"reportFormat":"CTRF","results":{"tool":{"name":"jest"},"summary":{"tests":%d,"passed":%d,"failed":%d,"skipped":%d},"tests":[`,
		c.Total, c.Passed, c.Red(), c.Skipped)
	for _, r := range run.Results {
		b = fmt.Appendf(b, "\n"+`{"suite":[%q],"name":%q,"status":%q,"duration":%d`, r.Suite, r.Name,
			word(r, "passed", "failed", "failed", "skipped"), r.Duration.Milliseconds())
		if r.Status.Red() {
			b = fmt.Appendf(b, `,"message":%q,"trace":%q`, r.Message, r.Trace)
		}
		b = append(b, "},"...)
	}
	return append(bytes.TrimSuffix(b, []byte(",")), "]}}\n"...)
}
