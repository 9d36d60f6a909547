package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestEdits(t *testing.T) {
	const text = "package p\n\nfunc f(a int) bool {\n\tb := a + 0x10\n\tif b < a {\n\t\treturn true\n\t}\n\treturn len(\"1\") == b\n}\n"
	src, err := parse("p.go", text)
	if err != nil {
		t.Fatal(err)
	}
	var got, want []string
	for _, s := range src.sites() {
		got = append(got, s.edit().text)
	}
	for _, swap := range [][2]string{
		{"+", "-"}, {"0x10", "17"}, {"b < a", "!(b < a)"}, {"<", "<="}, {"true", "false"}, {"==", "!="},
	} {
		want = append(want, strings.Replace(text, swap[0], swap[1], 1))
	}
	renamed, _ := src.renamed()
	got = append(got, renamed.text)
	want = append(want, strings.NewReplacer("b ", "bRenamed ", "b\n", "bRenamed\n").Replace(text))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("edits (-want +got):\n%s", diff)
	}
}

// The module allows three bugs: one that a test of another package catches,
// one that no test catches, and one that does not compile.
func TestRound(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the command and runs go test many times")
	}
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"go.mod":      "module example.com/m\n\ngo 1.21\n",
		"a/a.go":      "package a\n\nfunc Yes() bool { return true }\n",
		"b/b.go":      "package b\n\nfunc No() bool { return false }\n\nfunc Twice(s string) string { return s + s }\n",
		"b/b_test.go": "package b\n\nimport \"testing\"\n\nfunc TestTwice(t *testing.T) { Twice(\"\") }\n",
		"c/c_test.go": "package c\n\nimport (\"testing\"; \"example.com/m/a\")\n\nfunc TestYes(t *testing.T) { if !a.Yes() { t.Error(\"no\") } }\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	got, err := measure(t.Context(), options{module: dir, bugs: 3, harmless: 2, timeout: time.Minute, memoryMB: 2048}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	want := &tally{tests: 2, planted: 2, caught: 1, judged: 1, kept: 1, introduced: 1, benign: 2, shares: []float64{0.5}}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(tally{})); diff != "" {
		t.Errorf("tally (-want +got):\n%s", diff)
	}
	if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
		t.Error("the original module was made a repository")
	}
}
