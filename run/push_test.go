package run_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/run"
	"github.com/testdelta/testdelta/runner"
)

func TestAPushAnswersForAllItsCommits(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil && os.Getenv("TESTDELTA_REQUIRE_ALL") == "" {
		t.Skip(err)
	}
	repo := gittest.New(t)
	repo.Write("results", "TAP version 13\n1..1\nok 1 - a\n")
	green := repo.Commit("one")
	repo.Write("results", "TAP version 13\n1..1\nnot ok 1 - a\n")
	red := repo.Commit("breaks a")
	tip := repo.Commit("two")
	t.Chdir(repo.Dir)
	for name, value := range map[string]string{"GITHUB_ACTIONS": "", "GITLAB_CI": "true", "CI_MERGE_REQUEST_IID": "", "CI_COMMIT_SHA": tip, "CI_COMMIT_REF_NAME": "main"} {
		t.Setenv(name, value)
	}
	for before, want := range map[string]gate.Verdict{green: gate.Introduced, red: gate.Inherited} {
		t.Setenv("CI_COMMIT_BEFORE_SHA", before)
		command := runner.Command{Argv: []string{"sh", "-c", "cp results out.tap; ! grep -q 'not ok' results"}}
		job := run.Job{Tests: run.Tests{Command: command, Reports: []string{"out.tap"}}}
		job.Store = new(history.Memory)
		o, err := job.Settle(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got := o.Tests[0]; got.Verdict != want {
			t.Errorf("got %s (%s), want %s", got.Verdict, got.Reason, want)
		}
	}
}
