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
