package jvm_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/jvm"
	"github.com/testdelta/testdelta/runner/runnertest"
)

// These tests need neither Maven nor Gradle.

func TestDetect(t *testing.T) {
	for line, want := range map[string]string{
		"mvn test": "maven", "./mvnw -B -pl core clean install": "maven", "sh mvnw surefire:test": "maven", "mvn": "maven",
		"mvn -P test compile": "script", "mvn checkstyle:check": "script", "mvn test && true": "script", "make mvn": "script",
		"./gradlew build": "gradle", "bash gradlew": "gradle", "gradle.bat check": "gradle", "sh": "script", "": "script",
	} {
		if got := runner.Detect(runner.Command{Shell: line}, jvm.Maven{}, jvm.Gradle{}).Name(); got != want {
			t.Errorf("%q: got %s, want %s", line, got, want)
		}
	}
}

func test(scope, class, name string) runner.Test {
	return runner.Test{ID: testdelta.ID{Scope: scope, Suite: class, Name: name}}
}

var theCommand = runner.Test{ID: runner.CommandID("build"), Ownerless: true}

func prepare(t *testing.T, dir, line string, req runner.Request) runner.Plan {
	t.Helper()
	c := runner.Command{Dir: dir, Argv: strings.Fields(line)}
	req.Scratch = t.TempDir()
	plan, err := runner.Detect(c, jvm.Maven{}, jvm.Gradle{}).Prepare(c, req)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestRerunCommands(t *testing.T) {
	dir := t.TempDir()
	runnertest.WriteFiles(t, dir, map[string]string{"pom.xml": "<defaultGoal>clean deploy</defaultGoal>"})
	pays := test(":surefire", "p.A$In", "pays{String}[2]")
	var methods, classes []runner.Test
	for i := range 1000 {
		methods, classes = append(methods, test(":surefire", "p.A", fmt.Sprint("m", i))), append(classes, test(":surefire", fmt.Sprint("p.A", i), "m"))
	}
	for _, c := range []struct {
		line       string
		tests      []runner.Test
		extent     testdelta.Extent
		has, lacks string
	}{
		{"mvn clean deploy sonar:sonar x:y", []runner.Test{pays}, testdelta.Alone, "test -Dtest=p.A$In#pays* -Djacoco.skip=true", "clean deploy sonar:sonar x:y"},
		{"mvn install", []runner.Test{test(":failsafe", "p.AIT", "m")}, testdelta.Alone, "verify -Dit.test=p.AIT#m -Dtest=NoSuchTestClass", "install"},
		{"mvn test", []runner.Test{pays, test(":surefire", "p.B", "a, b")}, testdelta.WithGroup, "-Dtest=p.A,p.A$*,p.B,p.B$*", ""},
		{"mvn test", methods, testdelta.WithGroup, "-Dtest=p.A,p.A$*", ""},
		{"mvn test", classes, testdelta.WithAll, "test", "-DfailIfNoTests=false"},
		{"mvn test", []runner.Test{test(":surefire", "A & %PATH%", "m")}, testdelta.WithAll, "test", "-DfailIfNoTests=false"},
		{"mvn -q -ff -l log -pl a", []runner.Test{theCommand}, testdelta.WithAll, "verify --also-make --fail-at-end", "deploy -q -ff log -Djacoco.skip=true"},
		{"mvn test spotless:check", []runner.Test{theCommand}, testdelta.WithAll, "test spotless:check", ""},
		{"gradle -q --console rich --scan build", []runner.Test{test(":test", "p.A", "m()")}, testdelta.Alone, "build --continue", "-q rich --scan"},
		{"gradle test", []runner.Test{test(":test", "p.A", "shown name")}, testdelta.WithGroup, "test --init-script", ""},
	} {
		plan := prepare(t, dir, c.line, runner.Request{First: new(runner.Outcome), Extent: testdelta.Alone, Tests: c.tests})
		has := func(word string) bool { return slices.Contains(plan.Command.Argv, word) }
		if plan.Extent != c.extent || slices.ContainsFunc(strings.Fields(c.lacks), has) || len(slices.DeleteFunc(strings.Fields(c.has), has)) > 0 {
			t.Errorf("%s: got %s for %s", c.line, plan.Command, plan.Extent)
		}
	}
}

func TestRepeat(t *testing.T) {
	for _, c := range []struct {
		line string
		test runner.Test
		want string
	}{
		{"mvn -Pci deploy", test(":surefire", "p.A", "m"), "mvn -Pci -Dtest=p.A#m -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false package"},
		{"./gradlew -Pci build publish", test(":a:test", "p.A", "m()"), "./gradlew -Pci :a:test --tests p.A.m"},
		{"./gradlew -p app build", test("", "gradle", ":lint"), "./gradlew -p app :lint"},
	} {
		command := runner.Command{Shell: c.line}
		if got := strings.Join(runner.Detect(command, jvm.Maven{}, jvm.Gradle{}).Repeat(command, c.test).Argv, " "); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

const (
	redReport   = `<testsuite><testcase classname="p.A" name="m"><failure message="no"/></testcase></testsuite>`
	testsFailed = "[ERROR] Failed to execute goal g:maven-surefire-plugin:3:test (default-test) on project a: There are test failures.\n" +
		"[ERROR] See DIR/target/surefire-reports for the individual test results.\n[ERROR] -> [Help 1]\n"
	taskFailed = "* What went wrong:\nExecution failed for task ':test'.\n> There were failing tests. See the report at: 1\n* Try:\n"
)

// Each case has a failed test, and is a rerun of everything.
func TestWhatAFailedTestDoesNotExplain(t *testing.T) {
	lint := test("", "gradle", ":lint")
	for name, c := range map[string]struct {
		line, pom, output string
		asked             runner.Test
		want              testdelta.Status // of the result after the test's
		leftOut           bool
	}{
		"only tests":      {line: "mvn test", output: testsFailed},
		"no cause":        {line: "mvn test", want: testdelta.Broken, leftOut: true},
		"a later phase":   {line: "mvn verify", output: testsFailed, leftOut: true},
		"a later module":  {line: "mvn test", output: "[INFO] b ... SKIPPED\n" + testsFailed, leftOut: true},
		"an unknown goal": {line: "mvn test x:y", output: testsFailed, leftOut: true},
		"skipped tests":   {line: "mvn test", pom: "<skipAfterFailureCount>1<", output: testsFailed, leftOut: true},
		"a crash":         {line: "mvn test", output: testsFailed + "The forked VM terminated\n", want: testdelta.Broken, leftOut: true},
		"a time-out":      {line: "mvn test", output: "[ERROR] There was a timeout in the fork\n" + testsFailed, want: testdelta.Broken, leftOut: true},
		"another folder":  {line: "mvn test", output: testsFailed + "See DIR for the individual test results.\n", want: testdelta.Broken, leftOut: true},
		"another goal": {
			line: "mvn test", output: testsFailed + "[ERROR] Failed to execute goal g:p:1:check (x) on project b: no\n", want: testdelta.Broken, leftOut: true,
		},
		"a dropped goal": {line: "mvn test sonar:sonar", output: testsFailed, asked: theCommand, want: testdelta.Skipped},

		"only a test task":   {line: "gradle", output: "testdelta: checks :lint\n> Task :lint UP-TO-DATE\n" + taskFailed},
		"Gradle is silent":   {line: "gradle", want: testdelta.Broken, leftOut: true},
		"an exit":            {line: "gradle", output: "testdelta: exited :test\n" + taskFailed, want: testdelta.Broken, leftOut: true},
		"a dead executor":    {line: "gradle", output: strings.Replace(taskFailed, "There were failing", "Gradle Test Executor", 1), want: testdelta.Broken, leftOut: true},
		"an unread task":     {line: "gradle", output: taskFailed + "There were failing tests. See the report at: 2\n", want: testdelta.Broken, leftOut: true},
		"a check never ran":  {line: "gradle", output: "testdelta: checks :lint\n" + taskFailed, leftOut: true},
		"a test task failed": {line: "gradle", output: "testdelta: tests :test\n> Task :test FAILED\n" + taskFailed, leftOut: true},
		"an unknown task":    {line: "gradle", output: "testdelta: unknown :notify\n" + taskFailed, leftOut: true},
		"a task that passes": {line: "gradle", output: "> Task :lint\n" + taskFailed, asked: lint, want: testdelta.Passed},
		"a dropped task":     {line: "gradle", output: "> Task :lint SKIPPED\n" + taskFailed, asked: lint, want: testdelta.Skipped},
	} {
		dir := t.TempDir()
		maven, gradle := filepath.Join("target", "surefire-reports", "TEST-A.xml"), filepath.Join("build", "test-results", "test", "TEST-A.xml")
		runnertest.WriteFiles(t, dir, map[string]string{
			"pom.xml": c.pom, "build.gradle": "", maven: redReport, gradle: redReport, "output": strings.ReplaceAll(c.output, "DIR", dir),
		})
		req := runner.Request{First: new(runner.Outcome)}
		if c.asked.Name != "" {
			req.Tests = []runner.Test{c.asked}
		}
		plan := prepare(t, dir, c.line, req)
		run, err := plan.Read(t.Context(), runner.Ended{
			Exit: runner.Exit{Code: 1, Output: filepath.Join(dir, "output")}, Traits: &plan.Traits, Memo: map[string]string{},
			Reports: []string{filepath.Join(dir, maven), filepath.Join(dir, gradle)},
		})
		if err != nil {
			t.Fatal(err)
		}
		if got := append(run.Results, testdelta.Result{})[1].Status; got != c.want || (plan.LeftOut != "") != c.leftOut {
			t.Errorf("%s: got %s, and it left out %q", name, got, plan.LeftOut)
		}
	}
}
