package source

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/gittest"
)

func TestFind(t *testing.T) {
	repo := gittest.New(t)
	repo.Write(".gitignore", "dist\n")
	repo.Write("go.mod", "module example.com/shop\n")
	repo.Write("tools/go.mod", "module example.com/kit/v2\n")
	for _, name := range []string{
		"a_test.go", "shop/a_test.go", "tools/a_test.go", "only.go", "dist/src/cart.js", "dist/built.js",
		"api/src/test/java/shop/cart/T.java", "api/src/test/java/shop/till/T.java", "app/src/test/java/shop/till/T.java",
		"web/src/cart.js", "web/my tests/é.js", "tests/test_a.py", "lib/tests/test_a.py", "a/x/b.rb", "b/x/b.rb",
	} {
		repo.Write(name, "")
	}
	repo.Commit("one")
	repo.Write("new/untracked.ts", "")
	tree := Open(t.Context(), repo.Dir)
	in := func(name string) string { return filepath.Join(tree.Root(), name) }
	for _, c := range []struct {
		file, want string
		hints      []string
	}{
		{in("shop/a_test.go"), "shop/a_test.go", nil},
		{"/other/checkout/tools/a_test.go", "tools/a_test.go", nil},
		{"/other/checkout/only.go", "only.go", nil},
		{"/other/checkout/tests/test_a.py", "tests/test_a.py", nil},
		{`C:\build\web\my tests\é.js`, "web/my tests/é.js", nil},
		{"/app/src/cart.js", "web/src/cart.js", nil},
		{"../src/cart.js", "web/src/cart.js", nil},
		{"untracked.ts", "new/untracked.ts", nil},
		{"./tests/test_a.py", "tests/test_a.py", nil},
		{"tests/test_a.py", "lib/tests/test_a.py", []string{in("lib/out")}},
		{"a_test.go", "a_test.go", []string{"", "example.com/shop"}},
		{"a_test.go", "shop/a_test.go", []string{"example.com/shop/shop"}},
		{"a_test.go", "tools/a_test.go", []string{"example.com/kit/v2"}},
		{"T.java", "api/src/test/java/shop/cart/T.java", []string{"shop.cart.T$Inner.pay"}},
		{"T.java", "app/src/test/java/shop/till/T.java", []string{"shop.till.T.pay", in("app/target/reports")}},
		{"T.java", "", []string{"shop.till.T.pay", in("out")}},
		{"a_test.go", "", nil},
		{"x/b.rb", "", nil},
		{"built.js", "", nil},
		{in("dist/src/cart.js"), "", nil},
		{"/usr/lib/cart.js", "", nil},
		{"", "", nil},
		{"..", "", nil},
	} {
		if got, ok := tree.Find(c.file, c.hints...); got != c.want || ok != (c.want != "") {
			t.Errorf("Find(%q, %q) = %q, %v; want %q", c.file, c.hints, got, ok, c.want)
		}
	}
	if got, _ := Open(t.Context(), in("lib")).Find("tests/test_a.py"); got != "lib/tests/test_a.py" {
		t.Errorf("from a subfolder, found %q", got)
	}
}

func write(t testing.TB, dir, name, text string) {
	t.Helper()
	name = filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestFindOutsideGit(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"src/a.js", "node_modules/x/a.js", ".cache/a.js"} {
		write(t, dir, name, "")
	}
	if got, _ := Open(t.Context(), dir).Find("a.js"); got != "src/a.js" {
		t.Errorf("found %q", got)
	}
}

func placeAt(tree *Tree, file string, line int) testdelta.Place {
	f := &testdelta.Fingerprint{Places: []testdelta.Place{{File: file, Line: line}}}
	tree.HashLines(&testdelta.Run{Results: []testdelta.Result{{Retries: []testdelta.Attempt{{Fingerprint: f}}}}})
	return f.Places[0]
}

