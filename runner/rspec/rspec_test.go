package rspec_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/rspec"
	"github.com/testdelta/testdelta/runner/runnertest"
)

func TestDetect(t *testing.T) {
	for line, want := range map[string]bool{
		"rspec": true, "bin/rspec spec": true, "bundle exec rspec -fd": true,
		"": false, "bundle exec": false, "bundle exec rake spec": false, "rspec --drb": false, "rspec && rubocop": false, "parallel_rspec": false,
	} {
		if got := (rspec.Runner{}).Detect(runner.Command{Shell: line}); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
}

func TestRepeat(t *testing.T) {
	test := runner.Test{ID: testdelta.ID{Suite: "spec.a_spec", Name: "A pays", Scope: "spec/a_spec.rb"}}
	got := rspec.Runner{}.Repeat(runner.Command{Shell: "bundle exec rspec spec"}, test).Argv
	if d := cmp.Diff([]string{"bundle", "exec", "rspec", "spec/a_spec.rb", "--example", "A pays"}, got); d != "" {
		t.Error(d)
	}
}

const helper = `def check(n)
  calls = File.join(ENV["RUNNERTEST_CALLS"], n)
  before = File.size?(calls).to_i
  File.write(calls, "x", mode: "a")
  fault = File.exist?("faults/#{n}") ? File.read("faults/#{n}") : "."
  exit 0 if fault[before % fault.size] == "C"
  raise "fault #{n}" if fault[before % fault.size] == "F"
end
`

func project(t *testing.T) runnertest.Project {
	runnertest.NeedExtra(t, "rspec")
	return runnertest.Project{
		Runner:   rspec.Runner{},
		Command:  runner.Command{Shell: "rspec spec/cart_spec.rb spec/till_spec.rb"},
		FailFast: runner.Command{Shell: "rspec --fail-fast"},
		Names:    []string{"pays", "pays twice", `a+b [1:2] "c\d"`, "$(touch x) #{1}", "é\tü", "--help"},
		Write: func(t *testing.T, dir string, tests []runnertest.Test) {
			files := map[string]string{".rspec": "--require helper", "spec/helper.rb": helper}
			for _, test := range tests {
				files["spec/"+test.Group+"_spec.rb"] += fmt.Sprintf("RSpec.describe('Shop') { it('%s') { check('%d') } }\n", test.Name, test.Number)
			}
			runnertest.WriteFiles(t, dir, files)
		},
	}
}

func TestConformance(t *testing.T) { runnertest.Run(t, project(t)) }

func TestVerdicts(t *testing.T) { runnertest.Verdicts(t, project(t)) }

func TestHiddenFailures(t *testing.T) { runnertest.HiddenFailures(t, project(t)) }

func TestCrash(t *testing.T) { runnertest.Crash(t, project(t)) }

func TestAFileThatDoesNotLoadHidesNoRegression(t *testing.T) {
	p := project(t)
	o := runnertest.Judge(t, p, p.FailFast, map[string]string{"spec/a_spec.rb": "Nothing.new"}, map[string]string{"faults/5": "F"})
	got := map[string]gate.Verdict{}
	for _, test := range o.Tests {
		if test.Status.Red() {
			got[test.Suite] = test.Verdict
		}
	}
	if d := cmp.Diff(map[string]gate.Verdict{"spec.a_spec": gate.Inherited, "spec.till_spec": gate.Introduced}, got); d != "" {
		t.Error(d)
	}
}

func run(t *testing.T, c runner.Command, req runner.Request) *runner.Outcome {
	t.Helper()
	o, err := runner.Run(t.Context(), rspec.Runner{}, c, req)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestResultsAreThoseOfTheUsersReportAndRerunsKeepItAndTheSeed(t *testing.T) {
	runnertest.NeedExtra(t, "rspec")
	const spec = `RSpec.describe("A") do
  9.times { |n| it("fails #{n}") { expect(RSpec.configuration.seed).to eq(-1) } }
  it { expect(1).to eq(1) }
  xit("waits") {}
end`
	c := runner.Command{Dir: t.TempDir(), Shell: "rspec --order rand --format RspecJunitFormatter --out own.xml --format json --out own.json"}
	runnertest.WriteFiles(t, c.Dir, map[string]string{"spec/a_spec.rb": spec, "spec/b_spec.rb": spec})
	first := run(t, c, runner.Request{})
	again := run(t, c, runner.Request{First: first, Extent: testdelta.WithGroup, Tests: []runner.Test{runner.TestOf(&first.Results[0])}})
	if d := cmp.Diff(first.Results[:11], again.Results, cmpopts.IgnoreFields(testdelta.Result{}, "Duration")); d != "" {
		t.Errorf("results (-first +again):\n%s", d)
	}
	same := cmp.Comparer(func(a, b testdelta.Result) bool {
		return a.Matches(b.ID) && a.Status == b.Status && (!a.Status.Red() || a.Message == b.Message && a.Line == b.Line)
	})
	for _, report := range []string{"own.xml", "own.json"} {
		own, err := formats.Load(t.Context(), filepath.Join(c.Dir, report))
		if err != nil {
			t.Fatal(err)
		}
		if d := cmp.Diff(own.Results, first.Results, same); d != "" {
			t.Errorf("results (-%s +ours):\n%s", report, d)
		}
	}
}

func TestAnEarlyEndIsNeverGreen(t *testing.T) {
	runnertest.NeedExtra(t, "rspec")
	for _, spec := range []string{"exit 0", "exit! 0", "RSpec.describe('A') { before(:context) { exit 0 }; it('a') {} }"} {
		c := runner.Command{Dir: t.TempDir(), Shell: "rspec"}
		runnertest.WriteFiles(t, c.Dir, map[string]string{"spec/a_spec.rb": spec})
		if o := run(t, c, runner.Request{}); o.Counts().Red() == 0 || o.Complete {
			t.Errorf("%s: %+v %+v", spec, o.Traits, o.Results)
		}
	}
}

func TestTooLittleCoverageComesBackOnlyWhenItIsAskedFor(t *testing.T) {
	runnertest.NeedExtra(t, "rspec")
	c := runner.Command{Dir: t.TempDir(), Shell: "rspec"}
	runnertest.WriteFiles(t, c.Dir, map[string]string{
		"spec/a_spec.rb": "require 'simplecov'\nSimpleCov.start { minimum_coverage 100 }\nrequire 'a'\nRSpec.describe('A') { it('a') {} }",
		"lib/a.rb":       "def unused\n  1\nend\n",
	})
	first := run(t, c, runner.Request{})
	index := filepath.Join(c.Dir, "coverage", "index.html")
	if err := os.WriteFile(index, []byte("first"), 0o666); err != nil || len(first.Results) != 2 {
		t.Fatalf("%v: %+v", err, first.Results)
	}
	for i := range first.Results {
		again := run(t, c, runner.Request{First: first, Extent: testdelta.Alone, Tests: []runner.Test{runner.TestOf(&first.Results[i])}})
		if data, _ := os.ReadFile(index); again.Counts().Red() != i || !strings.HasPrefix(string(data), "first") {
			t.Errorf("a rerun of %s has %+v, and left a report of %d bytes", first.Results[i].ID, again.Results, len(data))
		}
	}
}
