package jvm_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/runnertest"
)

const class = `package shop;
import java.nio.file.*;
import org.junit.jupiter.api.*;
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ShopTest {
	void check(String n) throws Exception {
		Path calls = Path.of(System.getenv("RUNNERTEST_CALLS"), n), faults = Path.of(System.getProperty("faults"), n);
		long before = Files.exists(calls) ? Files.size(calls) : 0;
		Files.write(calls, new byte[1], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
		String fault = Files.exists(faults) ? Files.readString(faults) : ".";
		switch (fault.charAt((int) before % fault.length())) {
			case 'F': throw new IllegalStateException("fault " + n);
			case 'C': System.exit(0);
		}
	}
`

// Some names are in both modules.
var names = []string{"pays", "paysTwice", "$größe_1", "pays", "pays$2", "paysTwice"}

// write returns what writes a project with a module for each group. It gets the build's files from the groups.
// With namesakes, the modules' classes have one name.
func write(namesakes bool, build func(groups []string) map[string]string) func(*testing.T, string, []runnertest.Test) {
	return func(t *testing.T, dir string, tests []runnertest.Test) {
		var groups []string
		files := map[string]string{}
		for _, test := range tests {
			name := "ShopTest"
			if test.Group != "cart" && !namesakes {
				name = "OtherTest"
			}
			file := test.Group + "/src/test/java/shop/" + name + ".java"
			if files[file] == "" {
				files[file], groups = strings.Replace(class, "ShopTest", name, 1)+"}", append(groups, test.Group)
			}
			files[file] = strings.TrimSuffix(files[file], "}") +
				fmt.Sprintf("\t@Test @Order(%d) void %s() throws Exception { check(\"%[1]d\"); }\n}", test.Number, test.Name)
		}
		maps.Copy(files, build(groups))
		runnertest.WriteFiles(t, dir, files)
	}
}

// wantVerdicts compares the verdicts on all red results, by their scopes and names.
func wantVerdicts(t *testing.T, o *gate.Outcome, want map[string]gate.Verdict) {
	t.Helper()
	got := map[string]gate.Verdict{}
	for _, test := range o.Tests {
		if !test.Status.Red() {
			continue
		}
		name := strings.TrimSpace(test.Scope + " " + test.Name)
		if test.Suite == "check" {
			name = "the command"
		}
		got[name] = test.Verdict
		t.Logf("%s: %s: %s\n%s", name, test.Verdict, test.Reason, test.Message)
	}
	if d := cmp.Diff(want, got); d != "" {
		t.Errorf("verdicts (-want +got):\n%s", d)
	}
}

// checkReportsStay checks that a rerun in which a failed test passes leaves the user's report of it alone.
func checkReportsStay(t *testing.T, p runnertest.Project, report string) {
	c := p.Command.Setenv("RUNNERTEST_CALLS", t.TempDir())
	c.Dir = filepath.Join(t.TempDir(), "[shop] 1")
	p.Write(t, c.Dir, []runnertest.Test{{Group: "cart", Name: "a"}, {Group: "cart", Name: "b", Number: 1}})
	runnertest.WriteFiles(t, c.Dir, map[string]string{"faults/0": "F."})
	first, err := runner.Run(t.Context(), p.Runner, c, runner.Request{})
	if err != nil || len(first.Results) != 2 {
		t.Fatalf("%v: %+v", err, first)
	}
	before, _ := os.ReadFile(filepath.Join(c.Dir, report))
	again, err := runner.Run(t.Context(), p.Runner, c, runner.Request{First: first, Extent: testdelta.Alone, Tests: []runner.Test{runner.TestOf(&first.Results[0])}})
	if err != nil || len(again.Results) != 1 || again.Counts().Red() > 0 {
		t.Fatalf("%v: %+v", err, again)
	}
	if after, _ := os.ReadFile(filepath.Join(c.Dir, report)); len(before) == 0 || string(after) != string(before) {
		t.Errorf("the report was\n%s\nand is\n%s", before, after)
	}
}
