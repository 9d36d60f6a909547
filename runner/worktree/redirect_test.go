//go:build unix

package worktree_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
)

func TestPathsLeadToTheTree(t *testing.T) {
	r := project(t, ".gitignore", "bin\ndist\n*.xml\n.tools\n", "a", "", "cmd/shop/main.go", "")
	spaced := filepath.Join(filepath.Dir(r.Dir), "my shop")
	must(t, os.Rename(r.Dir, spaced))
	must(t, os.Symlink(spaced, r.Dir))
	alias := r.Dir
	r.Dir = spaced
	put(r, "bin/lint", "", "bin/shop", "", "dist/app.js", "", "r.xml", "", ".tools/lib/a.jar", "", "new", "")
	b := checkOut(t, r, "HEAD")
	spell := strings.NewReplacer("USER", r.Dir, "TREE", b.Top, "ALIAS", alias).Replace
	for text, want := range map[string]string{
		"USER":                      "TREE",
		"--config=USER/a":           "--config=TREE/a",
		"-IUSER/a:USER/new:/usr":    "-ITREE/a:TREE/new:/usr",
		"file://USER/cmd/":          "file://TREE/cmd/",
		`cd "USER/cmd" && ls`:       `cd "TREE/cmd" && ls`,
		"ALIAS/a":                   "TREE/a",
		"USER/dist/app.js":          "TREE/dist/app.js",
		"USER/r.xml":                "TREE/r.xml",
		"USER/bin/shop":             "TREE/bin/shop",
		"USER/bin/lint":             "USER/bin/lint",
		"USER/.tools/lib/a.jar":     "USER/.tools/lib/a.jar",
		"USER-other/a /elseUSER/a":  "USER-other/a /elseUSER/a",
		"https://example.com/a a/b": "https://example.com/a a/b",
	} {
		text, want = spell(text), spell(want)
		c, err := b.Adapt(t.Context(), runner.Command{Dir: r.Dir, Argv: []string{"echo", text}, Shell: text, Env: []string{"X=" + text}})
		if must(t, err); c.Argv[1] != want || c.Shell != want || c.Getenv("X") != want || c.Redirect(text) != want {
			t.Errorf("%q became %q, %q and %q, want %q", text, c.Argv[1], c.Shell, c.Getenv("X"), want)
		}
	}
}

func TestProgramsAreTheCommitsUnlessTheyAreTools(t *testing.T) {
	r := project(t, ".gitignore", "bin\n", "scripts/check", "#!/bin/sh\necho old", "cmd/shop/main.go", "")
	change(r, "scripts/check", "#!/bin/sh\necho new", "scripts/added", "#!/bin/sh\n", "bin/lint", "#!/bin/sh\necho lint", "bin/shop", "#!/bin/sh\necho new")
	global := project(t)
	link(t, global, "linked", r.Dir+"/scripts/check")
	t.Setenv("PATH", global.Dir+":"+r.Dir+"/scripts:"+os.Getenv("PATH"))
	b := checkOut(t, r, "HEAD^")
	for program, want := range map[string]string{"check": "old", "linked": "old", "bin/lint": "lint", "added": "", "bin/shop": ""} {
		if got, err := b.run(runner.Command{Argv: []string{program}}); got != want || (err != nil) != (want == "") {
			t.Errorf("%s printed %q, want %q (error: %v)", program, got, want, err)
		}
	}
	b.prints("check && ./bin/lint", "old\nlint")
	b.doubts(failure("wrong"), "")

	onPath := "PATH=" + r.Dir + "/bin:" + os.Getenv("PATH")
	b.prints("lint", "lint", onPath)
	b.doubts(failure("wrong"), "bin/shop")
	b.prints("mkdir bin; cp scripts/check bin/shop; shop", "old", onPath)
	b.doubts(failure("wrong"), "")
}

func TestAScriptsReportsAndRerunLeadToTheTree(t *testing.T) {
	r := project(t, ".gitignore", "out\n", "result.xml", `<testsuite><testcase name="a"/></testsuite>`)
	change(r, "result.xml", `<testsuite><testcase name="a"><failure/></testcase></testsuite>`, "out/r.xml", "")
	b := checkOut(t, r, "HEAD^")
	c, err := b.Adapt(t.Context(), runner.Command{Dir: r.Dir, Shell: "false"})
	must(t, err)
	script := runner.Script{Reports: []string{r.Dir + "/out/r.xml"}, Rerun: "cp " + r.Dir + "/result.xml " + r.Dir + "/out/r.xml"}
	o, err := runner.Run(t.Context(), script, c, runner.Request{Extent: testdelta.Alone})
	if must(t, err); len(o.Results) != 1 || o.Results[0].Status != testdelta.Passed {
		t.Errorf("the results are %+v", o.Results)
	}
}