func TestHashLines(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.go", "open()\ncheck(err)\nsave()\n\ncheck(err)\n")
	write(t, dir, "b.go", "\ufeff  open()\r\n\tcheck(err) \r\nsave()\r\ncheck(err)")
	tree := Open(t.Context(), dir)
	open, first, save, second := placeAt(tree, "a.go", 1), placeAt(tree, "a.go", 2), placeAt(tree, "a.go", 3), placeAt(tree, "a.go", 5)
	if open.Above != 0 || first.Text != second.Text || first.Above != open.Text || second.Above != save.Text {
		t.Errorf("got %+v, %+v, %+v, %+v", open, first, save, second)
	}
	if open.Text != 0x6712aad4 {
		t.Errorf("the hash that histories store is now %#x", open.Text)
	}
	for i, want := range []testdelta.Place{open, first, save, second, {}} {
		if got := placeAt(tree, "b.go", i+1); got.Text != want.Text || got.Above != want.Above {
			t.Errorf("line %d as Windows saves it: %+v, want %+v", i+1, got, want)
		}
	}
}

func TestNothingOutsideTheTreeIsRead(t *testing.T) {
	outer := t.TempDir()
	write(t, outer, "private.go", "x\n")
	write(t, outer, "tree/a.go", "x\n")
	if err := os.Symlink("../private.go", filepath.Join(outer, "tree", "link.go")); err != nil {
		t.Skip(err)
	}
	tree := Open(t.Context(), filepath.Join(outer, "tree"))
	for _, file := range []string{"link.go", "../private.go", filepath.Join(outer, "private.go")} {
		if placeAt(tree, file, 1).Text != 0 {
			t.Errorf("%s was read", file)
		}
	}
}

func TestAGreenRunListsNothing(t *testing.T) {
	tree := &Tree{func() *index { t.Fatal("the tree was listed"); return nil }}
	tree.HashLines(&testdelta.Run{Results: []testdelta.Result{{Status: testdelta.Passed, File: "a.go", Line: 3}}})
}

func TestALineKeepsItsHashAfterEditsAbove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SliceOfN(rapid.StringMatching(`[ab ]{0,3}\n`), 1, 8)
		old, added := text.Draw(t, "old"), text.Draw(t, "added")
		before, after := hashFile([]byte(strings.Join(old, ""))), hashFile([]byte(strings.Join(append(added, old...), "")))
		for i, l := range before {
			if l.text == 0 || l.text != after[len(added)+i].text {
				t.Fatalf("line %d changed its hash", i+1)
			}
		}
	})
}

func BenchmarkHashLines(b *testing.B) {
	dir := b.TempDir()
	for i := range 2000 {
		write(b, dir, fmt.Sprintf("shop/p%d/T.java", i), strings.Repeat("check();\n", 100))
	}
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				run := &testdelta.Run{Results: make([]testdelta.Result, n)}
				for i := range run.Results {
					place := testdelta.Place{File: "T.java", Function: fmt.Sprintf("shop.p%d.T.test%d", i%2000, i), Line: i%100 + 1}
					run.Results[i].Fingerprint = &testdelta.Fingerprint{Places: []testdelta.Place{place}}
				}
				Open(b.Context(), dir).HashLines(run)
			}
		})
	}
}

func TestTheFilesOfANameAreListed(t *testing.T) {
	dir := t.TempDir()
	for _, file := range []string{"a/x.js", "b/x.js", "a/y.js"} {
		write(t, dir, file, "check()\n")
	}
	for file, want := range map[string]string{"/ci/b/x.js": "a/x.js b/x.js", "/ci/a/y.js": ""} {
		f := &testdelta.Fingerprint{Places: []testdelta.Place{{File: file, Line: 1}}}
		Open(t.Context(), dir).HashLines(&testdelta.Run{Results: []testdelta.Result{{Fingerprint: f}}})
		located := testdelta.Result{File: file, Fingerprint: &testdelta.Fingerprint{}}
		Open(t.Context(), dir).Locate(&located, dir)
		for _, files := range [][]string{f.FilesOfName, located.Fingerprint.FilesOfName} {
			if got := strings.Join(files, " "); got != want {
				t.Errorf("%s: got %q, want %q", file, got, want)
			}
		}
	}
}
