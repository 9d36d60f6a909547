package pytest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/internal/jsonreport/jsonreporttest"
	"github.com/testdelta/testdelta/formats/pytest"
)

func TestConformance(t *testing.T) { formatstest.Run(t, pytest.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, pytest.Format{}, samples(f)...) }

func samples(tb testing.TB) []formatstest.Sample {
	return []formatstest.Sample{
		jsonreporttest.Sample(tb, "basic", testdelta.Counts{Total: 12, Passed: 4, Failed: 4, Broken: 2, Skipped: 2}),
		jsonreporttest.Sample(tb, "interrupted", testdelta.Counts{Total: 3, Passed: 1, Broken: 1, Unknown: 1}),
		jsonreporttest.Sample(tb, "xdist-crash", testdelta.Counts{Total: 2, Passed: 1, Broken: 1}),
		jsonreporttest.Sample(tb, "subtests", testdelta.Counts{Total: 3, Failed: 1, Broken: 1, Unknown: 1}),
	}
}

func TestRealReports(t *testing.T) {
	const file = "test_cart.py: "
	all := samples(t)
	jsonreporttest.Want(t, all[0].Report,
		file+"test_adds: passed",
		file+"test_pays: failed: AssertionError at test_cart.py:16: assert 3 == 4",
		file+"TestGift::test_wraps[a::b]: passed",
		file+"test_opens: broken: OSError at test_cart.py:5: OSError: no till",
		file+"test_closes: failed: AssertionError at test_cart.py:25: assert [1] == [2]",
		file+"test_waits: skipped: it's later",
		file+"test_known: skipped: assert 0",
		file+"test_mended: passed",
		file+"test_strict: failed: [XPASS(strict)]",
		file+"test_flaky: passed retried",
		file+"test_never: failed: AssertionError at test_cart.py:48: assert False",
		"test_bad.py: (suite error): broken: ModuleNotFoundError at test_bad.py:1: ImportError while importing test module '/ci/shop/tests/test_bad.py'.",
	)
	jsonreporttest.Want(t, all[1].Report, "test_stop.py: test_first: passed", "test_stop.py: test_stops: unknown", ": (run error): broken")
	jsonreporttest.Want(t, all[2].Report, "test_crash.py: test_first: passed",
		"test_crash.py: test_dies: broken: worker 'gw0' crashed while running 'tests/test_crash.py::test_dies'")
	// A subtest of test_u failed, and the report has lost it.
	jsonreporttest.Want(t, all[3].Report, "test_sub.py: test_sub: failed: contains 1 failed subtest", "test_sub.py: T::test_u: unknown",
		"test_sub.py: test_td: broken: RuntimeError at test_sub.py:15: RuntimeError: left open")
}

const report = `{"created": 1, "exitcode": %d, "root": %q, "tests": [{"nodeid": "test_a.py::a", %s}]}`

func TestOutcomes(t *testing.T) {
	for members, want := range map[string]string{
		`"outcome": "timeout"`:                               "unknown",
		`"outcome": "rerun"`:                                 "unknown",
		`"outcome": "error"`:                                 "broken",
		`"outcome": "subtests passed"`:                       "passed",
		`"outcome": "subtests failed"`:                       "unknown",
		`"outcome": "passed", "call": {"outcome": "failed"}`: "failed",
		`"outcome": "skipped", "call": {"outcome": "rerun"}`: "failed",
		`"outcome": "passed", "setup": {"outcome": "passed"}, "teardown": {"outcome": "passed"}`: "unknown",
	} {
		jsonreporttest.Want(t, fmt.Sprintf(report, 0, "", members), "test_a.py: a: "+want)
	}
	// pytest.exit can give any status.
	jsonreporttest.Want(t, fmt.Sprintf(report, 0, "", `"outcome": "passed", "setup": {"outcome": "passed"}`), "test_a.py: a: unknown", ": (run error): broken")
}

func TestExitStatus(t *testing.T) {
	jsonreporttest.Want(t, fmt.Sprintf(report, 1, "", `"outcome": "passed"`), "test_a.py: a: passed", ": (run error): broken")
	for _, code := range []int{2, 3, 4} {
		jsonreporttest.Want(t, fmt.Sprintf(report, code, "", `"outcome": "failed"`), "test_a.py: a: failed", ": (run error): broken")
	}
	jsonreporttest.Want(t, `{"exitcode": 2, "collectors": [{"nodeid": "a.py::A", "outcome": "failed", "longrepr": "no"}], "tests": []}`,
		"a.py: (suite error): broken: no")
}

func TestTheRootTellsProjectsApart(t *testing.T) {
	run, err := pytest.Format{}.Read(strings.NewReader(fmt.Sprintf(report, 0, `C:\shop\api`, `"outcome": "passed"`)))
	if want := (testdelta.ID{Suite: "test_a.py", Name: "a", Scope: "C:/shop/api/test_a.py"}); err != nil || run.Results[0].ID != want {
		t.Errorf("got %+v and error %v", run, err)
	}
}

func TestASummaryIsRefused(t *testing.T) {
	_, err := pytest.Format{}.Read(strings.NewReader(`{"created": 1, "exitcode": 0, "root": "/", "summary": {"total": 3}}`))
	if err == nil || !strings.Contains(err.Error(), "--json-report-summary") {
		t.Errorf("got error %v", err)
	}
}

func Example() {
	run, err := pytest.Format{}.Read(strings.NewReader(`{"exitcode": 1, "tests": [
		{"nodeid": "test_cart.py::test_pays", "outcome": "failed", "call": {"outcome": "failed", "crash": {"message": "assert 41 == 42"}}}]}`))
	if err != nil {
		panic(err)
	}
	fmt.Println(run.Results[0].ID, run.Results[0].Status, run.Results[0].Message)
	// Output: test_cart.py test_pays failed assert 41 == 42
}
