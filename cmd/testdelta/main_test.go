package main

import (
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"testdelta": main})
}

// TestScripts runs the scripts in testdata/script.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "junit": junit, "nowhere": nowhere},
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			return nil
		},
	})
}

// exits, as in "exits 1 gate a.xml", runs testdelta and checks its exit status.
func exits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) == 0 {
		ts.Fatalf("usage: exits STATUS [ARGUMENT...]")
	}
	got := 0
	err := ts.Exec("testdelta", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
	if strings.Contains(ts.ReadFile("stderr"), "\ngoroutine ") { // a crash exits with 2 as well
		ts.Fatalf("testdelta crashed")
	}
}

// junit, as in "junit a.xml cart=passed tax=failed", writes a report of the suite "shop".
func junit(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) == 0 {
		ts.Fatalf("usage: junit FILE [NAME=STATUS...]")
	}
	bodies := map[string]string{
		"passed": "", "skipped": "<skipped/>", "failed": `<failure message="boom"/>`, "broken": `<error message="boom"/>`,
	}
	xml := fmt.Appendf(nil, "<!-- %s -->\n<testsuite name=\"shop\">\n", args[0]) // so that no two files are one run
	for _, test := range args[1:] {
		name, status, _ := strings.Cut(test, "=")
		body, ok := bodies[status]
		if !ok {
			ts.Fatalf("unknown status in %q", test)
		}
		xml = fmt.Appendf(xml, "<testcase classname=\"shop\" name=\"%s\">%s</testcase>\n", html.EscapeString(name), body)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), append(xml, "</testsuite>\n"...), 0o666))
}

// nowhere, as in "nowhere TEXT FOLDER", checks that no file in a folder holds a text.
func nowhere(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: nowhere TEXT FOLDER")
	}
	ts.Check(filepath.WalkDir(ts.MkAbs(args[1]), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(ts.ReadFile(path), args[0]) {
			return fmt.Errorf("%s holds %q", path, args[0])
		}
		return err
	}))
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("the help of %q has no example of it", cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(rootCommand())
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestLostOutputIsNotGreen(t *testing.T) {
	const same = "../../examples/reports/main.xml"
	for _, format := range []string{"console", "json", "hitspec"} {
		var stderr strings.Builder
		got := execute(t.Context(), []string{"diff", same, same, "-o", format}, strings.NewReader(""), fullDisk{}, &stderr)
		if got != 2 || !strings.Contains(stderr.String(), "no space left") {
			t.Errorf("-o %s: exit status %d and %q, want 2 and the cause", format, got, stderr.String())
		}
	}
}
