package pytest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
)

func TestArguments(t *testing.T) {
	const none = "not pytest"
	for line, want := range map[string]string{
		"pytest":                      "",
		`.venv\Scripts\pytest.exe -x`: "-x",
		"python3.12 -B -W error -Xdev -m pytest a":        "a",
		"py -3 -m pytest a":                               "a",
		"coverage run --source shop -p -m pytest a":       "a",
		"uv run --with pytest --frozen pytest a":          "a",
		"uv run --python=3.12 -m pytest a":                "a",
		"uv run -- python -m coverage run -m pytest -m a": "-m a",
		"poetry run python -m pytest a":                   "a",
		"python -I -m pytest":                             none,
		"python -m unittest":                              none,
		"python tool.py -m pytest":                        none,
		"python -W":                                       none,
		"uv run --with pytest tox":                        none,
		"uv run --with pytest":                            none,
		"uv run --unknown pytest":                         none,
		"uv run --env-file .env pytest":                   none,
		"coverage run --data-file x -m pytest":            none,
		"pipenv run pytest":                               none,
		"poetry run":                                      none,
		"pytest && ruff check":                            none,
	} {
		c := runner.Command{Shell: line}
		if !strings.Contains(line, "&&") {
			c = c.With(strings.Fields(line)...)
		}
		args, ok := arguments(c, c.Words())
		if got := strings.Join(args, " "); ok != (want != none) || ok && got != want {
			t.Errorf("%s: got %q and %v, want %q", line, got, ok, want)
		}
	}
}

func TestAScriptThatIgnoresTheEnvironmentIsNotDetected(t *testing.T) {
	c := runner.Command{Dir: t.TempDir(), Argv: []string{"./pytest"}}
	for line, want := range map[string]bool{"#!/bin/python3 -sP\n": true, "#!/bin/python -E\n": false} {
		if err := os.WriteFile(filepath.Join(c.Dir, "pytest"), []byte(line), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := (Runner{}).Detect(c); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
}

func TestRepeat(t *testing.T) {
	c := runner.Command{Argv: strings.Fields("uv run pytest -q . --rootdir . -k pays")}
	for want, id := range map[string]testdelta.ID{
		"tests/test_a.py::TestA::TestB::test_c[a.b]": {Suite: "tests.test_a.TestA.TestB", Name: "test_c[a.b]", Scope: "tests/test_a.py"},
		"test_a.py::test_c":                          {Suite: "tests.test_a", Name: "test_c", Scope: "test_a.py"},
		"tests/test_a.py":                            {Suite: "pytest", Name: "tests.test_a", Scope: "tests/test_a.py"},
	} {
		if got := strings.Join(Runner{}.Repeat(c, runner.Test{ID: id}).Argv, " "); got != "uv run pytest -q --rootdir . -k pays "+want {
			t.Errorf("%s: got %s", want, got)
		}
	}
}
