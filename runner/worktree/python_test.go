//go:build unix

package worktree_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/runner"
)

// pythonWithPip returns an interpreter that can install a project with no network.
func pythonWithPip(t *testing.T) string {
	const check = "import setuptools, pip, venv, wheel"
	if exec.Command("python3", "-c", check).Run() == nil {
		return "python3"
	}
	need(t, "/usr/bin/python3", "-c", check)
	return "/usr/bin/python3"
}

func TestAnInstallOfTheProjectBringsNoChangedCode(t *testing.T) {
	python := pythonWithPip(t)
	r := project(t, ".gitignore", ".venv\nbuild\n*.egg-info\n")
	for name, folder := range map[string]string{"flat": "", "src": "src/", "plain": "src/"} {
		put(r, name+"/pyproject.toml", "[project]\nname = 'shop-"+name+"'\nversion = '1'\n", name+"/"+folder+"shop_"+name+"/__init__.py", "age = 'old'")
	}
	change(r)
	change(r, "flat/shop_flat/__init__.py", "age = 'new'", "src/src/shop_src/__init__.py", "age = 'new'", "plain/src/shop_plain/__init__.py", "age = 'new'",
		"flat/shop_flat/added.py", "")
	outside := filepath.Join(t.TempDir(), "venv")
	shell(t, r, python+" -m venv --system-site-packages --without-pip "+outside+" && "+
		outside+"/bin/python -m pip -q install --no-cache-dir --no-index --no-build-isolation -e flat -e src ./plain && cp -RP "+outside+" .venv")
	const show = ` -c "import shop_flat as a, shop_src as b, shop_plain as c; print(a.age, b.age, c.age)"`
	if got := shell(t, r, ".venv/bin/python -B"+show); got != "new new new" {
		t.Fatalf("the checkout has %q", got)
	}
	t.Setenv("PATH", outside+"/bin:"+os.Getenv("PATH"))
	b, wrong := checkOut(t, r, "HEAD^"), failure("wrong", "test_a.py")
	for _, start := range []string{"python", ".venv/bin/python", r.Dir + "/.venv/bin/python", "PYTHONPATH=other python"} {
		b.prints(start+show, "old old old")
		b.doubts(wrong, "")
	}
	if _, err := b.run(runner.Command{Shell: "python -c 'import shop_flat.added'"}); err == nil || !strings.Contains(err.Error(), "No module named") {
		t.Errorf("a module that only the change has gives %v", err)
	}
	b.prints("python -B -E"+show, "new new new")
	b.doubts(wrong, "ignores PYTHONPATH")
	b.prints("rm -r .venv/lib", "")
}

func TestPythonPathAndWhatGetsAroundIt(t *testing.T) {
	need(t, "python3", "--version")
	r := project(t, "src/shop.py", "print('old')", "site/sitecustomize.py", "print('own')")
	change(r, "src/shop.py", "print('new')")
	b := checkOut(t, r, "HEAD^")
	b.prints("python3 -c 'import shop'", "own\nold", "PYTHONPATH="+r.Dir+"/src:site")
	b.doubts(failure("wrong", "a.py"), "")
	hidden := project(t, "path", r.Dir+"/src")
	b.prints(`python3 -B -c "import sys; sys.path.insert(0, open('`+hidden.Dir+`/path').read()); import shop"`, "new")
	b.doubts(failure("wrong", "a.py"), "src/shop.py")
}

func TestOtherRequirementsAreADoubt(t *testing.T) {
	const pyproject = "[project]\nversion = '1'\ndependencies = [\n  'a==1',\n]\n[tool.ruff]\nline-length = 80\n"
	for name, test := range map[string]struct{ file, text, want string }{
		"a version":   {"pyproject.toml", strings.Replace(pyproject, "a==1", "a==2", 1), "pyproject.toml differs"},
		"a group":     {"pyproject.toml", pyproject + "[dependency-groups]\ndev = ['b']\n", "pyproject.toml differs"},
		"a setting":   {"pyproject.toml", strings.NewReplacer("80", "90", "'1'", "'2'").Replace(pyproject), ""},
		"a list":      {"requirements/dev.txt", "a==2\n", "requirements/dev.txt differs"},
		"a comment":   {"requirements/dev.txt", "# pinned\na==1\n", ""},
		"of the docs": {"docs/requirements.txt", "sphinx\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := project(t, "pyproject.toml", pyproject, "requirements/dev.txt", "a==1\n", "a.py", "", "a.go", "")
			change(r, test.file, test.text)
			b := checkOut(t, r, "HEAD^")
			b.prints("true", "")
			b.doubts(failure("wrong", "a.go"), "")
			b.doubts(failure("wrong", "a.py"), test.want)
			b.prints("mkdir -p .venv/lib/python3/site-packages/a-1.dist-info", "") // as a setup would
			b.doubts(failure("wrong", "a.py"), "")
		})
	}
}
