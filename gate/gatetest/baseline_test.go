package gatetest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/testdelta/testdelta"
)

func match(path string, lines ...string) func(testing.TB) {
	return func(t testing.TB) { MatchBaseline(t, path, Run(t, lines...)) }
}

func baselineFile(t *testing.T, text string) string {
	t.Helper()
	t.Setenv(updateVar, "")
	path := filepath.Join(t.TempDir(), "expected.txt")
	write(t, path, text)
	return path
}

func TestMatchBaseline(t *testing.T) {
	const command = "TESTDELTA_UPDATE=1 go test -run '^TestMatchBaseline$'"
	path := baselineFile(t, "passed a\npassed a\nfailed b\n")
	ends(t, "ok", match(path, "failed b # any text", "passed a", "passed a"))
	ends(t, "error", match(path, "passed a", "failed a # boom", "failed b"), `+ "a": "failed: boom | passed"`, command)
	ends(t, "error", match(path, "passed a", "failed b"), `- "a": "passed | passed"`, command)
	ends(t, "error", match(path, "passed a", "passed a"), `- "b": "failed"`, command)
	ends(t, "error", match(path, "passed a", "passed a", "passed b"), `+ "b": "passed"`, command)
	ends(t, "error", match(path, "passed a", "passed a", "failed b", "passed c"), `+ "c": "passed"`, command)
	ends(t, "fatal", match(path, "skipped a"), "no test of the current run")
	ends(t, "fatal", match(path+".missing", "passed a"), "expected.txt.missing", command)
}

func TestUpdate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "expected.txt")
	t.Setenv("CI", "")
	t.Setenv(updateVar, "1")
	ends(t, "ok", match(path, "passed s b", `failed s "a a" # boom`, "skipped z"), "wrote 3 tests")
	ends(t, "fatal", match(path, "skipped z"))
	t.Setenv("CI", "true")
	ends(t, "fatal", match(path, "failed z"), "CI is set")
	t.Setenv(updateVar, "please")
	ends(t, "fatal", match(path, "failed z"), "use 1 or 0")

	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff(header+"skipped z\nfailed s \"a a\"\npassed s b\n", string(got)); d != "" {
		t.Error(d)
	}
}

func TestBaselineAsEditorsSaveIt(t *testing.T) {
	const text = "# note\r\nPASSED\té\r\n\r\nfailed s \"b c\"\r\n"
	saved := []string{text, "\ufeff" + text}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		saved = append(saved, wide)
	}
	for _, text := range saved {
		ends(t, "ok", match(baselineFile(t, text), "passed é", `failed s "b c"`))
	}
}

func TestBadBaseline(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "no test is listed",
		"<<<<<<< HEAD":                    `line 2: "<<<<<<<" is not a status`,
		"passed # a":                      "line 2: the status has no test's name",
		`passed "a`:                       "line 2: a quoted name is not closed",
		`passed "a"b`:                     "line 2: a quoted name needs a space",
		"passed a b c d":                  "line 2: too many words",
		"passed caf\xe9":                  "line 2: the text is not UTF-8",
		strings.Repeat("\n", maxBaseline): "a baseline may hold at most 64 MiB",
	} {
		ends(t, "fatal", match(baselineFile(t, "# note\n"+text), "passed a"), "expected.txt: "+want)
	}
}

func FuzzNamesRoundTrip(f *testing.F) {
	for _, s := range []string{"", "a\nfailed b", "#a", "a\tb", " a ", `"a"`, `a\`, "\xff", "\ufeff", "\u00a0", "\u2028", "é"} {
		f.Add("", s, "")
		f.Add(s, s, s)
	}
	f.Fuzz(func(t *testing.T, suite, name, key string) {
		want := &testdelta.Run{Results: []testdelta.Result{{ID: testdelta.ID{Suite: suite, Name: name, Key: key}, Status: testdelta.Failed}}}
		if d := cmp.Diff(want, Run(t, format(want))); d != "" {
			t.Error(d)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("# note\npassed a\r\nfailed s \"b\\n\" key # boom\n")
	f.Fuzz(func(t *testing.T, text string) {
		if run, err := parse(text); err == nil {
			if changed := mismatches(run, Run(t, format(run))); len(changed) > 0 {
				t.Errorf("rewriting changed %v", changed)
			}
		}
	})
}
