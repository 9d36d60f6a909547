package formats_test

import (
	"strings"
	"testing"

	"github.com/testdelta/testdelta/formats"
)

func TestAReportThatCannotBeReadIsAnError(t *testing.T) {
	const json, xml = "JSON with test results", "under the root element"
	for _, c := range []struct{ name, text, want string }{
		{"a.json", `{"stats": {"suites": 1, "tests": 1, "passes": 0, "failures": 1, "passPercent": 0}, "results": []}`, "mochawesome"},
		{"a.log", `{"pytest_version": "8.0.0", "$report_type": "SessionStart"}`, "--junitxml"},
		{"a.json", `{"protocolVersion": "0.1.1", "runnerVersion": "1.25.0", "type": "start"}`, "Dart"},
		{"a.json", `{"browsers": {"1": {"name": "Chrome", "lastResult": {"failed": 1}}}}`, "Karma"},
		{"a.json", `{"totalTests": 1, "totalFailed": 1, "runs": []}`, "Cypress"},
		{"a.json", `[{"keyword": "Feature", "location": "a:1", "elements": [{"keyword": "Scenario", "steps": [{"step_type": "given"}]}]}]`, "Behave"},
		{"a.json", `[{"name": "pays", "status": "FAILED"}]`, json},
		{"a.json", `{"checks": [{"passed": false, "title": "pays"}]}`, json},
		{"a.json", `{"testCases": [{"id": 1, "outcome": "fail"}]}`, json},
		{"a.json", `{"tests": [{"name": "pays", "result": "error"}]}`, json},
		{"a.json", `{"suites": [{"specs": [{"description": "pays", "success": false}]}]}`, json},
		{"a.json", `{"tests": {"pays": "failed"}}`, json},
		{"a.json", `{"test_pays": "FAIL"}`, json},
		{"a.json", `{"test": "pays", "status": "failed"}`, json},
		{"a.json", `{"tests": [{"name": "pays", "status": "passed"}, {"log": "` + strings.Repeat("x", 1<<17) + `"}]}`, json},
		{"a.jsonl", `{"event": "start"}` + "\n" + `{"name": "pays", "state": "failed"}`, json},
		{"a.json", "{\n \"type\": \"suite\",\n \"event\": \"started\"\n}\n{\n \"type\": \"test\",\n \"name\": \"a\",\n \"event\": \"failed\"\n}", json},
		{"output.xml", `<robot generator="Robot 7.0"><suite/></robot>`, "--xunit"},
		{"a.xml", `<TestLog></TestLog>`, "Boost.Test"},
		{"a.out", `<Catch2TestRun name="shop"/>`, "--reporter junit"},
		{"a.xml", `<TestCase name="Cart"><Environment><QtVersion>6</QtVersion></Environment></TestCase>`, "junitxml"},
		{"a.xml", `<ns2:test-suite xmlns:ns2="urn:a"><test-cases/></ns2:test-suite>`, xml},
		{"a.xml", `<testExecutions><file><testCase name="pays"/></file></testExecutions>`, xml},
		{"a.xml", `<run><test name="pays" result="fail"/></run>`, xml},
		{"a.xml", `<run><test><name>pays</name><status>FAILED</status></test></run>`, xml},
	} {
		t.Run(c.want, func(t *testing.T) {
			inFolder(t, map[string]string{"junit.xml": suite("a"), c.name: c.text})
			for _, path := range []string{".", "*", c.name} {
				if _, err := formats.Load(t.Context(), path); err == nil || !strings.Contains(err.Error(), c.name) || !strings.Contains(err.Error(), c.want) {
					t.Errorf("%s with %.80s: got error %v", path, c.text, err)
				}
			}
			if _, got := load(t, formats.Loader{Only: "junit"}, "."); got != "a" {
				t.Errorf("with one format, got %q", got)
			}
		})
	}
}

func TestFilesThatOnlySpeakOfTestsArePassedOver(t *testing.T) {
	inFolder(t, map[string]string{
		"junit.xml":         suite("a"),
		"package.json":      `{"name": "shop", "private": true, "type": "module", "scripts": {"test": "jest"}, "jest": {"testMatch": ["a"]}}`,
		".last-run.json":    `{"status": "failed", "failedTests": ["1f"]}`,
		"timings.json":      `{"stats": {"duration": 5}, "tests": [{"name": "pays", "duration": 5}]}`,
		"cache.json":        `{"version": "3.0.0", "results": [[":cart.test.js", {"duration": 5, "failed": true}]]}`,
		"coverage.json":     `{"test/cart.js": {"path": "test/cart.js", "fnMap": {"0": {"name": "fail"}}, "s": {"0": 1}}}`,
		"categories.json":   `[{"name": "Test defects", "matchedStatuses": ["failed"]}]`,
		"history.json":      `{"1f": {"statistic": {"failed": 1}, "items": [{"uid": "2e", "status": "failed"}]}}`,
		"duration.json":     `[{"uid": "2e", "name": "pays", "status": "failed"}]`,
		"1f-container.json": `{"uuid": "1f", "children": ["2e"], "befores": [{"name": "till", "status": "passed"}]}`,
		"en.json":           `{"tests": {"passed": "Passed", "labelFailed": "Failed"}}`,
		"health.json":       `{"name": "shop", "latest": "1", "status": "ok", "services": [{"name": "db", "status": "error"}]}`,
		"verdict.json":      `{"schema": 1, "passed": false, "tests": [{"name": "pays", "status": "failed"}]}`,
		"app.log":           `{"test": "pays", "status": "failed"}`,
		"phpunit.xml":       `<phpunit><testsuites><testsuite name="unit"/></testsuites></phpunit>`,
		"testng.xml":        `<suite name="all"><test name="unit"><classes/></test></suite>`,
		"arm.xml":           `<robot name="arm"><link name="base"/></robot>`,
		"jacoco.xml":        `<report name="shop"><package name="test"/></report>`,
	})
	if _, got := load(t, formats.Loader{}, "."); got != "a" {
		t.Errorf("got %q", got)
	}
}
