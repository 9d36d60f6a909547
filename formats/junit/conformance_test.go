package junit_test

import (
	"os"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/junit"
)

// samples returns reports that real runners wrote, and then ones written by hand.
func samples(tb testing.TB) (all []formatstest.Sample) {
	for _, f := range []struct {
		name                            string
		passed, failed, broken, skipped int
	}{
		{"ctest-basic.xml", 1, 2, 1, 2},
		{"ctest-not-built.xml", 1, 0, 1, 0},
		{"go-junit-report-mixed.xml", 5, 3, 2, 2},
		{"googletest-basic.xml", 2, 2, 0, 2},
		{"gotestsum-build-failure.xml", 5, 0, 1, 1},
		{"gotestsum-rerun-green.xml", 2, 1, 0, 0},
		{"gotestsum-rerun-red.xml", 2, 4, 0, 0},
		{"gotestsum-testmain-exit1.xml", 1, 0, 1, 0},
		{"jest-basic.xml", 4, 3, 0, 1},
		{"jest-load-error-default.xml", 1, 0, 0, 0},
		{"jest-load-error-reported.xml", 1, 0, 2, 0},
		{"jest-retry.xml", 2, 0, 0, 0},
		{"mocha-junit-reporter.xml", 3, 3, 0, 0},
		{"mocha-xunit-ansi.xml", 1, 1, 0, 0},
		{"mocha-xunit-reporter.xml", 3, 3, 0, 2},
		{"node-ansi.xml", 1, 1, 0, 0},
		{"node-basic.xml", 3, 3, 0, 2},
		{"node-todo-green.xml", 2, 0, 0, 1},
		{"phpunit-basic.xml", 2, 2, 1, 1},
		{"playwright-basic.xml", 3, 1, 1, 2},
		{"playwright-flaky-green.xml", 2, 0, 0, 0},
		{"playwright-include-retries.xml", 3, 1, 1, 2},
		{"pytest-basic.xml", 4, 4, 1, 2},
		{"pytest-collection-error.xml", 0, 0, 1, 0},
		{"pytest-interrupted.xml", 1, 0, 1, 0},
		{"pytest-rerun-xdist.xml", 2, 3, 4, 0},
		{"pytest-rerun-green.xml", 2, 0, 0, 0},
		{"pytest-rerun-red.xml", 2, 1, 0, 0},
		{"pytest-teardown-error.xml", 1, 1, 2, 0},
		{"robot-xunit.xml", 1, 2, 0, 1},
		{"rspec-basic.xml", 1, 2, 0, 2},
		{"vitest-basic.xml", 4, 3, 0, 2},
		{"vitest-load-error.xml", 1, 0, 1, 0},
	} {
		report, err := os.ReadFile("testdata/" + f.name)
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, formatstest.Sample{Name: f.name, Report: string(report), Counts: testdelta.Counts{
			Total: f.passed + f.failed + f.broken + f.skipped, Passed: f.passed, Failed: f.failed, Broken: f.broken, Skipped: f.skipped,
		}})
	}
	return append(all,
		formatstest.Sample{Name: "inflated totals", Counts: testdelta.Counts{Total: 1, Passed: 1},
			Report: `<testsuite tests="173"><testcase name="a"/></testsuite>`},
		formatstest.Sample{Name: "only the totals fail", Counts: testdelta.Counts{Total: 1, Broken: 1},
			Report: `<testsuites><testsuite name="s" tests="3" failures="1"/></testsuites>`},
		formatstest.Sample{Name: "error in a suite", Counts: testdelta.Counts{Total: 1, Broken: 1},
			Report: `<testsuite name="s"><error message="no class"/></testsuite>`},
		formatstest.Sample{Name: "totals count attempts", Counts: testdelta.Counts{Total: 1, Passed: 1},
			Report: `<testsuite failures="2"><testcase name="a"><flakyFailure/><flakyFailure/></testcase></testsuite>`},
		formatstest.Sample{Name: "failure and error in a case", Counts: testdelta.Counts{Total: 1, Broken: 1},
			Report: `<testsuite><testcase name="a"><failure/><error/></testcase></testsuite>`},
		formatstest.Sample{Name: "empty root suite", Counts: testdelta.Counts{Total: 1, Failed: 1},
			Report: `<testsuites><testsuite name="Root Suite" tests="0"/><testsuite name="s"><testcase name="a"><failure/></testcase></testsuite></testsuites>`},
	)
}

func TestConformance(t *testing.T) { formatstest.Run(t, junit.Format{}, samples(t)...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, junit.Format{}, samples(f)...) }

func TestLatin1(t *testing.T) {
	if got := read(t, "<?xml version='1.0' encoding='ISO-8859-1'?><testsuite><testcase name='caf\xe9'/></testsuite>")[0].Name; got != "café" {
		t.Errorf("got %q", got)
	}
}

func TestEmptySuiteHasNoResults(t *testing.T) {
	if got := read(t, `<testsuite name="rspec" tests="0" failures="0" errors="0"><properties/></testsuite>`); len(got) != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestPlaywrightProject(t *testing.T) {
	const (
		playwright = `tests="1" failures="0" skipped="0" time="1" errors="0"`
		vitest     = `tests="1" failures="0" errors="0" skipped="0" time="1"`
	)
	for _, c := range []struct{ host, attrs, name, want string }{
		{"firefox", playwright, "adds", "[firefox] adds"},
		{"firefox", playwright, "[firefox] adds", "[firefox] adds"},
		{"", playwright, "adds", "adds"},
		{"runner-7", vitest, "adds", "adds"},
	} {
		got := read(t, `<testsuite name="a.ts" timestamp="" hostname="`+c.host+`" `+c.attrs+`><testcase classname="a.ts" name="`+c.name+`"/></testsuite>`)
		if got[0].Name != c.want {
			t.Errorf("%v: got %q", c, got[0].Name)
		}
	}
}

func TestPlaywrightTitleIsNoMessage(t *testing.T) {
	got := read(t, `<testsuite><testcase name="adds"><failure message="a.spec.ts:3:5 adds" type="FAILURE">Error: no button</failure></testcase></testsuite>`)
	if got[0].Message != "Error: no button" {
		t.Errorf("got %q", got[0].Message)
	}
}

func TestFullerPath(t *testing.T) {
	for own, want := range map[string]string{"shop/Cart.java": "shop/Cart.java", "shop/MyCart.java": "Cart.java"} {
		got := read(t, `<testsuite><testcase name="a" file="`+own+`"><failure>at shop.Cart.add(Cart.java:7)</failure></testcase></testsuite>`)[0]
		if got.File != want || got.Line != 7 {
			t.Errorf("%s: got %s:%d", own, got.File, got.Line)
		}
	}
}

func BenchmarkDialects(b *testing.B) {
	var report strings.Builder
	for _, s := range samples(b) {
		report.WriteString(s.Report)
	}
	formatstest.Benchmark(b, junit.Format{}, []byte(strings.Repeat(report.String(), 20)))
}
