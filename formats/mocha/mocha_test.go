package mocha_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/internal/jsonreport/jsonreporttest"
	"github.com/testdelta/testdelta/formats/mocha"
)

func samples(tb testing.TB) []formatstest.Sample {
	return []formatstest.Sample{
		jsonreporttest.Sample(tb, "basic", testdelta.Counts{Total: 7, Passed: 3, Failed: 2, Broken: 1, Skipped: 1}),
	}
}

func TestConformance(t *testing.T) { formatstest.Run(t, mocha.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, mocha.Format{}, samples(f)...) }

func TestRealReport(t *testing.T) {
	jsonreporttest.Want(t, samples(t)[0].Report,
		"cart.js: cart adds: passed",
		"cart.js: cart pays: failed: AssertionError at cart.js:5: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:",
		"cart.js: cart flakes: passed retried",
		"cart.js: cart waits: skipped",
		"cart.js: cart ends twice: failed: Error: done() called multiple times in test <cart ends twice> of file /ci/shop/test/cart.js",
		"cart.js: cart is slow: passed",
		`cart.js: (suite error): broken: Error at cart.js:12: till "before all" hook`,
	)
}

func TestOddReports(t *testing.T) {
	const report = `{"stats": {"suites": 1, "tests": 1, "passes": 0, "failures": 1}, "tests": [{"fullTitle": "a", "err": {}}], "failures": [%s]}`
	jsonreporttest.Want(t, fmt.Sprintf(report, ""), ": a: unknown", ": (run error): broken")
	jsonreporttest.Want(t, fmt.Sprintf(report, `{"fullTitle": "b", "err": {"message": 7, "location": "/login"}}`), ": a: unknown", ": b: failed: 7")
	jsonreporttest.Want(t, fmt.Sprintf(report, `{"fullTitle": "Uncaught error outside test suite"}`),
		": a: unknown", ": (run error): broken: Uncaught error outside test suite")
}

func TestOtherFiles(t *testing.T) {
	if text := `{"stats": {"duration": 5}, "tests": ["cart.test.js"]}`; (mocha.Format{}).Detect([]byte(text)) {
		t.Errorf("Detect claims %s", text)
	}
}

func Example() {
	run, err := mocha.Format{}.Read(strings.NewReader(`{"failures": [], "tests": [
		{"fullTitle": "cart pays", "file": "/ci/cart.js", "err": {"message": "41 is not 42"}}]}`))
	if err != nil {
		panic(err)
	}
	fmt.Println(run.Results[0].ID, run.Results[0].Status, run.Results[0].Message)
	// Output: cart.js cart pays failed 41 is not 42
}
