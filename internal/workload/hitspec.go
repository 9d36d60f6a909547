package workload

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/testdelta/testdelta"
)

func hitspec(run *testdelta.Run) []byte {
	c := run.Counts()
	b := fmt.Appendf(nil, `{"summary":{"total":%d,"passed":%d,"failed":%d,"skipped":%d},"tests":[`, c.Total, c.Passed, c.Red(), c.Skipped)
	for i, r := range run.Results {
		b = fmt.Appendf(b, `{"name":%q,"file":"tests/%s.http","passed":%t,`, r.Name, r.Suite, r.Status == testdelta.Passed)
		b = append(exchange(b, i, r), "},"...)
	}
	b = append(bytes.TrimSuffix(b, []byte(",")), `],"duration":413,"time":"2025-01-01T00:00:00Z"}`...)
	var indented bytes.Buffer
	if err := json.Indent(&indented, b, "", "  "); err != nil {
		panic(err) // only if the run needs escaping, which Format rules out
	}
	return indented.Bytes()
}

// exchange appends the request, response and assertion of the i-th test, as far as it got.
func exchange(b []byte, i int, r testdelta.Result) []byte {
	if r.Status == testdelta.Skipped {
		return append(b, `"skipped":true,"skipReason":"waits for the new schema","duration":0`...)
	}
	b = fmt.Appendf(b, `"duration":%d,`, r.Duration.Milliseconds())
	request := fmt.Sprintf(`"request":{"method":"GET","url":"http://127.0.0.1:8080/items/%d","headers":{"Authorization":"Bearer EXAMPLE-HEADER-VALUE"}}`, i)
	if r.Status == testdelta.Broken {
		return fmt.Appendf(b, `"error":%q,%s`, r.Message, request)
	}
	code, status, verdict := 200, "OK", "true"
	if r.Status == testdelta.Failed {
		code, status, verdict = 500, "Internal Server Error", `false,"message":"expected 200, got 500"`
	}
	b = fmt.Appendf(b, `%s,"response":{"statusCode":%d,"status":"%[2]d %s","headers":{"Content-Length":"44","Content-Type":"application/json",`+
		`"Date":"Wed, 01 Jan 2025 00:00:00 GMT","Server":"BaseHTTP/0.6 Python/3.11.7"},"duration":%d},`+
		`"assertions":[{"subject":"status","operator":"==","expected":200,"actual":%[2]d,"passed":%[5]s}]`,
		request, code, status, r.Duration.Milliseconds(), verdict)
	if i%9 == 1 {
		b = append(b, `,"captures":{"token":"EXAMPLE-CAPTURED-VALUE"}`...)
	}
	return b
}
