package pytest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/trace"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/pytest"
	"github.com/testdelta/testdelta/runner/runnertest"
)

const check = `import os, pytest
def check(n):
    with open(os.path.join(os.environ["RUNNERTEST_CALLS"], n), "ab") as calls:
        before = calls.tell()
        calls.write(b"x")
    fault = open("faults/" + n).read() if os.path.exists("faults/" + n) else "."
    if fault[before % len(fault)] == "C":
        os._exit(0)
    if fault[before % len(fault)] == "F":
        raise ValueError("fault " + n)
class TestShop:
`

func project(t *testing.T) runnertest.Project {
	runnertest.Need(t, "pytest")
	return runnertest.Project{
		Runner:   pytest.Runner{},
		Command:  runner.Command{Argv: []string{"pytest", "tests/test_cart.py", "tests/test_till.py"}},
		FailFast: runner.Command{Shell: "pytest -o addopts=-x"},
		Ignore:   "__pycache__",
		Names:    []string{"pays", "pays twice", "a::b[c] -k", "$(touch x)", "é\n<&>'\"", "../a/b.py"},
		Write: func(t *testing.T, dir string, tests []runnertest.Test) {
			files := map[string]string{}
			for _, test := range tests {
				file := "tests/test_" + test.Group + ".py"
				if files[file] == "" {
					files[file] = check
				}
				files[file] += fmt.Sprintf("    @pytest.mark.parametrize('name', [%q])\n    def test_%d(self, name): check('%[2]d')\n", test.Name, test.Number)
			}
			runnertest.WriteFiles(t, dir, files)
		},
	}
}

func TestConformance(t *testing.T) { runnertest.Run(t, project(t)) }

func TestVerdicts(t *testing.T) { runnertest.Verdicts(t, project(t)) }

func TestHiddenFailures(t *testing.T) { runnertest.HiddenFailures(t, project(t)) }

func TestCrash(t *testing.T) { runnertest.Crash(t, project(t)) }

// inFolder writes a project, and returns its command.
func inFolder(t *testing.T, files map[string]string, argv ...string) runner.Command {
	runnertest.Need(t, "pytest")
	dir := t.TempDir()
	runnertest.WriteFiles(t, dir, files)
	return runner.Command{Dir: dir, Argv: argv}
}

