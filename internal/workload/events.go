package workload

import (
	"fmt"
	"html"

	"github.com/testdelta/testdelta"
)

func pytest(run *testdelta.Run) []byte {
	b := fmt.Appendf(nil, `{"created":1,"exitcode":%d,"root":"/ci/shop","tests":[`, min(run.Counts().Red(), 1))
	for _, r := range run.Results {
		b = fmt.Appendf(b, `{"nodeid":"%s.py::%s","lineno":3,"outcome":%q,"setup":{"duration":0,"outcome":"passed"},`+
			`"call":{"duration":%g,"outcome":%[3]q`, r.Suite, r.Name, word(r, "passed", "failed", "failed", "skipped"), r.Duration.Seconds())
		if r.Status.Red() {
			b = fmt.Appendf(b, `,"crash":{"message":%q},"longrepr":%q`, r.Message, r.Trace)
		}
		b = append(b, `},"teardown":{"duration":0,"outcome":"passed"}},`...)
	}
	return endList(b, "}")
}

func googletest(run *testdelta.Run) []byte {
	b := fmt.Appendf(nil, `{"failures":%d,"name":"AllTests","testsuites":[`, run.Counts().Red())
	for _, suite := range suites(run) {
		b = fmt.Appendf(b, `{"name":%q,"testsuite":[`, suite[0].Suite)
		for _, r := range suite {
			b = fmt.Appendf(b, `{"name":%q,"file":"%s.cc","line":3,"status":"RUN","result":%q,"time":"%gs","classname":%[2]q`,
				r.Name, r.Suite, word(r, "COMPLETED", "COMPLETED", "COMPLETED", "SKIPPED"), r.Duration.Seconds())
			if r.Status.Red() {
				b = fmt.Appendf(b, `,"failures":[{"failure":%q}]`, r.Suite+".cc:4\n"+r.Message)
			}
			b = append(b, "},"...)
		}
		b = endList(b, "},")
	}
	return endList(b, "}")
}

func libtest(run *testdelta.Run) []byte {
	b := fmt.Appendf(nil, `{"type":"suite","event":"started","test_count":%d}`+"\n", len(run.Results))
	for _, r := range run.Results {
		b = fmt.Appendf(b, `{"type":"test","event":"started","name":%q}`+"\n"+`{"type":"test","name":%[1]q,"event":%q,"exec_time":%g`,
			r.Suite+"::"+r.Name, word(r, "ok", "failed", "failed", "ignored"), r.Duration.Seconds())
		if r.Status.Red() {
			b = fmt.Appendf(b, `,"stdout":%q`, "thread 'main' panicked at src/lib.rs:4:5:\n"+r.Message)
		}
		b = append(b, "}\n"...)
	}
	return fmt.Appendf(b, `{"type":"suite","event":"ok","failed":%d}`+"\n", run.Counts().Red())
}

func cucumber(run *testdelta.Run) []byte {
	b := []byte("[")
	for _, suite := range suites(run) {
		b = fmt.Appendf(b, `{"uri":"%s.feature","keyword":"Feature","elements":[`, suite[0].Suite)
		for _, r := range suite {
			b = fmt.Appendf(b, `{"keyword":"Scenario","line":3,"name":%q,"steps":[{"name":"it works","result":{"status":%q,"duration":%d,"error_message":%q}}]},`,
				r.Name, word(r, "passed", "failed", "failed", "skipped"), r.Duration, r.Message+"\n"+r.Trace)
		}
		b = endList(b, "},")
	}
	return endList(b, "")
}

func cucumberMessages(run *testdelta.Run) []byte {
	b := []byte(`{"testRunStarted":{"timestamp":{}}}` + "\n")
	for i, r := range run.Results {
		b = fmt.Appendf(b, `{"pickle":{"id":"p%d","uri":"%s.feature","name":%q,"steps":[{"id":"ps%[1]d","text":"it works"}]}}
{"testCase":{"id":"c%[1]d","pickleId":"p%[1]d","testSteps":[{"id":"s%[1]d","pickleStepId":"ps%[1]d"}]}}
{"testCaseStarted":{"id":"t%[1]d","testCaseId":"c%[1]d"}}
{"testStepFinished":{"testCaseStartedId":"t%[1]d","testStepId":"s%[1]d","testStepResult":{"status":%[4]q,"duration":{"nanos":%d},"message":%q}}}
{"testCaseFinished":{"testCaseStartedId":"t%[1]d"}}
`, i, r.Suite, r.Name, word(r, "PASSED", "FAILED", "FAILED", "SKIPPED"), r.Duration, r.Message+"\n"+r.Trace)
	}
	return append(b, `{"testRunFinished":{}}`+"\n"...)
}

func openTest(run *testdelta.Run) []byte {
	b := []byte(`<e:events xmlns:e="https://schemas.opentest4j.org/reporting/events/0.2.0">`)
	for i, r := range run.Results {
		b = fmt.Appendf(b, `<e:started id="%d" name=%q time="2026-01-01T00:00:00Z"><sources><methodSource className=%q/></sources></e:started>`+
			`<e:finished id="%[1]d" time="2026-01-01T00:00:%09.6[4]fZ"><result status=%q>`,
			i, r.Name, r.Suite, r.Duration.Seconds(), word(r, "SUCCESSFUL", "FAILED", "ERRORED", "SKIPPED"))
		if r.Status.Red() {
			b = fmt.Appendf(b, "<reason>%s</reason><throwable>%s</throwable>", html.EscapeString(r.Message), html.EscapeString(r.Trace))
		}
		b = append(b, "</result></e:finished>\n"...)
	}
	return append(b, "</e:events>"...)
}
