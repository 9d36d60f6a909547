package formats_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
)

func TestALoneNamesakeInheritsOnlyItsOwnFailure(t *testing.T) {
	const failure = `<failure message="no tax"/>`
	type listed struct{ folder, suite, body string }
	load := func(reports ...listed) *testdelta.Run {
		dir := t.TempDir()
		var paths []string
		for i, r := range reports {
			path := filepath.Join(dir, r.folder, fmt.Sprint(i, ".xml"))
			text := fmt.Sprintf(`<testsuite name=%q><testcase classname="Cart" name="pay">%s</testcase></testsuite>`, r.suite, r.body)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			paths = append(paths, path)
		}
		run, err := formats.Load(t.Context(), paths...)
		if err != nil {
			t.Fatal(err)
		}
		return run
	}
	for _, pair := range [][2]listed{
		{{suite: "web"}, {suite: "api"}},
		{{suite: "/ci/web/a.js"}, {suite: "/ci/api/a.js"}},
		{{folder: "web/target/surefire-reports"}, {folder: "api/target/surefire-reports"}},
		{{folder: "app/build/test-results/debug"}, {folder: "app/build/test-results/release"}},
	} {
		red, green := pair[0], pair[1]
		red.body = failure
		base := load(red, green)
		green.body = failure
		for now, want := range map[listed]gate.Verdict{red: gate.Inherited, green: gate.Introduced, {suite: "renamed", body: failure}: gate.Inherited} {
			run := load(now)
			b := testdelta.NewPastBuilder(run, testdelta.Names{}, testdelta.Needs{})
			b.Add(base)
			for kind, past := range map[string]testdelta.Past{"a history": b.Past(), "a baseline": testdelta.PastOf(base)} {
				o, err := gate.Gate{}.Check(run, past)
				if err != nil {
					t.Fatal(err)
				}
				if got := o.Tests[0].Verdict; got != want {
					t.Errorf("%+v against %s: got %s, want %s", now, kind, got, want)
				}
			}
		}
	}
}
