//go:build unix

package runner_test

import (
	"path/filepath"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/runner"
)

func TestAFileIsShownFromTheTopAndRerunFromTheCommandsFolder(t *testing.T) {
	spec := gittest.New(t).Write("till/spec/a_spec.rb", "")
	command := runner.Command{
		Dir:   filepath.Dir(filepath.Dir(spec)),
		Shell: `echo '<testsuite><testcase name="a"><failure>a_spec.rb:9: got 3</failure></testcase></testsuite>' > r.xml`,
	}
	script := runner.Script{Reports: []string{"r.xml"}, Rerun: `grep -q '"file":"spec/a_spec.rb"' "$TESTDELTA_TESTS"`}
	first, err := runner.Run(t.Context(), script, command, runner.Request{})
	if err != nil || first.Results[0].File != "till/spec/a_spec.rb" {
		t.Fatalf("got %+v, %v", first, err)
	}
	req := runner.Request{First: first, Extent: testdelta.Alone, Tests: []runner.Test{runner.TestOf(&first.Results[0])}}
	if again, err := runner.Run(t.Context(), script, command, req); err != nil || again.ExitCode != 0 {
		t.Errorf("the rerun did not find its file: %+v, %v", again, err)
	}
}

func TestAGroupIsAFileOrElseASuite(t *testing.T) {
	for scope, want := range map[string]testdelta.ID{
		"a/b.js": {Scope: "a/b.js"}, "id:7/a/b.js": {Scope: "a/b.js"}, "suite:phone-1.2": {Suite: "Cart"}, "": {Suite: "Cart"},
	} {
		if got := runner.GroupOf(testdelta.ID{Suite: "Cart", Name: "pays", Scope: scope}); got != want {
			t.Errorf("%q: got %+v", scope, got)
		}
	}
}
