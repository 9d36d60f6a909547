package formats_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
)

func suite(test string) string { return `<testsuite><testcase name="` + test + `"/></testsuite>` }

// inFolder moves the test to a new folder that holds files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func load(t *testing.T, l formats.Loader, paths ...string) (*testdelta.Run, string) {
	t.Helper()
	run, err := l.Load(t.Context(), paths...)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, r := range run.Results {
		names = append(names, r.Name)
	}
	return run, strings.Join(names, " ")
}

func TestPaths(t *testing.T) {
	inFolder(t, map[string]string{
		"out/a.xml": suite("a"), "out/deep/b.xml": suite("b"), "out/[c].xml": suite("c"),
		"out/coverage.xml": "<coverage/>", "out/log.txt": "ok", "out/empty.txt": "",
	})
	for paths, want := range map[string]string{
		"out": "c a b", "out/**/*.xml": "c a b", "out/[c].xml": "c", "out/d*": "b",
		"out/deep out/a.xml out ./out/a.xml out/**": "b a c",
	} {
		if _, got := load(t, formats.Loader{}, strings.Fields(paths)...); got != want {
			t.Errorf("%s: got %q, want %q", paths, got, want)
		}
	}
}

func TestBadInput(t *testing.T) {
	inFolder(t, map[string]string{
		"empty/a.xml": suite("a"), "empty/b.xml": "", "early/b.xml": "<?xml version='1.0'?><testsu",
		"cut/b.xml": "<testsuite>\n<testcase name=", "other/b.xml": "<coverage/>", "none.xml": "<testsuites/>",
		"syntax/a.xml": suite("a"), "syntax/b.json": "{\n?\"tests\": []}", "trx/a.xml": suite("a"), "trx/b.trx": "",
	})
	for path, want := range map[string]string{
		"absent.xml": "absent.xml: ", "*.trx": "*.trx: no file matched", "empty": "b.xml: the report is empty",
		"early": "b.xml: the XML is damaged", "cut": "b.xml: line 2: the XML is cut short",
		"other": "other: no test report was found", "other/b.xml": `b.xml: not a test report: the root element is "coverage"`,
		"none.xml": "none.xml: no tests", "trx": "b.trx: the report is empty",
		"syntax/b.json": "line 2, byte 2: invalid character '?'", "syntax": "b.json: the JSON is damaged",
	} {
		_, err := formats.Load(t.Context(), path)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, formats.ErrNoTests) != (path == "none.xml") {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	text := "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!--" + strings.Repeat(" ", 40_000) + "-->" + suite("café")
	files := map[string]string{"plain": text, "bom": "\ufeff" + text, "latin1": strings.ReplaceAll(text, "é", "\xe9")}
	for name, order := range map[string]unicode.Endianness{"le": unicode.LittleEndian, "be": unicode.BigEndian} {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = encoded
	}
	inFolder(t, files)
	for name := range files {
		if _, got := load(t, formats.Loader{}, name); got != "café" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestDigestDependsOnContentAlone(t *testing.T) {
	inFolder(t, map[string]string{"x/1": suite("a"), "x/2": suite("b"), "y/3": suite("b"), "y/4": suite("a"), "y/log": "ok"})
	digest := func(paths ...string) uint64 { run, _ := load(t, formats.Loader{}, paths...); return run.Digest }
	if digest("x") != digest("y") || digest("x") == digest("x/1") || digest("x/1", "y/4") == digest("x/2", "y/3") {
		t.Error("digests do not follow the content")
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (formats.Loader{Stdin: strings.NewReader(suite("a"))}).Load(ctx, "-"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// passes is a format from outside: the word PASS and a test's name.
type passes struct{}

func (passes) Name() string            { return "passes" }
func (passes) Detect(head []byte) bool { return bytes.HasPrefix(head, []byte("PASS ")) }
func (passes) Claims(name string) bool { return filepath.Ext(name) == ".pass" }

func (passes) Read(r io.Reader) (*testdelta.Run, error) {
	text, err := io.ReadAll(r)
	name, ok := strings.CutPrefix(string(text), "PASS ")
	if !ok {
		return nil, errors.New("no PASS")
	}
	return &testdelta.Run{
		Info:    testdelta.Info{Metrics: map[string]float64{name: 1}},
		Results: []testdelta.Result{{ID: testdelta.ID{Name: name}, Status: testdelta.Passed}},
		Notes:   []string{"a note"},
	}, err
}

func TestOutsideFormat(t *testing.T) {
	inFolder(t, map[string]string{"ok/1": "PASS a", "ok/2": "PASS b", "ok/3": suite("Config@6d06d69c"), "cut/1.pass": "PA"})
	loader := formats.Loader{Formats: []formats.Format{passes{}}}
	run, names := load(t, loader, "ok")
	if diff := cmp.Diff([]any{"a b Config@…", []string{"a note"}, map[string]float64{"a": 1, "b": 1}}, []any{names, run.Notes, run.Metrics}); diff != "" {
		t.Error(diff)
	}
	if _, err := loader.Load(t.Context(), "cut"); err == nil || !strings.Contains(err.Error(), "1.pass: no PASS") {
		t.Errorf("a claimed file: got %v", err)
	}
	loader.Only = "passes"
	if _, names := load(t, loader, "ok"); names != "a b" {
		t.Errorf("one format only: got %q", names)
	}
}

func TestJSONThatIsCutBeforeItCanBeKnownIsNotPassedOver(t *testing.T) {
	for _, content := range []string{"", `{"Time":"2026-01-01T00:00:00Z","Act`} {
		folder := t.TempDir()
		for name, text := range map[string]string{"a.xml": `<testsuite><testcase name="a"/></testsuite>`, "go.json": content} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := formats.Load(t.Context(), folder); err == nil || !strings.Contains(err.Error(), "go.json") {
			t.Errorf("%q: got error %v", content, err)
		}
	}
}

func TestOneFormatPassesOverDamageInAnotherSyntax(t *testing.T) {
	inFolder(t, map[string]string{
		"x/a.json": `{"tests":[{"name":"a","file":"f","passed":true}]}`, "x/b.xml": suite("b"), "x/c.xml": "", "x/d.xml": "<?xml",
		"y/a.json": "{", "y/b.xml": suite("b"),
	})
	for _, c := range []struct{ format, folder, want string }{{"hitspec", "x", "a"}, {"junit", "y", "b"}} {
		if _, got := load(t, formats.Loader{Only: c.format}, c.folder); got != c.want {
			t.Errorf("%s: got %q, want %q", c.format, got, c.want)
		}
	}
	if _, err := (formats.Loader{Only: "junit"}).Load(t.Context(), "x"); err == nil {
		t.Error("an empty XML file was passed over")
	}
}

func TestSuiteIsTheSameEverywhere(t *testing.T) {
	for report, want := range map[string]string{
		`{"tests":[{"name":"a","file":"api\\a.http","passed":true}]}`:                   "api/a.http",
		`<testsuite><testcase classname="Cart[Config@6d06d69c]" name="a"/></testsuite>`: "Cart[Config@…]",
	} {
		if run, _ := load(t, formats.Loader{Stdin: strings.NewReader(report)}, "-"); run.Results[0].Suite != want {
			t.Errorf("got %q, want %q", run.Results[0].Suite, want)
		}
	}
}
