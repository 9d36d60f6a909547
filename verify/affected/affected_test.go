package affected_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/verify/affected"
)

type files = map[string]string

// shop makes a module with more files. An empty text leaves a file out, and "-> x" links to x.
func shop(t *testing.T, more files) string {
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOWORK", "")
	all := files{
		"go.mod":              "module shop\ngo 1.24",
		"price/price.go":      "package price",
		"price/price_test.go": "package price",
		"cart/cart.go":        `package cart; import _ "shop/price"`,
		"cart/cart_test.go":   "package cart",
		"web/web.go":          `package web; import _ "shop/cart"`,
		"web/web_test.go":     "package web",
		"mail/mail_test.go":   "package mail",
	}
	maps.Copy(all, more)
	repo := gittest.New(t)
	for name, text := range all {
		if text == "" {
			continue
		}
		file := repo.Write(name, text)
		if target, ok := strings.CutPrefix(text, "-> "); ok {
			if err := os.Remove(file); err != nil {
				t.Fatal(err)
			}
			if err := os.Symlink(target, file); err != nil {
				t.Skip(err)
			}
		}
	}
	return repo.Dir
}

// check compares the choice with want: packages without "shop/", and "all" for a whole module.
func check(t *testing.T, top, dir, changed, want string) {
	t.Helper()
	modules, err := affected.Select(t.Context(), top, filepath.Join(top, dir), strings.Fields(changed))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, m := range modules {
		if m.All {
			m.Packages = []string{"all"}
		}
		got = append(got, m.Packages...)
	}
	if diff := cmp.Diff(want, strings.ReplaceAll(strings.Join(got, " "), "shop/", "")); diff != "" {
		t.Errorf("%s\n%+v", diff, modules)
	}
}

func TestSelect(t *testing.T) {
	embed := files{"cart/e.go": "package cart\nimport \"embed\"\n//go:embed all:tpl/*.txt\nvar f embed.FS"}
	tool := func(mod, work string) files {
		return files{"tool/go.mod": "module cli\ngo 1.24\n" + mod, "go.work": work, "tool/t_test.go": `package tool; import _ "shop/cart"`}
	}
	nested := files{"tool/go.mod": "module cli\ngo 1.24", "tool/t_test.go": "package tool"}
	for _, c := range []struct {
		name, dir, changed, want string
		files                    files
	}{
		{name: "nothing"},
		{name: "imports", changed: "price/price.go", want: "cart price web"},
		{name: "from a subfolder", dir: "mail", changed: "web/web.go", want: "web"},
		{name: "test file", changed: "price/price_test.go", want: "price"},
		{name: "test import", changed: "fake/f.go", want: "cart", files: files{"fake/f.go": "package fake", "cart/x_test.go": `package cart_test; import _ "shop/fake"`}},
		{name: "through a test import that imports back", changed: "fake/f.go", want: "price", files: files{
			"fake/f.go": "package fake", "kit/k.go": `package kit; import (_ "shop/price"; _ "shop/fake")`, "price/x_test.go": `package price_test; import _ "shop/kit"`}},
		{name: "testdata", changed: "price/testdata/a/b/go.mod", want: "price"},
		{name: "deleted embedded file", changed: "cart/tpl/a.txt", want: "cart web", files: embed},
		{name: "beside an embedded file", changed: "cart/tpl/a.png", want: "all", files: embed},
		{name: "build tag", changed: "cart/x.go", want: "cart web", files: files{"cart/x.go": "//go:build never\n\npackage cart"}},
		{name: "assembly includes", changed: "mail/x.h", want: "cart mail web", files: files{"cart/x.s": `#include "../mail/x.h"`}},
		{name: "deleted file", changed: "cart/gone.go", want: "cart web"},
		{name: "deleted package", changed: "price/price.go price/price_test.go", want: "cart web", files: files{"price/price.go": "", "price/price_test.go": ""}},
		{name: "no package", changed: "docs/a.md", want: "all"},
		{name: "go.mod", changed: "go.mod", want: "all", files: files{"root.go": "package shop"}},
		{name: "go.sum", changed: "go.sum", want: "all", files: files{"root.go": "package shop"}},
		{name: "vendor", changed: "vendor/x/x.go", want: "all"},
		{name: "broken go.mod", changed: "web/web.go", want: "all", files: files{"go.mod": "nonsense"}},
		{name: "broken imports", changed: "web/web.go", want: "all", files: files{"mail/m.go": "package mail; import ("}},
		{name: "nested module", changed: "tool/t_test.go", want: "cli", files: nested},
		{name: "another module", dir: "tool", changed: "cart/cart.go", files: nested},
		{name: "replace", dir: "tool", changed: "price/price.go", want: "cli", files: tool("require shop v0.0.0\nreplace shop => ../", "")},
		{name: "workspace", changed: "cart/cart.go", want: "cart web cli", files: tool("", "go 1.24\nuse .\nuse ./tool")},
		{name: "go.work", changed: "go.work", want: "all all", files: tool("", "go 1.24\nuse .\nuse ./tool")},
		{name: "link", changed: "web/testdata/x", want: "mail web", files: files{"web/testdata/x": "x", "mail/testdata/l": "-> ../../web/testdata"}},
		{name: "helper", changed: "web/web.go", want: "mail web", files: files{
			"kit/k.go": `package kit; import "runtime"; var _, File, _, _ = runtime.Caller(0)`, "mail/x_test.go": `package mail; import _ "shop/kit"`}},
		{name: "product code that a test imports", changed: "web/web.go", want: "web", files: files{
			"price/up.go": `package price; const Up = ".."`, "mail/x_test.go": `package mail; import _ "shop/price"`}},
		{name: "subfolder", changed: "mail/sub/testdata/x", want: "mail", files: files{"mail/sub/s.go": "package sub", "mail/x_test.go": `package mail; const x = "sub/testdata/x"`}},
	} {
		t.Run(c.name, func(t *testing.T) { check(t, shop(t, c.files), c.dir, c.changed, c.want) })
	}
}

