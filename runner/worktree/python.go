package worktree

import (
	"cmp"
	"context"
	_ "embed"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/runner"
)

// Every Python runs this as it starts, if its folder is on PYTHONPATH. So it
// serves whichever interpreter a command ends up with.
//
//go:embed sitecustomize.py
var sitecustomize string

var (
	pythonProjectName = lazy.Regexp(`(?m)(?:^|setup\()\s*name\s*=\s*["']?([\w.-]+)`)
	setsPythonPath    = lazy.Regexp(`\bPYTHONPATH=`)
	mentionsPython    = lazy.Regexp(`\.py\b|\b(python[\d.]*|pytest|tox|nox|unittest)\b`)
)

func (t *Tree) pythonFile(name string) string { return filepath.Join(t.temp.Path, ".python", name) }

// isolatePython keeps installs of the project from bringing the changed code to a command in the tree.
func (t *Tree) isolatePython(ctx context.Context, c runner.Command, dir string) (runner.Command, error) {
	if len(t.files.where(func(name string) bool { return path.Ext(name) == ".py" })) == 0 {
		return c, nil
	}
	if err := cmp.Or(write(t.pythonFile("sitecustomize.py"), sitecustomize), write(t.pythonFile("settings"), t.pythonSettings())); err != nil {
		return c, err
	}
	first := t.pythonFile("") + string(os.PathListSeparator)
	c = c.Setenv("PYTHONPATH", strings.TrimSuffix(first+c.Getenv("PYTHONPATH"), string(os.PathListSeparator)))
	c = editText(c, func(text string) string { return setsPythonPath().ReplaceAllLiteralString(text, "PYTHONPATH="+first) })
	if filepath.IsAbs(c.Getenv("UV_PROJECT_ENVIRONMENT")) {
		c = c.Setenv("UV_PROJECT_ENVIRONMENT", t.path(path.Join(dir, ".venv"))) // or uv would install the commit into the user's
	}
	// These two find their environment by the project's path.
	for program, question := range map[string][]string{"poetry": {"env", "info", "--path"}, "pipenv": {"--venv"}} {
		if runs(c, program) && c.Getenv("VIRTUAL_ENV") == "" {
			out, _ := runner.Output(ctx, runner.Command{Dir: t.user.path(dir), Argv: append([]string{c.Words()[0]}, question...)})
			if env := out[strings.LastIndex(out, "\n")+1:]; filepath.IsAbs(env) {
				c = c.Setenv("VIRTUAL_ENV", c.Redirect(env))
			}
		}
	}
	if t.forgetPythonNotes(); !t.checkedPython {
		t.checkedPython = true
		t.doubtPython(t.isInstalledInPython(ctx, c), t.changedRequirements())
		t.forgetPythonNotes()
	}
	return c, nil
}

func (t *Tree) forgetPythonNotes() {
	for _, note := range []string{"ran", "redirected", "leak"} {
		_ = os.Remove(t.pythonFile(note)) // it may not be there
	}
}

// pythonSettings tells sitecustomize.py of the two folders, the ignored tools, and the projects by their names.
func (t *Tree) pythonSettings() string {
	lines := []string{t.user.top + "\t" + t.Top}
	for name := range t.borrowed {
		lines = append(lines, "tool\t"+t.user.path(name))
	}
	for _, file := range t.files.named("pyproject.toml", "setup.cfg", "setup.py") {
		if m := pythonProjectName().FindStringSubmatch(read(t.path(file))); m != nil {
			name := strings.NewReplacer("-", "_", ".", "_").Replace(strings.ToLower(m[1]))
			lines = append(lines, "project\t"+name+"\t"+t.path(path.Dir(file)))
		}
	}
	return strings.Join(lines, "\n")
}

// isInstalledInPython reports whether the likeliest interpreter has the project installed.
func (t *Tree) isInstalledInPython(ctx context.Context, c runner.Command) bool {
	pythons := []string{"python3", "python"}
	for name := range t.supplied {
		if exists(t.path(name + "/pyvenv.cfg")) {
			pythons = append(pythons, t.path(name+"/bin/python"), t.path(name+"/Scripts/python.exe"))
		}
	}
	for _, python := range pythons {
		if _, _ = runner.Output(ctx, c.With(python, "-c", "pass")); exists(t.pythonFile("redirected")) { // it may not be there
			return true
		}
	}
	return false
}

// doubtPython adds the doubts about failures of Python code.
func (t *Tree) doubtPython(installed bool, requirements string) {
	packages := t.installedPackages()
	t.doubts = append(t.doubts, func(f *testdelta.Failure) string {
		isPython := mentionsPython().MatchString(fingerprint.FullText(f) + "\n" + strings.Join(filesOf(f), "\n") + "\n" + t.command.String())
		ran := exists(t.pythonFile("ran"))
		switch {
		case !isPython && (!ran || len(filesOf(f)) > 0):
		case exists(t.pythonFile("leak")):
			return "Python loaded the changed code there, from " + read(t.pythonFile("leak"))
		case installed && !ran:
			return "Python may have loaded the changed code there: the project is installed, and the command replaces or ignores PYTHONPATH"
		case requirements != "" && packages == t.installedPackages() && !strings.Contains(t.command.String(), "tox"):
			return "it ran with the change's Python packages, and " + requirements + " differs: give it a setup that fills a virtual environment of its own"
		}
		return ""
	})
}
