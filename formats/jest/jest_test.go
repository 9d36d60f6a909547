package jest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/internal/jsonreport/jsonreporttest"
	"github.com/testdelta/testdelta/formats/jest"
)

func samples(tb testing.TB) []formatstest.Sample {
	return []formatstest.Sample{
		jsonreporttest.Sample(tb, "jest", testdelta.Counts{Total: 7, Passed: 2, Failed: 1, Broken: 2, Skipped: 2}),
		jsonreporttest.Sample(tb, "vitest", testdelta.Counts{Total: 10, Passed: 2, Failed: 1, Broken: 3, Skipped: 3, Unknown: 1}),
	}
}

func TestConformance(t *testing.T) { formatstest.Run(t, jest.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, jest.Format{}, samples(f)...) }

func TestJest(t *testing.T) {
	jsonreporttest.Want(t, samples(t)[0].Report,
		"cart.test.js: cart adds: passed",
		"cart.test.js: cart pays: failed retried: Error at cart.test.js:5: Error: expect(received).toBe(expected) // Object.is equality",
		"cart.test.js: cart flakes: passed retried",
		"cart.test.js: cart waits: skipped",
		"cart.test.js: cart ships: skipped",
		"cart.test.js: (suite error): broken:  at cart.test.js:9: no clean-up",
		"load.test.js: (suite error): broken:  at load.test.js:1: Cannot find module './nope' from 'load.test.js'",
	)
}

func TestVitest(t *testing.T) {
	jsonreporttest.Want(t, samples(t)[1].Report,
		"cart.test.js: cart adds: passed",
		"cart.test.js: cart pays: failed: AssertionError at cart.test.js:5: AssertionError: expected 3 to be 4 // Object.is equality",
		"cart.test.js: cart flakes: passed retried",
		"cart.test.js: cart waits: skipped",
		"cart.test.js: cart ships: skipped",
		"hook.test.js: till opens: skipped",
		"hook.test.js: (suite error): broken",
		"kill.test.js: dies: unknown",
		"kill.test.js: (suite error): broken",
		"load.test.js: (suite error): broken: no config",
	)
}

func TestOddReports(t *testing.T) {
	const report = `{"numTotalTestSuites": 1, %s, "testResults": [{"name": "/ci/a.js", %s, "assertionResults": [{"fullName": "a", %s}]}]}`
	const passed, failed = `"status": "passed"`, `"status": "failed"`
	for _, total := range []string{`"success": false`, `"numFailedTests": 1`, `"wasInterrupted": true`} {
		jsonreporttest.Want(t, fmt.Sprintf(report, total, passed, passed), "a.js: a: passed", ": (run error): broken")
	}
	jsonreporttest.Want(t, fmt.Sprintf(report, `"runExecError": {"message": "no"}`, passed, passed+`, "invocations": 3`),
		": (run error): broken: no", "a.js: a: passed retried retried")
	jsonreporttest.Want(t, fmt.Sprintf(report, `"success": false`, failed+`, "message": "no"`, failed+`, "meta": {}`),
		"a.js: a: failed", "a.js: (suite error): broken: no")
	jsonreporttest.Want(t, fmt.Sprintf(report, `"success": true`, passed, `"status": "new"`), "a.js: a: unknown", "a.js: (suite error): broken")
}

func Example() {
	run, err := jest.Format{}.Read(strings.NewReader(`{"testResults": [{"name": "/ci/cart.test.js", "assertionResults": [
		{"fullName": "cart pays", "status": "failed", "failureMessages": ["41 is not 42"]}]}]}`))
	if err != nil {
		panic(err)
	}
	fmt.Println(run.Results[0].ID, run.Results[0].Status, run.Results[0].Message)
	// Output: cart.test.js cart pays failed 41 is not 42
}
