package pytest

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/runner"
)

var (
	python = lazy.Regexp(`^(py|(python|pypy)[\d.]*t?)$`)
	pytest = lazy.Regexp(`^(pytest|py\.test)(-[\d.]+)?$`)
	// pythonFlag leaves out -I and -E, with which Python would not find the plugin.
	pythonFlag = lazy.Regexp(`^-([bBdOPqsuv]+|[WX].+|3[\d.]*)$`)
	// isolated matches the first line of a script that has one of those two, as pipx writes it.
	isolated = lazy.Regexp(`^#!.*python\S* +-[a-zA-Z]*[IE]`)
)

// The flags of "uv run" that take a value, and those that take none. --env-file is
// not among them, since that file may have a PYTHONPATH, which would lose to the plugin's.
const (
	uvValueFlags = " --cache-dir --color --default-index --directory --extra --group --index --no-extra --no-group --only-group" +
		" --package --prerelease --project --python -p --resolution --with -w --with-editable --with-requirements "
	uvPlainFlags = " --active --all-extras --all-groups --all-packages --dev --exact --frozen --isolated --locked --no-cache" +
		" --no-default-groups --no-dev --no-editable --no-progress --no-project --no-sync --offline --quiet -q --verbose -v "
	coverageValueFlags = " --concurrency --context --include --omit --rcfile --source "
	coveragePlainFlags = " --append -a --branch --parallel-mode -p --pylib -L --timid "
)

// arguments returns pytest's own arguments. It reports false unless the
// command surely starts pytest, in a way in which that finds the plugin.
func arguments(c runner.Command, argv []string) ([]string, bool) {
	if len(argv) == 0 {
		return nil, false
	}
	switch program, rest := runner.Program(argv[0]), argv[1:]; {
	case pytest().MatchString(program):
		return rest, !ignoresEnvironment(c.Dir, argv[0])
	case python().MatchString(program):
		for len(rest) > 1 && (pythonFlag().MatchString(rest[0]) || rest[0] == "-W" || rest[0] == "-X") {
			if rest[0] == "-W" || rest[0] == "-X" {
				rest = rest[1:]
			}
			rest = rest[1:]
		}
		return ofModule(rest)
	case program == "coverage":
		return ofModule(append([]string{"-m", program}, rest...))
	case len(rest) == 0 || rest[0] != "run":
	case program == "poetry" || program == "pdm":
		return arguments(c, afterFlags(rest[1:], "", ""))
	case program == "uv" && c.Getenv("UV_ENV_FILE") == "":
		if rest = afterFlags(rest[1:], uvValueFlags, uvPlainFlags); len(rest) > 0 && rest[0] == "-m" {
			return ofModule(rest)
		}
		return arguments(c, rest)
	}
	return nil, false
}

// ofModule is like arguments, for what starts with Python's -m.
func ofModule(argv []string) ([]string, bool) {
	switch {
	case len(argv) < 2 || argv[0] != "-m":
	case argv[1] == "pytest":
		return argv[2:], true
	case argv[1] == "coverage" && len(argv) > 2 && argv[2] == "run":
		return ofModule(afterFlags(argv[3:], coverageValueFlags, coveragePlainFlags))
	}
	return nil, false
}

// afterFlags returns what follows the known flags at the start of argv.
func afterFlags(argv []string, withValue, plain string) []string {
	for len(argv) > 1 {
		switch name, _, hasValue := strings.Cut(argv[0], "="); {
		case name == "--":
			return argv[1:]
		case strings.Contains(withValue, " "+name+" ") && !hasValue:
			argv = argv[2:]
		case strings.Contains(withValue+plain, " "+name+" "):
			argv = argv[1:]
		default:
			return argv
		}
	}
	return argv
}

// ignoresEnvironment reports whether a program is a script that starts Python without PYTHONPATH.
func ignoresEnvironment(dir, program string) bool {
	if filepath.Base(program) == program {
		program, _ = exec.LookPath(program) // a wrapper such as uv may be the one to find it
	} else if !filepath.IsAbs(program) {
		program = filepath.Join(dir, program)
	}
	file, err := os.Open(program)
	if err != nil {
		return false
	}
	defer file.Close()
	line, _ := bufio.NewReader(file).ReadSlice('\n') // a binary may have no such line
	return isolated().Match(line)
}

// plainFlag matches pytest's common flags that the next argument is not the value of.
var plainFlag = lazy.Regexp(`^(-[lqsvx]+|-r\w+|--.*=.*|--(verbose|quiet|exitfirst|showlocals|strict-\w+|doctest-modules|cov-branch|no-\w+))$`)

// withoutPaths drops the arguments that surely name tests, since pytest would run those as well.
func withoutPaths(dir string, args []string) (kept []string) {
	for i, arg := range args {
		path, _, _ := strings.Cut(arg, "::")
		_, err := os.Stat(filepath.Join(dir, path))
		if err != nil || i > 0 && strings.HasPrefix(args[i-1], "-") && !plainFlag().MatchString(args[i-1]) {
			kept = append(kept, arg)
		}
	}
	return slices.Clip(kept)
}
