package node_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/node"
	"github.com/testdelta/testdelta/runner/runnertest"
)

// modules returns the node_modules folder that has a package. See .ci/node-runners.
func modules(t *testing.T, name string) string {
	t.Helper()
	runnertest.Need(t, "node")
	dir := filepath.Join(os.Getenv("TESTDELTA_NODE_RUNNERS"), "node_modules")
	_, err := os.Stat(filepath.Join(dir, name))
	switch {
	case err == nil:
	case os.Getenv("TESTDELTA_REQUIRE_ALL") == "1" && inCI[name]:
		t.Fatalf("TESTDELTA_REQUIRE_ALL is set, and TESTDELTA_NODE_RUNNERS has no %s", name)
	default:
		t.Skipf("TESTDELTA_NODE_RUNNERS has no %s", name)
	}
	return dir
}

var inCI = map[string]bool{"jest": true, "vitest": true, "mocha": true}

// setup is how to write a project for a test runner.
type setup struct {
	pkg, command, bail string
	head               string // of a test file
	config             map[string]string
}

var setups = map[string]setup{
	"jest": {
		pkg: "jest", command: "jest", bail: "--bail",
		config: map[string]string{"jest.config.json": `{"transform": {}}`},
	},
	"vitest": {
		pkg: "vitest", command: "vitest run", bail: "--bail=1",
		config: map[string]string{"vitest.config.mjs": `export default {cacheDir: '.cache', test: {globals: true}}`},
	},
	"mocha": {pkg: "mocha", command: "mocha", bail: "--bail"},
	"playwright": {
		pkg: "@playwright/test", command: "playwright test", bail: "-x",
		head: "const {test: it} = require('@playwright/test'), {describe} = it;\n",
	},
}

const check = `const fs = require('fs');
function check(n) {
  const calls = process.env.RUNNERTEST_CALLS + '/' + n;
  fs.appendFileSync(calls, 'x');
  if (!fs.existsSync('faults/' + n)) return;
  const faults = fs.readFileSync('faults/' + n, 'utf8');
  const fault = faults[(fs.statSync(calls).size - 1) % faults.length];
  if (fault === 'F') throw new Error('fault ' + n);
  if (fault === 'C') process.kill(process.pid, 'SIGKILL');
}
`

// shell returns a shell line that finds the installed runners, wherever it runs.
func (s setup) shell(t *testing.T, line string) runner.Command {
	t.Helper()
	dir := modules(t, s.pkg)
	return runner.Command{Shell: line, Env: []string{
		"PATH=" + filepath.Join(dir, ".bin") + string(filepath.ListSeparator) + os.Getenv("PATH"),
		"NODE_PATH=" + dir, "npm_config_update_notifier=false",
	}}
}

func (s setup) write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	runnertest.WriteFiles(t, dir, map[string]string{"package.json": "{}"})
	runnertest.WriteFiles(t, dir, s.config)
	runnertest.WriteFiles(t, dir, files)
}

func (s setup) project(t *testing.T) runnertest.Project {
	t.Helper()
	return runnertest.Project{
		Runner: node.Runner{}, Command: s.shell(t, s.command), FailFast: s.shell(t, s.command+" "+s.bail),
		Ignore: "node_modules\n.cache\ntest-results\n",
		Names:  []string{"pays", "pays twice", `a+b (c) > "d"`, "$(touch x) `y`", `[é]|*\ › /`, " it's\non two lines "},
		Write: func(t *testing.T, dir string, tests []runnertest.Test) {
			files := map[string]string{}
			for _, test := range tests {
				file := "test/" + test.Group + " (1).test.js"
				if files[file] == "" {
					files[file] = s.head + check
				}
				files[file] += fmt.Sprintf("describe('shop', () => { it(%q, () => check(%d)); });\n", test.Name, test.Number)
			}
			s.write(t, dir, files)
		},
	}
}

func each(t *testing.T, check func(*testing.T, runnertest.Project)) {
	for name, s := range setups {
		t.Run(name, func(t *testing.T) { check(t, s.project(t)) })
	}
}

func TestConformance(t *testing.T) { each(t, runnertest.Run) }

func TestVerdicts(t *testing.T) { each(t, runnertest.Verdicts) }

func TestHiddenFailures(t *testing.T) { each(t, runnertest.HiddenFailures) }

func TestCrash(t *testing.T) { each(t, runnertest.Crash) }
