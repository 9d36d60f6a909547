package junit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
)

func TestScope(t *testing.T) {
	for _, c := range []struct{ suite, test, want string }{
		{``, `file=".\src\a.test.js"`, "src/a.test.js"},
		{`file="/ci/a.js"`, ``, "/ci/a.js"},
		{`file="a.js"`, `file="b.js"`, "b.js"},
		{`file="CartTest.php"`, `file="Base.php"`, "CartTest.php"},
		{`file=".py"`, `classname="TestCart" file="tests/test_cart.py"`, "tests/test_cart.py"},
		{`file="tests/"`, ``, ""},
		{``, `classname="tests.test_cart.TestCart" file="tests/test_cart.py"`, "tests/test_cart.py"},
		{``, `classname="tests.test_cart.TestCart" file="tests/base.py"`, ""},
		{``, `classname="test_cart" file="shared.py"`, ""},
		{``, `classname="test_cart.TestCart" file="tests/test_cart.py"`, "tests/test_cart.py"},
		{``, `filename="a_spec.lua"`, "a_spec.lua"},
		{``, `file="node_modules/shared/a.js"`, ""},
		{``, `file="test/a_test.exs:12"`, "test/a_test.exs"},
		{``, `file="tests/A.php::it pays"`, "tests/A.php"},
		{``, `file="../../test/a.cc"`, "test/a.cc"},
	} {
		if got := read(t, `<testsuite `+c.suite+`><testcase name="a" `+c.test+`/></testsuite>`)[0].Scope; got != c.want {
			t.Errorf("%s, %s: got %q, want %q", c.suite, c.test, got, c.want)
		}
	}
}

func TestCypressNamesTheFileOnItsRootSuite(t *testing.T) {
	const suites = `<testsuite name="Root Suite" file="a.cy.js"/><testsuite name="cart"><testcase name="a"/></testsuite></testsuites>`
	got := read(t, `<testsuites name="Mocha Tests">`+suites+`<testsuites>`+suites)
	if got[0].Scope != "a.cy.js" || got[1].Scope != "" {
		t.Errorf("got %q, and %q once merged", got[0].Scope, got[1].Scope)
	}
}

func TestDeclaredStatus(t *testing.T) {
	for rest, want := range map[string]testdelta.Status{
		`status="run" result="completed">`:    testdelta.Passed,
		`status="PASSED"><webLink/>`:          testdelta.Passed,
		`status="run" result="interrupted">`:  testdelta.Broken,
		`status="notrun" result="cancelled">`: testdelta.Broken,
		`result="suppressed">`:                testdelta.Skipped,
		`status="TIMED_OUT"><skipped/>`:       testdelta.Broken,
		`status="timeout">`:                   testdelta.Broken,
		`><timeout/>`:                         testdelta.Broken,
		`status="aborted">`:                   testdelta.Broken,
		`status="aborted"><skipped/>`:         testdelta.Skipped,
		`><aborted message="no printer"/>`:    testdelta.Skipped,
		`outcome="failed">`:                   testdelta.Failed,
		`status="wobbly">`:                    testdelta.Unknown,
		`status="wobbly"><failure/>`:          testdelta.Failed,
	} {
		if got := read(t, `<testsuite><testcase name="a" `+rest+`</testcase></testsuite>`)[0].Status; got != want {
			t.Errorf("%s: got %s, want %s", rest, got, want)
		}
	}
}

func TestAttemptsAndTotals(t *testing.T) {
	const (
		pass  = `<testcase classname="Tax" name="a"/>`
		fail  = `<testcase classname="Tax" name="a"><failure>got 3</failure></testcase>`
		flaky = `<testcase name="a" flaky="true"><failure>got 3</failure></testcase>`
		bazel = `<testsuite name="All" timestamp="" hostname="" tests="2" failures="1" errors="0" time="0" package="" id="0">`
		row   = `<testsuite name="[0]">` + fail + `</testsuite>`
	)
	for report, want := range map[string]string{
		`<testsuite flakes="1">` + flaky + `</testsuite>`:                                  "passed/1",
		`<testsuite flakes="1"><testcase name="a" flaky="true"/></testsuite>`:              "passed/1",
		`<testsuite failures="1">` + flaky + `</testsuite>`:                                "failed/0",
		`<testsuite name="pytest" tests="1">` + pass + pass + fail + `</testsuite>`:        "failed/2",
		`<testsuite name="pytest" tests="1">` + pass + pass + `</testsuite>` + row:         "passed/1 failed/0",
		`<testsuite name="pytest" tests="1">` + fail + pass + `</testsuite>`:               "failed/0 passed/0",
		`<testsuite name="pytest" tests="2">` + pass + pass + `</testsuite>`:               "passed/0 passed/0",
		`<testsuite name="other" tests="1">` + pass + pass + `</testsuite>`:                "passed/0 passed/0",
		`<testsuite name="Tax" failures="1"/>` + row:                                       "failed/0",
		`<testsuite name="Tax" failures="2"/>` + row:                                       "failed/0 broken/0",
		`<testsuite name="Till" failures="1"/>` + row:                                      "failed/0 broken/0",
		`<testsuite name="Tax" failures="1">` + pass + `</testsuite>` + row:                "passed/0 failed/0 broken/0",
		`<testsuite name="Tax" errors="1"/><testsuite name="Tax">` + fail + `</testsuite>`: "failed/0 broken/0",
		`<testsuite failed=" 1.0">` + pass + `</testsuite>`:                                "passed/0 broken/0",
		`<testsuite status="timeout">` + pass + `</testsuite>`:                             "passed/0 broken/0",
		bazel + pass + `</testsuite>` + row:                                                "passed/0 failed/0",
		row + bazel + `</testsuite>`:                                                       "failed/0 broken/0",
	} {
		var got []string
		for _, r := range read(t, report) {
			got = append(got, fmt.Sprintf("%s/%d", r.Status, len(r.Retries)))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", report, got, want)
		}
	}
}

func TestTraceDoesNotRepeatTheMessage(t *testing.T) {
	for body, want := range map[string]string{
		"got 3\n    at pay (a.js:3:9)":                 "    at pay (a.js:3:9)",
		"AssertionError: got 3\n    at pay (a.js:3:9)": "AssertionError\n    at pay (a.js:3:9)",
		"got [31m3[39m":                                "",
		"got 30":                                       "got 30",
	} {
		if got := read(t, `<testsuite><testcase name="a"><failure message="got [31m3[39m">`+body+`</failure></testcase></testsuite>`)[0]; got.Message != "got 3" || got.Trace != want {
			t.Errorf("%q: got the message %q and the trace %q", body, got.Message, got.Trace)
		}
	}
}