func TestReadingOtherFiles(t *testing.T) {
	for _, c := range []struct {
		file, code string
		chosen     bool
	}{
		{"x_test.go", `read("../web/testdata/x")`, true},
		{"x_test.go", `read("../cart/testdata/x")`, false},
		{"x_test.go", `read("testdata/../../web/testdata/x")`, true},
		{"x_test.go", `read("../" + name)`, true},
		{"x_test.go", `read(dir + "/../web")`, true},
		{"x_test.go", `fmt.Sprintf("../%s/x", name)`, true},
		{"x_test.go", `open("file://../web/testdata")`, true},
		{"x_test.go", `filepath.Glob("../*/testdata/*")`, true},
		{"x_test.go", `filepath.Join("..", "web", name)`, true},
		{"x_test.go", `filepath.Join("..", "cart", name)`, false},
		{"x_test.go", `filepath.Join(dir, "..", "cart")`, true},
		{"x_test.go", `runtime.Caller(0)`, true},
		{"x_test.go", `os.Getwd(); filepath.Dir(wd)`, true},
		{"x_test.go", `exec.Command("go", "run", "shop/web")`, true},
		{"x_test.go", `t.Log("wait...", "1..2", "./...")`, false},
		{"x.go", `os.Stat(filepath.Join(dir, "go.mod"))`, true},
		{"x.go", `read("../web/testdata/x")`, true},
		{"x.go", `runtime.Caller(0); filepath.Dir(file)`, true},
		{"x.go", `exec.Command("go", "build")`, true},
		{"x.go", `runtime.Caller(1); filepath.Base(file)`, false},
		{"x.go", `use(name == "..", strings.HasPrefix(name, "../"), "..", "no .. here")`, false},
	} {
		t.Run(c.file+" "+c.code, func(t *testing.T) {
			want := "web"
			if c.chosen {
				want = "mail web"
			}
			check(t, shop(t, files{"mail/" + c.file: "package mail\nfunc f() { " + c.code + " }"}), "", "web/testdata/x", want)
		})
	}
}
