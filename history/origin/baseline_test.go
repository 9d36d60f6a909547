package origin_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/internal/testgen"
)

// project is a repository and its history.
type project struct {
	*testing.T
	gittest.Repo
	history *history.History
}

func newProject(t *testing.T) project {
	return project{t, gittest.New(t), history.New(&history.Memory{})}
}

func (p project) run(at gittest.Repo, variables string) *testdelta.Run {
	p.Helper()
	run := testgen.Run("a passed")
	if err := (origin.Detector{Dir: at.Dir, Getenv: getenv(p.T, variables)}).Fill(p.Context(), run); err != nil {
		p.Fatal(err)
	}
	return run
}

func (p project) record(id string, at gittest.Repo, variables string) {
	p.Helper()
	run := p.run(at, variables)
	run.ID = id
	if _, err := p.history.Record(p.Context(), run); err != nil {
		p.Fatal(err)
	}
}

// step makes a commit and records a run of it, both under one name.
func (p project) step(name string) string {
	commit := p.Commit(name)
	p.record(name, p.Repo, "")
	return commit
}

// expect checks the candidates, nearest first, and the reason for the first.
func (p project) expect(at gittest.Repo, variables, runs, why string) {
	p.Helper()
	past, err := p.history.Before(p.Context(), p.run(at, variables))
	if err != nil {
		p.Fatal(err)
	}
	var got []string
	for _, run := range past.Runs() {
		got = append(got, run.ID)
	}
	if strings.Join(got, " ") != runs || !strings.Contains(past.Origin().Why, why) {
		p.Errorf("got %q (%s), want %q (%s)", got, past.Origin().Why, runs, why)
	}
}

func TestOnlyAncestorsOnTheBaseBranchCount(t *testing.T) {
	p := newProject(t)
	p.step("one")
	p.expect(p.Repo, "", "", "no baseline")
	fork := p.step("two")
	p.expect(p.Repo, "", "one", "the parent commit")
	p.step("later")
	p.Git("checkout", "-qb", "topic", fork)
	p.step("work")
	p.Commit("more")
	p.expect(p.Repo, "", "two one", "where this change left main")

	p.Git("checkout", "-q", "main")
	p.Commit("unrecorded")
	p.Commit("tip")
	p.expect(p.Repo, "", "later two one", "2 commits back")
	p.Git("checkout", "-q", "--detach", fork)
	p.expect(p.Repo, "", "one", "the parent commit")
}

func TestARunCountsUnderAnyBranchName(t *testing.T) {
	p := newProject(t)
	p.step("one")
	p.Git("checkout", "-qb", "topic")
	p.step("work")
	p.Git("checkout", "-q", "main")
	p.Git("merge", "-q", "--ff-only", "topic")
	p.Commit("next")
	p.expect(p.Repo, "", "work one", "parent")
}

func TestEditsAreAChildOfHead(t *testing.T) {
	p := newProject(t)
	p.step("one")
	report, own := p.Write("out/xml/a.xml", "x"), p.Write("verdict.json", "x")
	p.Write("out/log.txt", "x")
	p.Write("new/x.go", "x")
	beside, _ := filepath.EvalSymlinks(p.Write("new/junit.xml", "x"))
	run := testgen.Run("a passed")
	resolved, _ := filepath.EvalSymlinks(report)
	run.Sources = []string{resolved, beside}
	if err := (origin.Detector{Dir: p.Dir, Ignore: []string{own}, Getenv: getenv(t, "")}).Fill(t.Context(), run); err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff([]string{"new/"}, run.Edits); d != "" || !run.Dirty {
		t.Errorf("dirty %t, edits: %s", run.Dirty, d)
	}
	p.record("edited", p.Repo, "")
	p.expect(p.Repo, "", "one", "this work tree changes")
	p.expect(p.Repo, "CI=true", "", "no baseline")
	p.Commit("two")
	p.expect(p.Repo, "", "one", "parent")
}

func TestAPullRequestInAShallowClone(t *testing.T) {
	p := newProject(t)
	stale := p.step("one")
	p.Git("checkout", "-qb", "topic")
	p.Commit("work")
	p.Git("checkout", "-q", "main")
	p.step("merged-into")
	p.Git("checkout", "-qb", "test-merge")
	p.Git("merge", "-q", "--no-ff", "-m", "merge", "topic")
	merge := p.Git("rev-parse", "HEAD")
	p.Git("checkout", "-q", "main")
	p.step("later")

	clone := p.Shallow("test-merge")
	variables := "GITHUB_ACTIONS=true;GITHUB_EVENT_NAME=pull_request;GITHUB_REF=refs/pull/7/merge;GITHUB_BASE_REF=main;GITHUB_SHA=" +
		merge + `;EVENT={"pull_request":{"number":7,"base":{"sha":"` + stale + `"}}}`
	p.record("first-try", clone, variables)
	p.expect(clone, variables, "merged-into one", "where this change left main")
}

func TestAShallowBranchFollowsStoredParents(t *testing.T) {
	p := newProject(t)
	fork := p.step("one")
	p.step("later")
	p.Git("checkout", "-qb", "topic", fork)
	p.step("work")
	p.Commit("more")
	const variables = "GITLAB_CI=true;CI_COMMIT_REF_NAME=topic;CI_DEFAULT_BRANCH=main"
	p.expect(p.Shallow("topic"), variables, "one", "left main")

	p.Git("merge", "-q", "--no-ff", "-m", "merge", "main")
	p.expect(p.Shallow("topic"), variables, "later one", "left main")
	p.record("merged", p.Shallow("topic"), variables)
	p.Commit("still more")
	p.expect(p.Shallow("topic"), variables, "later one", "left main")
}

func TestAPushOfSeveralCommitsInAShallowClone(t *testing.T) {
	p := newProject(t)
	p.step("one")
	previous := p.step("two")
	p.Commit("unrecorded")
	variables := "GITHUB_ACTIONS=true;GITHUB_EVENT_NAME=push;GITHUB_REF_NAME=main;GITHUB_SHA=" + p.Commit("tip")
	p.expect(p.Shallow("main"), variables+`;EVENT={"before":"`+previous+`"}`, "two one", "nearest with a run")
	p.expect(p.Shallow("main"), variables, "two one", "git cannot tell")

	t.Setenv("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z")
	p.Commit("older than any run")
	p.expect(p.Shallow("main"), "GITHUB_ACTIONS=true;GITHUB_REF_NAME=main", "", "record one of commit")
}

func TestWithoutGitInstalled(t *testing.T) {
	p := newProject(t)
	p.step("one")
	p.Git("checkout", "-qb", "topic")
	p.step("work")
	p.Commit("more")
	p.Git("pack-refs", "--all")
	t.Setenv("PATH", "")
	p.expect(p.Repo, "", "one", "git cannot tell")
}

func TestTheBaseBranchIsFoundOrAskedFor(t *testing.T) {
	p := newProject(t)
	p.Git("checkout", "-qb", "develop")
	p.step("one")
	p.Commit("two")
	p.expect(p.Repo, "", "one", "parent")

	p.Git("checkout", "-qb", "topic")
	if _, err := p.history.Before(t.Context(), p.run(p.Repo, "")); err == nil || !strings.Contains(err.Error(), "--base-branch") {
		t.Errorf("with two branches: %v", err)
	}
	p.Git("update-ref", "refs/remotes/origin/develop", "HEAD")
	p.Git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/develop")
	p.Commit("work")
	p.expect(p.Repo, "", "one", "1 commit before the one where this change left develop")
}
