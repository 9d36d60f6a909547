package formats

import (
	"bytes"
	"fmt"

	"github.com/testdelta/testdelta/internal/lazy"
)

// foreign is a kind of test report that no reader knows. To pass over one would hide its failures.
type foreign struct {
	what    string
	instead string // how its runner writes a report that can be read
}

func (f foreign) refusal() error {
	return fmt.Errorf("this looks like %s, which testdelta cannot read: %s. To leave this file out, name only the other reports, or pass --format",
		f.what, f.instead)
}

const writeJUnit = "have the runner write JUnit XML"

// foreignReport tells whether a file that no reader has detected is a test report all the same.
// Root is its root element, if it is XML.
func foreignReport(name, root string, head []byte) (foreign, bool) {
	if root == "" {
		return foreignJSON(name, head)
	}
	if known, ok := foreignRoots[root]; ok && bytes.Contains(head, []byte(known.mark)) {
		return known.foreign, true
	}
	// PHPUnit's configuration and coverage files name suites and tests.
	return foreign{fmt.Sprintf("test results under the root element %.80q", root), writeJUnit},
		isXML(name) && root != "phpunit" && testTag().Match(head)
}

// foreignRoots are by root element. The mark tells a report from other XML with that root.
var foreignRoots = map[string]struct {
	mark string
	foreign
}{
	"robot":                 {"generator=", foreign{"Robot Framework's output", "run robot with --xunit junit.xml"}},
	"testlog":               {"", foreign{"Boost.Test's log", "run the tests with --logger=JUNIT,all,junit.xml"}},
	"testresult":            {"<TestSuite", foreign{"Boost.Test's report", "run the tests with --logger=JUNIT,all,junit.xml"}},
	"catch":                 {"", foreign{"Catch2's XML", "run the tests with --reporter junit"}},
	"catch2testrun":         {"", foreign{"Catch2's XML", "run the tests with --reporter junit"}},
	"doctest":               {"binary=", foreign{"doctest's XML", "run the tests with --reporters=junit"}},
	"testcase":              {"<QtVersion>", foreign{"Qt Test's XML", "run the tests with -o junit.xml,junitxml"}},
	"site":                  {"<Testing>", foreign{"CTest's dashboard XML", "run ctest with --output-junit junit.xml"}},
	"cunit_test_run_report": {"", foreign{"CUnit's XML", writeJUnit}},
}

// testTag is the element of a suite or a test, in any spelling.
var testTag = lazy.Regexp(`(?i)<(?:\w+:)?(?:test[-_]?(?:suite|case)[\s>/]|failedtests?[\s>]|` +
	`(?:test|case|spec|scenario|test[-_]?(?:method|result))\s[^<>]*\b(?:status|result|outcome|state)\s*=|` +
	`(?:test|case|spec|scenario)>(?s:.{0,1000}?)<(?:status|result|outcome)>\s*(?:pass|fail))`)
