package playwright_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/internal/jsonreport/jsonreporttest"
	"github.com/testdelta/testdelta/formats/playwright"
)

func samples(tb testing.TB) []formatstest.Sample {
	return []formatstest.Sample{
		jsonreporttest.Sample(tb, "basic", testdelta.Counts{Total: 7, Passed: 3, Failed: 2, Broken: 1, Skipped: 1}),
		jsonreporttest.Sample(tb, "load-error", testdelta.Counts{Total: 1, Broken: 1}),
	}
}

func TestConformance(t *testing.T) { formatstest.Run(t, playwright.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, playwright.Format{}, samples(f)...) }

func TestRealReports(t *testing.T) {
	const file = "cart.spec.js: [firefox] "
	jsonreporttest.Want(t, samples(t)[0].Report,
		file+"hangs: broken retried: Test timeout of 1000ms exceeded.",
		file+"cart › adds: passed",
		file+"cart › pays: failed retried: Error at cart.spec.js:4: Error: expect(received).toBe(expected) // Object.is equality",
		file+"cart › flakes: passed retried",
		file+"cart › waits: skipped",
		file+"cart › must fail: passed",
		file+"cart › was fixed: failed retried: it was expected to fail, but passed",
	)
	jsonreporttest.Want(t, samples(t)[1].Report, ": (run error): broken: Error at load.spec.js:1: Error: Cannot find module './nope'")
}

func TestOddReports(t *testing.T) {
	const report = `{"config": {"rootDir": "/ci"}, "suites": [{"file": "a.js", "specs": [{"title": "a", "tests": [{%s}]}]}], "stats": {%s}}`
	for test, want := range map[string]string{
		`"status": "new"`:        "unknown",
		`"status": "unexpected"`: "failed",
		`"status": "skipped", "results": [{"status": "interrupted"}]`:                                                                       "unknown",
		`"status": "skipped", "annotations": [{"type": "skip", "description": "slow"}]`:                                                     "skipped: slow",
		`"status": "flaky", "expectedStatus": "skipped", "results": [{"status": "failed", "error": {"value": "7"}}, {"status": "skipped"}]`: "failed: 7",
		`"status": "flaky", "expectedStatus": "failed", "results": [{"status": "passed"}, {"status": "failed"}]`:                            "passed retried",
		`"status": "unexpected", "results": [{"status": "failed", "error": {"value": "7"}}, {"status": "skipped"}]`:                         "failed: 7",
	} {
		jsonreporttest.Want(t, fmt.Sprintf(report, test, ""), "a.js: a: "+want)
	}
	jsonreporttest.Want(t, fmt.Sprintf(report, `"status": "expected"`, `"unexpected": 1`), "a.js: a: passed", ": (run error): broken")
}

func Example() {
	run, err := playwright.Format{}.Read(strings.NewReader(`{"suites": [{"file": "cart.spec.ts", "specs": [{"title": "pays", "tests": [
		{"projectName": "firefox", "status": "unexpected", "results": [{"status": "failed", "errors": [{"message": "41 is not 42"}]}]}]}]}]}`))
	if err != nil {
		panic(err)
	}
	fmt.Println(run.Results[0].ID, run.Results[0].Status, run.Results[0].Message)
	// Output: cart.spec.ts [firefox] pays failed 41 is not 42
}
