package googletest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/googletest"
	"github.com/testdelta/testdelta/formats/internal/jsonreport/jsonreporttest"
	"github.com/testdelta/testdelta/internal/xmlreport/xmlreporttest"
)

func TestConformance(t *testing.T) { formatstest.Run(t, googletest.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, googletest.Format{}, samples(f)...) }

func samples(tb testing.TB) []formatstest.Sample {
	return []formatstest.Sample{jsonreporttest.Sample(tb, "basic", testdelta.Counts{Total: 9, Passed: 3, Failed: 3, Skipped: 3})}
}

func TestRealReport(t *testing.T) {
	xmlreporttest.Check(t, googletest.Format{}, samples(t)[0].Report,
		"Cart|Adds|passed||cart_test.cc:3|owner=till",
		"Cart|Pays|failed|Expected equality of these values:\n  3\n  4\nValue of: false\n  Actual: false\nExpected: true\nno receipt|cart_test.cc:4",
		`Cart|Throws|failed|C++ exception with description "no till" thrown in the test body.|cart_test.cc:5`,
		"Cart|Waits|skipped||cart_test.cc:6",
		"Cart|DISABLED_Old|skipped||cart_test.cc:7",
		"Cart|FailsThenSkips|failed|Expected equality of these values:\n  1\n  2|cart_test.cc:8",
		"Till|Rings|passed||cart_test.cc:13",
		"Shop|Opens|skipped||cart_test.cc:15",
		"Small/Sizes|Fit/0|passed||cart_test.cc:10",
	)
}

func TestOddReports(t *testing.T) {
	const report = `{"failures": %d, "testsuites": [{"name": "Cart", "testsuite": [{%s}]}]}`
	for members, want := range map[string]string{
		`"name": "", "classname": "", "failures": [{"failure": "C:/a.cc:3\nclosed"}]`: ": (suite error): broken:  at a.cc:3: closed",
		`"name": "A", "status": "RUN", "result": "TIMEOUT"`:                           ": A: unknown",
		`"name": "A"`: ": A: unknown",
		`"name": "A", "status": "RUN", "failures": "a property", "file": "../../test/a.cc"`:            "test/a.cc: A: passed",
		`"name": "A", "status": "RUN", "result": "SKIPPED", "skipped": [{"message": "a.cc:3\nlater"}]`: ": A: skipped: later",
	} {
		jsonreporttest.Want(t, fmt.Sprintf(report, 0, members), want)
	}
	jsonreporttest.Want(t, fmt.Sprintf(report, 1, `"name": "A", "status": "RUN"`), ": A: passed", ": (run error): broken")
}

func TestAListIsNoReport(t *testing.T) {
	if (googletest.Format{}).Detect([]byte(`{"tests": 1, "name": "AllTests", "testsuites": [{"name": "Cart", "testsuite": [{"name": "A"}]}]}`)) {
		t.Error("Detect claims it")
	}
}

func TestTheMissingCommaIsExplained(t *testing.T) {
	_, err := googletest.Format{}.Read(strings.NewReader(`{"failures": 0, "testsuites": [{"testsuite": []} {"name": "NonTestSuiteFailure"}]}`))
	if err == nil || !strings.Contains(err.Error(), "environment") {
		t.Errorf("got error %v", err)
	}
}

func Example() {
	run, err := googletest.Format{}.Read(strings.NewReader(`{"testsuites": [{"name": "Cart", "testsuite": [
		{"name": "Pays", "failures": [{"failure": "cart_test.cc:4\n41 is not 42"}]}]}]}`))
	if err != nil {
		panic(err)
	}
	fmt.Println(run.Results[0].ID, run.Results[0].Status, run.Results[0].Message)
	// Output: Cart Pays failed 41 is not 42
}
