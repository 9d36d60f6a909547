package losses_test

import (
	"path/filepath"
	"testing"

	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/internal/losses"
)

func TestFind(t *testing.T) {
	const tests = "package a\nfunc TestA(t *testing.T) {}\nfunc TestB(t *testing.T) {}\n"
	r := gittest.New(t)
	r.Write("a/a_test.go", tests)
	r.Write("a/main_test.go", "func TestMain(m *testing.M) {\n\tos.Exit(m.Run())\n}\n")
	r.Write("web/a.test.js", "it('pays', () => {})\n")
	r.Write("web/a.js", "")
	base := r.Commit("base")
	write := func(name, text string) func() { return func() { r.Write(name, text) } }
	move := func(to string) func() { return func() { r.Git("mv", "a/a_test.go", to) } }
	for name, c := range map[string]struct {
		change func()
		want   losses.Signs
	}{
		"a new test":              {write("a/a_test.go", tests+"func TestC(t *testing.T) {}\n"), losses.Signs{}},
		"an edited test":          {write("a/a_test.go", "package a\nfunc TestA(t *testing.T) { x() }\nfunc TestB(t *testing.T) {}\n"), losses.Signs{}},
		"a skip in other code":    {write("web/a.js", "skip()\n"), losses.Signs{}},
		"a moved file":            {move("a/b_test.go"), losses.Signs{}},
		"a new constrained file":  {write("a/b_test.go", "//go:build unix\n"), losses.Signs{}},
		"deleted tests":           {write("a/a_test.go", "package a\n"), losses.Signs{Deleted: 2}},
		"a file moved far away":   {move("a/a.txt"), losses.Signs{Deleted: 2}},
		"a skip":                  {write("a/a_test.go", tests+"t.Skip()\n"), losses.Signs{Skips: true}},
		"a file that is no test":  {move("a/a_test.go.off"), losses.Signs{Hides: true}},
		"a constraint":            {write("a/a_test.go", "//go:build never\n"+tests), losses.Signs{Hides: true}},
		"only":                    {write("web/b.test.js", "it.only('adds', () => {})\n"), losses.Signs{Hides: true}},
		"a new TestMain":          {write("b/main_test.go", "func TestMain(*testing.M) {}\n"), losses.Signs{Hides: true}},
		"a TestMain that is idle": {write("a/main_test.go", "func TestMain(m *testing.M) {\n}\n"), losses.Signs{Hides: true}},
	} {
		c.change()
		dir := filepath.Join(r.Dir, "web")
		if got := losses.Find(t.Context(), dir, base, ""); got != c.want {
			t.Errorf("%s, in the work tree: got %+v, want %+v", name, got, c.want)
		}
		commit := r.Commit(name)
		r.Git("reset", "-q", "--hard", base)
		if got := losses.Find(t.Context(), dir, base, commit); got != c.want {
			t.Errorf("%s, in a commit: got %+v, want %+v", name, got, c.want)
		}
	}
}
