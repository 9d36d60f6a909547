package ctrf_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/ctrf"
	"github.com/testdelta/testdelta/formats/formatstest"
)

func samples(tb testing.TB) (all []formatstest.Sample) {
	for name, counts := range map[string]testdelta.Counts{
		"jest-basic":             {Total: 8, Passed: 3, Failed: 3, Skipped: 2},
		"playwright-flaky-green": {Total: 2, Passed: 2},
		"playwright-basic":       {Total: 7, Passed: 3, Failed: 2, Skipped: 2},
	} {
		text, err := os.ReadFile("testdata/" + name + ".json")
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, formatstest.Sample{Name: name, Report: string(text), Counts: counts})
	}
	return all
}

func report(failed int, tests string) string {
	return fmt.Sprintf(`{"results":{"tool":{"name":"jest"},"summary":{"failed":%d},"tests":[%s]}}`, failed, tests)
}

func TestConformance(t *testing.T) { formatstest.Run(t, ctrf.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) {
	formatstest.Fuzz(f, ctrf.Format{}, append(samples(f), formatstest.Sample{Report: report(1, `{"suite":["a"],"retries":2,"line":3}`)})...)
}

func TestResults(t *testing.T) {
	for _, c := range []struct {
		failed     int
		test, want string
	}{
		{0, `"suite":["A","B"],"status":"PASSED"`, "A > B|t|passed||0"},
		{0, `"filePath":"C:\\ci\\a.js","browser":"firefox 13.1","status":"pending"`, "a.js|t [firefox]|skipped||0"},
		{0, `"parameters":{"b":"2","a":"1"},"status":"other"`, "|t [a=1, b=2]|unknown||0"},
		{1, `"status":"failed","rawStatus":"timedOut","trace":"slow\n  at f (a.js:1:1)"`, "|t|broken|slow|0"},
		{0, `"parameters":{"n":-1.5,"on":false,"x":null,"y":{"z":1}},"status":"passed"`, "|t [n=-1.5, on=false]|passed||0"},
		{0, `"status":"skipped","rawStatus":"interrupted"`, "|t|broken||0"},
		{0, `"status":"passed","flaky":true`, "|t|passed||1"},
		{0, `"status":"passed","retries":1e99`, "|t|passed||20"},
		{0, `"status":"passed","retryAttempts":[{"status":"failed"},{"status":"passed"}]`, "|t|passed||1"},
		{1, `"status":"passed","rawStatus":"failed"`, "|t|passed||0"},
		{1, `"status":"passed"`, "|(summary)|broken|the summary counts 1 failed, but no test in the list failed|0"},
		{1, `"stdout":["` + strings.Repeat(`\u00e9\"\\`, 1<<16) + `"],"status":"failed","message":"no"`, "|t|failed|no|0"},
	} {
		run, err := ctrf.Format{}.Read(strings.NewReader(report(c.failed, `{"name":"t",`+c.test+`}`)))
		if err != nil {
			t.Fatalf("%.80s: %v", c.test, err)
		}
		r := run.Results[len(run.Results)-1]
		if d := cmp.Diff(c.want, fmt.Sprintf("%s|%s|%s|%s|%d", r.Suite, r.Name, r.Status, r.Message, len(r.Retries))); d != "" {
			t.Errorf("%.80s (-want +got):\n%s", c.test, d)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	tests := make([]string, 10_000)
	for i := range tests {
		outcome := `"status": "passed", "rawStatus": "passed"`
		if i%50 == 0 {
			outcome = `"status": "failed", "message": "Error: expected 42\nReceived: 41", "trace": "at total (/ci/cart.js:3:42)"`
		}
		tests[i] = fmt.Sprintf(`
      {
        "name": "cart adds item %d",
        "duration": %d,
        %s,
        "type": "unit",
        "filePath": "/home/ci/shop/src/cart%[4]d.test.js",
        "retries": 0,
        "flaky": false,
        "suite": "cart%[4]d.test.js > cart"
      }`, i, i%90, outcome, i/40)
	}
	formatstest.Benchmark(b, ctrf.Format{}, []byte(report(200, strings.Join(tests, ","))))
}

func Example() {
	run, err := ctrf.Format{}.Read(strings.NewReader(`{"reportFormat": "CTRF", "results": {"tests": [
		{"suite": ["cart"], "name": "totals", "status": "failed", "duration": 4, "message": "41 is not 42"}]}}`))
	if err != nil {
		panic(err)
	}
	fmt.Println(run.Results[0].ID, run.Results[0].Status, run.Results[0].Message)
	// Output: cart totals failed 41 is not 42
}
