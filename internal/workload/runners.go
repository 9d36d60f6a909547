package workload

import (
	"bytes"
	"fmt"

	"github.com/testdelta/testdelta"
)

// endList ends a JSON list whose last element may have a comma after it.
func endList(b []byte, rest string) []byte {
	return append(append(bytes.TrimSuffix(b, []byte(",")), ']'), rest...)
}

func rspec(run *testdelta.Run) []byte {
	b := []byte(`{"version":"3.12.0","examples":[`)
	for i, r := range run.Results {
		b = fmt.Appendf(b, `{"id":"./spec/%s_spec.rb[1:%d]","description":%q,"full_description":%[3]q,"status":%q,`+
			`"file_path":"./spec/%[1]s_spec.rb","line_number":3,"run_time":%[5]g,"pending_message":null`,
			r.Suite, i, r.Name, word(r, "passed", "failed", "failed", "pending"), r.Duration.Seconds())
		if r.Status.Red() {
			b = fmt.Appendf(b, `,"exception":{"class":"RuntimeError","message":%q,"backtrace":[%q]}`, r.Message, r.Trace)
		}
		b = append(b, "},"...)
	}
	return endList(b, fmt.Sprintf(`,"summary":{"failure_count":%d},"summary_line":""}`, run.Counts().Red()))
}

func jest(run *testdelta.Run) []byte {
	b := fmt.Appendf(nil, `{"numFailedTests":%d,"numTotalTests":%d,"testResults":[`, run.Counts().Red(), len(run.Results))
	for i, r := range run.Results {
		if i == 0 || r.Suite != run.Results[i-1].Suite {
			b = append(b, `{"assertionResults":[`...)
		}
		b = fmt.Appendf(b, `{"ancestorTitles":[],"duration":%d,"fullName":%q,"invocations":1,"location":null,"status":%q,"title":%[2]q`,
			r.Duration.Milliseconds(), r.Name, word(r, "passed", "failed", "failed", "pending"))
		if r.Status.Red() {
			b = fmt.Appendf(b, `,"failureMessages":[%q]`, r.Message+"\n"+r.Trace)
		}
		if b = append(b, "},"...); i == len(run.Results)-1 || r.Suite != run.Results[i+1].Suite {
			b = endList(b, fmt.Sprintf(`,"name":"/ci/shop/%s.test.js"},`, r.Suite))
		}
	}
	return endList(b, "}")
}

func mocha(run *testdelta.Run) []byte {
	c := run.Counts()
	b := fmt.Appendf(nil, `{"stats":{"suites":1,"tests":%d,"passes":%d,"failures":%d}`, c.Total, c.Passed, c.Red())
	for _, list := range []string{"tests", "pending", "failures", "passes"} {
		b = fmt.Appendf(b, ",%q:[", list)
		for _, r := range run.Results {
			if list != "tests" && list != word(r, "passes", "failures", "failures", "pending") {
				continue
			}
			b = fmt.Appendf(b, `{"title":%q,"fullTitle":%[1]q,"file":"/ci/shop/%s.js","duration":%d,"currentRetry":0,"err":{`,
				r.Name, r.Suite, r.Duration.Milliseconds())
			if r.Status.Red() {
				b = fmt.Appendf(b, `"message":%q,"stack":%q`, r.Message, r.Trace)
			}
			b = append(b, "}},"...)
		}
		b = endList(b, "")
	}
	return append(b, '}')
}

func playwright(run *testdelta.Run) []byte {
	b := []byte(`{"config":{"rootDir":"/ci/shop"},"suites":[`)
	for i, r := range run.Results {
		if i == 0 || r.Suite != run.Results[i-1].Suite {
			b = fmt.Appendf(b, `{"title":"%s.spec.js","file":"%[1]s.spec.js","specs":[`, r.Suite)
		}
		b = fmt.Appendf(b, `{"title":%q,"file":"%s.spec.js","line":3,"tests":[{"expectedStatus":"passed","projectName":"firefox",`+
			`"status":%q,"results":[{"status":%q,"duration":%d`, r.Name, r.Suite,
			word(r, "expected", "unexpected", "unexpected", "skipped"), word(r, "passed", "failed", "timedOut", "skipped"), r.Duration.Milliseconds())
		if r.Status.Red() {
			b = fmt.Appendf(b, `,"errors":[{"message":%q}]`, r.Message+"\n"+r.Trace)
		}
		if b = append(b, "}]}]},"...); i == len(run.Results)-1 || r.Suite != run.Results[i+1].Suite {
			b = endList(b, "},")
		}
	}
	return endList(b, "}")
}