func run(t *testing.T, c runner.Command, req runner.Request) *runner.Outcome {
	t.Helper()
	o, err := runner.Run(t.Context(), pytest.Runner{}, c, req)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

const everyOutcome = `import pytest
@pytest.fixture
def no_setup(): raise KeyError("set-up")
@pytest.fixture
def no_teardown():
    yield
    raise KeyError("tear-down")
def test_passes(): pass
def test_fails(): assert [1] == [2]
def test_bare(): raise AssertionError
def test_odd_text(): raise ValueError("\x1b\x00 ]]> \udc80")
def test_setup(no_setup): pass
def test_teardown(no_teardown): pass
def test_both(no_teardown): assert False
def test_skips(): pytest.skip("not today")
@pytest.mark.xfail(reason="known")
def test_expected(): assert False
@pytest.mark.xfail(strict=True)
def test_unexpected(): pass
class TestOuter:
    class TestInner:
        @pytest.mark.parametrize("x", ["a.b::c/d.py", "é"])
        def test_deep(self, x): pass
`

func TestResultsAreThoseOfTheUsersReportWhichARerunLeavesAlone(t *testing.T) {
	c := inFolder(t, map[string]string{
		"sub/test_all.py": everyOutcome, "sub/test_broken.py": "import nothing\n",
		"sub/test_skipped.py": "import pytest\npytest.importorskip('nothing')\n",
	}, "pytest", "--junitxml=own.xml", "--continue-on-collection-errors", "sub")
	first := run(t, c.Setenv("PYTHONWARNINGS", "default"), runner.Request{})
	if strings.Contains(first.Output, "testdelta") {
		t.Errorf("the plugin shows in the output:\n%s", first.Output)
	}
	lastFailed := filepath.Join(c.Dir, ".pytest_cache", "v", "cache", "lastfailed")
	if err := os.WriteFile(lastFailed, []byte("{}"), 0o666); err != nil {
		t.Fatal(err)
	}
	fails := runner.Test{ID: testdelta.ID{Suite: "sub.test_all", Name: "test_fails", Scope: "sub/test_all.py"}}
	if again := run(t, c, runner.Request{First: first, Extent: testdelta.Alone, Tests: []runner.Test{fails}}); len(again.Results) != 1 {
		t.Errorf("a rerun of one test has %+v", again.Results)
	}
	own, err := formats.Load(t.Context(), filepath.Join(c.Dir, "own.xml"))
	if err != nil {
		t.Fatal(err)
	}
	ignore := cmp.Options{
		cmpopts.IgnoreFields(testdelta.Result{}, "Duration"), cmpopts.IgnoreFields(testdelta.ID{}, "Scope"),
		cmpopts.IgnoreFields(testdelta.Fingerprint{}, "ListedUnder"), // only the report has a name for its root element
	}
	if d := cmp.Diff(own.Results, first.Results, ignore); d != "" || !first.Complete {
		t.Errorf("complete: %v; results (-pytest's +ours):\n%s", first.Complete, d)
	}
	if data, _ := os.ReadFile(lastFailed); string(data) != "{}" {
		t.Errorf("the rerun wrote to pytest's cache: %s", data)
	}
}

func TestACollectionErrorHidesNoTest(t *testing.T) {
	c := inFolder(t, map[string]string{"test_a.py": "import nothing\n", "test_b.py": "def test_b(): assert False\n"}, "pytest")
	first := run(t, c, runner.Request{})
	again := run(t, c, runner.Request{First: first})
	if !first.StopsEarly || again.StopsEarly || !again.Complete || again.Counts().Red() != 2 {
		t.Errorf("first: %+v; again: %+v %+v", first.Traits, again.Traits, again.Results)
	}
}

// pytest gives the path of Python's own files from the folder that it runs in, where that is shorter.
func TestACollectionErrorIsTheSameFromAnyFolder(t *testing.T) {
	var failures []*fingerprint.Print
	for _, way := range []string{"../lib/python3.12", "/usr/lib/python3.12", ".venv/lib/python3.12/site-packages"} {
		r := testdelta.Result{Status: testdelta.Broken, Ownerless: true}
		trace.Explain(&r, trace.Failure{Trace: "Traceback:\n" + way + "/importlib/__init__.py:90: in import_module\n    return load()\nE   ImportError: no"})
		failures = append(failures, fingerprint.OfResult(&r))
		if c := failures[0].Continues(fingerprint.OfResult(&r), nil); c.Differs != "" {
			t.Errorf("%s: %s", way, c.Differs)
		}
	}
}

func TestAnEarlyEndIsNeverGreen(t *testing.T) {
	for name, source := range map[string]string{
		"while collecting": "import os\nos._exit(0)\n",
		"in a test":        "import pytest\ndef test_a(): pytest.exit('enough', returncode=0)\ndef test_b(): pass\n",
	} {
		o := run(t, inFolder(t, map[string]string{"test_a.py": source}, "pytest"), runner.Request{})
		if o.Counts().Red() != 1 || o.Complete {
			t.Errorf("%s: %+v %+v", name, o.Traits, o.Results)
		}
	}
}

// The plugins of the tests below are not needed for the others, so these tests may always skip.
func needPlugin(t *testing.T, flag string) {
	runnertest.Need(t, "pytest")
	c := runner.Command{Argv: []string{"pytest", "--help"}, Env: []string{"PYTEST_ADDOPTS="}}
	if help, _ := runner.Output(t.Context(), c); !strings.Contains(help, flag) {
		t.Skipf("pytest has no %s", flag)
	}
}

func TestTooLittleCoverageComesBackOnlyWhenItIsAskedFor(t *testing.T) {
	needPlugin(t, "--cov-fail-under")
	c := inFolder(t, map[string]string{"test_a.py": "def test_a(): assert False\ndef unused():\n    pass\n"},
		"pytest", "--cov=.", "--cov-fail-under=100", "--cov-report=xml")
	first := run(t, c, runner.Request{})
	if len(first.Results) != 2 {
		t.Fatalf("results: %+v", first.Results)
	}
	for _, name := range []string{"coverage.xml", ".coverage"} {
		if err := os.Remove(filepath.Join(c.Dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	for i := range first.Results {
		again := run(t, c, runner.Request{First: first, Extent: testdelta.Alone, Tests: []runner.Test{runner.TestOf(&first.Results[i])}})
		if again.Counts().Red() != i+1 {
			t.Errorf("a rerun of %s has %+v", first.Results[i].ID, again.Results)
		}
	}
	if written, _ := filepath.Glob(filepath.Join(c.Dir, "*coverage*")); written != nil {
		t.Errorf("reruns wrote %s", written)
	}
}

func TestARerunKeepsTheRandomOrderAndSeed(t *testing.T) {
	needPlugin(t, "--randomly-seed")
	source := "import pytest, random\n@pytest.mark.parametrize('n', range(9))\ndef test_a(n): raise ValueError(random.random())\n"
	c := inFolder(t, map[string]string{"test_a.py": source, "test_b.py": source}, "pytest")
	c = c.Setenv("PYTEST_ADDOPTS", "")
	first := run(t, c, runner.Request{})
	again := run(t, c, runner.Request{First: first, Extent: testdelta.WithGroup, Tests: []runner.Test{runner.TestOf(&first.Results[0])}})
	if d := cmp.Diff(first.Results[:9], again.Results, cmpopts.IgnoreFields(testdelta.Result{}, "Duration")); d != "" {
		t.Errorf("results (-first +again):\n%s", d)
	}
}

func TestRetriesAreOneResult(t *testing.T) {
	needPlugin(t, "--reruns")
	source := "calls = []\ndef test_a(): assert False\ndef test_b():\n    calls.append(1)\n    assert len(calls) == 2\n"
	o := run(t, inFolder(t, map[string]string{"test_a.py": source}, "pytest", "--reruns=1"), runner.Request{})
	if len(o.Results) != 2 || !o.Results[0].Status.Red() || o.Results[1].Status != testdelta.Passed || len(o.Results[1].Retries) != 1 {
		t.Errorf("results: %+v", o.Results)
	}
}

func TestWorkersOfXdist(t *testing.T) {
	needPlugin(t, "--numprocesses")
	p := project(t)
	p.Command, p.FailFast = runner.Command{Shell: "pytest -n 2"}, runner.Command{}
	runnertest.Run(t, p)
}
