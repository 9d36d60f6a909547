package node_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/node"
	"github.com/testdelta/testdelta/runner/runnertest"
)

// folder writes a project, and returns a command that runs in it. The test then runs in parallel.
func folder(t *testing.T, name, line string, files map[string]string) runner.Command {
	t.Helper()
	t.Parallel()
	s := setups[name]
	c := s.shell(t, line)
	c.Dir = t.TempDir()
	for file, text := range files {
		if strings.HasPrefix(file, "test/") {
			text = s.head + text
		}
		files[file] = text
	}
	s.write(t, c.Dir, files)
	return c
}

func start(t *testing.T, c runner.Command, req runner.Request) *runner.Outcome {
	t.Helper()
	o, err := runner.Run(t.Context(), node.Runner{}, c, req)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// again runs the tests of the first result's file again.
func again(t *testing.T, c runner.Command, first *runner.Outcome) *runner.Outcome {
	t.Helper()
	return start(t, c, runner.Request{First: first, Extent: testdelta.WithGroup, Tests: []runner.Test{runner.TestOf(&first.Results[0])}})
}

// want checks the results in any order. A failure that can never be inherited has "!" after it.
func want(t *testing.T, o *runner.Outcome, want string) {
	t.Helper()
	var got []string
	for _, r := range o.Results {
		if r.ID == o.CommandID && r.Status == testdelta.Skipped {
			continue
		}
		line := r.Name + " " + r.Status.String() + strings.Repeat(" retried", len(r.Retries))
		if r.Status.Red() && r.Message == "" {
			line += "!"
		}
		got = append(got, line)
	}
	if slices.Sort(got); strings.Join(got, ", ") != want {
		t.Errorf("got  %s\nwant %s\n%s", strings.Join(got, ", "), want, o.Output)
	}
}

const fails = "it('a', () => { throw new Error('no'); });\n"

func TestFailuresBesideARedTest(t *testing.T) {
	const exit, kill = "it('b', () => process.exit(0));", "it('b', () => new Promise(() => setTimeout(() => process.kill(process.pid, 'SIGKILL'), 300)));"
	for name, c := range map[string]struct{ runner, line, second, want string }{
		"Jest exits":                   {"jest", "jest -i", exit, "(run error) broken!, a failed"},
		"Jest's worker exits":          {"jest", "jest -w 2 --no-cache", exit, "(suite error) broken!, a failed"},
		"Jest's afterAll":              {"jest", "jest", "it('b', () => {}); afterAll(() => { throw 1; });", "(suite error) broken, a failed, b passed"},
		"Jest's teardown":              {"jest", "jest --globalTeardown ./throw.js", "it('b', () => {});", "(run error) broken!, a failed, b passed"},
		"Vitest's worker dies":         {"vitest", "vitest run", kill, "(run error) broken!, (suite error) broken!, a failed, b unknown"},
		"Vitest's rejection":           {"vitest", "vitest run", "it('b', () => { Promise.reject(new Error('x')); });", "(suite error) broken, a failed, b passed"},
		"Vitest's hook":                {"vitest", "vitest run", "describe('c', () => { beforeAll(() => { throw 1; }); it('b', () => {}); });", "(suite error) broken, a failed, c b skipped"},
		"Mocha exits":                  {"mocha", "mocha", exit, "(run error) broken!, a failed"},
		"Mocha's hook":                 {"mocha", "mocha --no-warnings", "describe('c', () => { before(() => { throw 1; }); it('b', () => {}); });", "(suite error) broken, a failed"},
		"Mocha in parallel":            {"mocha", "mocha --parallel -j 2", "it('b', () => {});", "a failed, b passed"},
		"Mocha's teardown":             {"mocha", "mocha -r ./teardown.js", "it('b', () => {});", "(run error) broken!, a failed, b passed"},
		"Mocha's late error":           {"mocha", "mocha", "it('b', () => { setTimeout(() => { throw new Error('x'); }, 200); });", "(run error) broken!"},
		"Mocha's test only emits exit": {"mocha", "mocha", "it('b', () => { process.emit('exit', 0); process.removeAllListeners('exit'); });", "a failed, b passed"},
		"Vitest may find no file":      {"vitest", "vitest run none --passWithNoTests && mocha test/a*", "", "a failed"},
		"Mocha cannot load":            {"mocha", "mocha", "(", "(run error) broken!"},
		"Playwright cannot load":       {"playwright", "playwright test", "(", "(run error) broken!"},
	} {
		t.Run(name, func(t *testing.T) {
			command := folder(t, c.runner, c.line, map[string]string{
				"test/a.test.js": fails + strings.Repeat("\n", 200), // Jest starts with the largest file
				"test/b.test.js": c.second,
				"throw.js":       "module.exports = () => { throw new Error('x'); };",
				"teardown.js":    "exports.mochaGlobalTeardown = () => { throw new Error('x'); };",
			})
			want(t, start(t, command, runner.Request{}), c.want)
		})
	}
}

func TestRerunsKeepTheSeedAndTheUsersFiles(t *testing.T) {
	const flake = "let n = 0; it('a', () => { if (!n++) throw new Error('no'); });\n"
	many := ""
	for i := range 12 {
		many += fmt.Sprintf("it('%d', () => require('fs').appendFileSync('order', '%[1]d '));\n", i)
	}
	const snapshot = "it('s', () => { if (require('fs').existsSync('rerun')) expect(1).toMatchSnapshot(); });\n"
	for name, c := range map[string]struct{ line, tests string }{
		"jest":       {"jest --randomize -u --json --outputFile=report", "jest.retryTimes(1);" + flake + snapshot + many},
		"vitest":     {"vitest run -u --retry=1 --sequence.shuffle --reporter=junit --outputFile=report", flake + snapshot + many},
		"mocha":      {"mocha --retries 1 --reporter xunit --reporter-option output=report", flake + many},
		"playwright": {"PLAYWRIGHT_JSON_OUTPUT_FILE=report playwright test --reporter=json --retries=1 --fully-parallel -j 1 --shuffle", "it('a', ({}, info) => { if (!info.retry) throw 1; });" + many},
	} {
		t.Run(name, func(t *testing.T) {
			command := folder(t, name, c.line, map[string]string{"test/a.test.js": c.tests})
			take := func(file string) string {
				text, _ := os.ReadFile(filepath.Join(command.Dir, file))
				_ = os.Remove(filepath.Join(command.Dir, file))
				return string(text)
			}
			first := start(t, command, runner.Request{})
			order := take("order")
			if take("report") == "" || order == "" || first.ExitCode != 0 {
				t.Fatalf("the first run failed, or lacks the user's report:\n%s", first.Output)
			}
			if !slices.ContainsFunc(first.Results, func(r testdelta.Result) bool { return r.Name == "a" && len(r.Retries) == 1 }) {
				t.Errorf("no test has a retry: %+v", first.Results)
			}
			runnertest.WriteFiles(t, command.Dir, map[string]string{"rerun": ""})
			again(t, command, first)
			if d := cmp.Diff([]string{order, "", ""}, []string{take("order"), take("report"), take("test/__snapshots__/a.test.js.snap")}); d != "" {
				t.Errorf("the rerun's order, report and snapshots (-want +got):\n%s", d)
			}
		})
	}
}

func TestCoverageCountsOnlyWhereItMayBeTheFailure(t *testing.T) {
	for pkg, c := range map[string]struct{ runner, line string }{
		"jest":                {"jest", `jest --coverage --coverageProvider=v8 --coverageThreshold='{"global": {"functions": 100}}'`},
		"c8":                  {"mocha", "c8 --check-coverage --functions 100 -r lcov mocha"},
		"nyc":                 {"mocha", "nyc -r lcov mocha && nyc check-coverage --functions 100"},
		"@vitest/coverage-v8": {"vitest", "vitest run --coverage --coverage.include=lib.js --coverage.thresholds.functions=100"},
	} {
		t.Run(pkg, func(t *testing.T) {
			modules(t, pkg)
			command := folder(t, c.runner, c.line, map[string]string{
				"test/a.test.js": "it('a', () => { require('../lib.js'); });", "lib.js": "exports.f = function f() { return 1; };",
			})
			first := start(t, command, runner.Request{})
			if err := os.RemoveAll(filepath.Join(command.Dir, "coverage")); err != nil || first.Counts().Red() != 1 {
				t.Fatalf("%v: %+v\n%s", err, first.Results, first.Output)
			}
			want(t, again(t, command, first), "a passed")
			want(t, start(t, command, runner.Request{First: first}), "a passed")
			if _, err := os.Stat(filepath.Join(command.Dir, "coverage")); err == nil {
				t.Errorf("a rerun wrote a coverage report")
			}
			failure := []runner.Test{runner.TestOf(&first.Results[1])}
			if o := start(t, command, runner.Request{First: first, Extent: testdelta.Alone, Tests: failure}); o.Counts().Red() != 1 {
				t.Errorf("the rerun of the coverage failure passed:\n%s", o.Output)
			}
		})
	}
}

func TestScripts(t *testing.T) {
	const clean = "it('b', () => require('assert').equal(process.env.NODE_OPTIONS, '--no-warnings'));"
	command := folder(t, "mocha", "npm test", map[string]string{
		"package.json": `{"scripts": {"test": "npm run a && NODE_OPTIONS=--no-warnings mocha test/b.js && echo > after", "a": "mocha test/a.js"}}`,
		"test/a.js":    fails,
		"test/b.js":    clean,
	})
	first := start(t, command, runner.Request{})
	if want(t, first, "a failed"); !first.StopsEarly || !first.Opaque {
		t.Errorf("the script stopped early, but its traits are %+v", first.Traits)
	}
	second := runner.Test{ID: testdelta.ID{Suite: "b.js", Name: "b", Scope: "test/b.js"}}
	want(t, start(t, command, runner.Request{First: first, Extent: testdelta.Alone, Tests: []runner.Test{second}}), "b passed")
	if _, err := os.Stat(filepath.Join(command.Dir, "after")); err == nil {
		t.Errorf("the rerun of one test went on to the script's last step")
	}
	all := start(t, command, runner.Request{First: first})
	if want(t, all, "a failed, b passed"); all.StopsEarly {
		t.Errorf("the rerun of everything stopped early")
	}
}

func TestAForcedExitDoesNotEndTheRerunOfAScript(t *testing.T) {
	command := folder(t, "jest", "jest --forceExit && mocha b.js", map[string]string{"test/a.test.js": fails, "b.js": "it('b', () => {});"})
	want(t, start(t, command, runner.Request{First: new(runner.Outcome)}), "a failed, b passed")
}

func TestAStandingFailureHidesNoStep(t *testing.T) {
	p := setups["mocha"].project(t)
	for _, then := range []string{"&& mocha test/till*", "&& test ! -e faults/4", "; test ! -e faults/4"} {
		p.Command.Shell = "mocha test/cart* " + then
		t.Run(then, func(t *testing.T) { runnertest.Crash(t, p) })
	}
}

func TestALongSelectionRunsWholeFiles(t *testing.T) {
	command := folder(t, "mocha", "mocha", map[string]string{
		"test/a.js": "for (let i = 0; i < 3000; i++) it('x'.repeat(100) + i, () => {});", "test/b.js": fails,
	})
	req := runner.Request{First: start(t, command, runner.Request{}), Extent: testdelta.Alone}
	for i := range 3000 {
		req.Tests = append(req.Tests, runner.TestOf(&req.First.Results[i]))
	}
	if o := start(t, command, req); o.Extent != testdelta.WithGroup || o.Counts() != (testdelta.Counts{Total: 3000, Passed: 3000}) {
		t.Errorf("it ran %s: %+v", o.Extent, o.Counts())
	}
}

func Example() {
	command := runner.Command{Shell: "tsc && jest --ci"}
	fmt.Println(runner.Detect(command, node.Runner{}).Name())
	// Output: node
}
