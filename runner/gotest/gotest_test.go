package gotest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/gotest"
	"github.com/testdelta/testdelta/runner/runnertest"
)

const check = `package %s
import ("os"; "testing")
func check(t *testing.T, n string) {
	calls, _ := os.ReadFile(os.Getenv("RUNNERTEST_CALLS") + "/" + n)
	os.WriteFile(os.Getenv("RUNNERTEST_CALLS") + "/" + n, append(calls, 'x'), 0o666)
	if fault, err := os.ReadFile("../faults/" + n); err == nil {
		switch fault[len(calls) %% len(fault)] {
		case 'F': t.Error("fault " + n)
		case 'C': os.Exit(3)
		}
	}
}
`

var project = runnertest.Project{
	Runner:   gotest.Runner{},
	Command:  runner.Command{Argv: []string{"go", "test", "-vet=off", "./..."}},
	FailFast: runner.Command{Shell: "go test -vet=off -failfast ./..."},
	Names:    []string{"pays", "pays twice", "a+b (c)", "$(touch x)", "[é]|*", "a/b"},
	Write: func(t *testing.T, dir string, tests []runnertest.Test) {
		files := map[string]string{"go.mod": "module shop\n\ngo 1.24\n"}
		for _, test := range tests {
			file := test.Group + "/shop_test.go"
			if files[file] == "" {
				files[file] = fmt.Sprintf(check, test.Group)
			}
			files[file] += fmt.Sprintf("func Test%d(t *testing.T) { t.Run(%q, func(t *testing.T) { check(t, \"%[1]d\") }) }\n", test.Number, test.Name)
		}
		runnertest.WriteFiles(t, dir, files)
	},
}

func TestConformance(t *testing.T) { runnertest.Run(t, project) }

func TestVerdicts(t *testing.T) { runnertest.Verdicts(t, project) }

func TestHiddenFailures(t *testing.T) { runnertest.HiddenFailures(t, project) }

func TestCrash(t *testing.T) { runnertest.Crash(t, project) }

func TestPackagesThatWereReplayedAreNotRunAgain(t *testing.T) {
	first := &runner.Outcome{Run: &testdelta.Run{Results: []testdelta.Result{
		{ID: testdelta.ID{Suite: "shop/cart", Name: "TestA"}, Status: testdelta.Failed},
		{ID: testdelta.ID{Suite: "shop/mail", Name: "TestB"}, Status: testdelta.Passed},
		{ID: testdelta.ID{Suite: "shop/slow", Name: "TestC"}, Status: testdelta.Passed, Cached: true},
	}}}
	expect := func(c runner.Command, want string) {
		t.Helper()
		plan, err := gotest.Runner{}.Prepare(c, runner.Request{First: first, Tests: []runner.Test{runner.TestOf(&first.Results[0])}})
		if got := strings.Join(plan.Command.Argv, " "); err != nil || !strings.HasSuffix(got, "-count=1 "+want) {
			t.Errorf("got %q and %v, want the packages %s", got, err, want)
		}
	}
	expect(project.Command, "shop/cart shop/mail")
	atBase := project.Command
	atBase.Redirect = strings.Clone
	expect(atBase, "./...")
	first.StopsEarly = true
	expect(project.Command, "./...")
}
