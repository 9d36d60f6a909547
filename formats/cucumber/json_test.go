package cucumber_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/cucumber"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/internal/jsonreport/jsonreporttest"
)

func TestConformance(t *testing.T) { formatstest.Run(t, cucumber.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, cucumber.Format{}, samples(f)...) }

func samples(tb testing.TB) []formatstest.Sample {
	return []formatstest.Sample{
		jsonreporttest.Sample(tb, "js", testdelta.Counts{Total: 10, Passed: 3, Failed: 2, Broken: 4, Skipped: 1}),
		jsonreporttest.Sample(tb, "ruby", testdelta.Counts{Total: 5, Passed: 2, Failed: 1, Broken: 2}),
	}
}

const (
	file    = "features/cart.feature: "
	unequal = "failed: AssertionError at steps.js:4: AssertionError [ERR_ASSERTION]: Expected values to be strictly equal:"
)

func TestRealReports(t *testing.T) {
	jsonreporttest.Want(t, samples(t)[0].Report,
		file+"adds: passed",
		file+"pays: "+unequal,
		file+"is undefined: broken: undefined step: nobody knows",
		file+"is pending: broken: pending step: it is pending",
		file+"is ambiguous: broken: ambiguous step: it is twice",
		file+"waits: skipped",
		file+"is flaky: passed",
		file+"closes: broken: Error at steps.js:10: Error: left open",
		file+"gifts counts: passed",
		file+"gifts counts: "+unequal,
	)
	jsonreporttest.Want(t, samples(t)[1].Report,
		file+"adds: passed",
		file+"opens: broken: RuntimeError at steps.rb:1: no till",
		file+"is undefined: broken: undefined step: nobody knows",
		file+"counts [#2]: passed",
		file+"counts [#3]: failed: RuntimeError at steps.rb:3: got 1, want 2",
	)
}

func TestOddReports(t *testing.T) {
	const (
		report = `[{"uri": %q, "keyword": "Feature", "elements": [%s]}]`
		pass   = `{"name": "x", "result": {"status": "passed"}}`
		fail   = `{"name": "x", "result": {"status": "failed", "error_message": "no"}}`
	)
	for elements, want := range map[string]string{
		`{"name": "a", "steps": [` + pass + `, {"name": "y"}]}`:                                   "a: unknown",
		`{"name": "a", "steps": [{"result": {"status": "timeout"}}]}`:                             "a: unknown",
		`{"name": "a", "steps": [{"name": "x", "result": {"status": "failed"}}]}`:                 "a: failed",
		`{"name": "a", "steps": [{"result": {"status": "passed"}, "after": [` + fail + `]}]}`:     "a: failed: no",
		`{"name": "a;b", "id": "f;a;b", "steps": [` + pass + `]}`:                                 "a;b: passed",
		`{"name": "a", "id": "f;a;big;3", "steps": [` + pass + `]}`:                               "a [big #3]: passed",
		`{"type": "scenario_outline", "steps": [{}]}, {"name": "a", "steps": [` + pass + `]}`:     "a: passed",
		`{"type": "background", "steps": [` + fail + `]}, {"name": "a", "steps": [` + pass + `]}`: "a: failed: no",
		`{"type": "background", "steps": [` + fail + `]}`:                                         "(suite error): broken: no",
	} {
		jsonreporttest.Want(t, fmt.Sprintf(report, "file:src/a%20b.feature", elements), "src/a b.feature: "+want)
	}
	jsonreporttest.Want(t, fmt.Sprintf(report, "classpath:io/cucumber/core/failure.feature", `{"steps": [`+fail+`]}`), ": (run error): broken: no")
}

func Example() {
	run, err := cucumber.Format{}.Read(strings.NewReader(`[{"uri": "cart.feature", "elements": [{"name": "pays", "steps": [
		{"name": "it is paid", "result": {"status": "failed", "error_message": "41 is not 42"}}]}]}]`))
	if err != nil {
		panic(err)
	}
	fmt.Println(run.Results[0].ID, run.Results[0].Status, run.Results[0].Message)
	// Output:
	// cart.feature pays failed 41 is not 42
	// failed step: it is paid
}
