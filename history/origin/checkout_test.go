package origin_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/internal/gittest"
)

// machine makes a CI job's checkout, with git commands that semicolons separate.
func (p project) machine(commands string) gittest.Repo {
	m := gittest.New(p.T)
	m.Git("remote", "add", "origin", "file://"+filepath.ToSlash(p.Dir))
	for command := range strings.SplitSeq(commands, ";") {
		m.Git(strings.Fields(command)...)
	}
	return m
}

// withRequest makes main with the runs one and two, and a branch topic from one. Its
// first commit has a run, which must never be a baseline, and its last merges main.
func withRequest(t *testing.T) (p project, two, head string) {
	p = newProject(t)
	p.Git("config", "uploadpack.allowAnySHA1InWant", "true")
	one := p.step("one")
	two = p.step("two")
	p.Git("checkout", "-qb", "topic", one)
	p.step("work")
	p.Git("merge", "-q", "--no-ff", "-m", "merge", "main")
	return p, two, p.Git("rev-parse", "HEAD")
}

func TestAChangeThatIsCheckedOutAsMainIsNotMain(t *testing.T) {
	p, _, head := withRequest(t)
	const (
		merged = "fetch -q origin main;checkout -q main;fetch -q origin topic;merge -q --no-ff -m merge FETCH_HEAD"
		reset  = "fetch -q --depth=1 origin HEAD;reset -q --hard FETCH_HEAD"
		typed  = "fetch -q origin;checkout -q --detach origin/topic"
	)
	for _, c := range []struct{ commands, variables, want string }{
		{merged, drone + "DRONE_PULL_REQUEST=7;DRONE_SOURCE_BRANCH=topic;DRONE_COMMIT_SHA=" + head, "topic #7 off main"},
		{reset, woodpecker + "CI_COMMIT_REF=refs/pull/7/merge;CI_COMMIT_SOURCE_BRANCH=topic;CI_COMMIT_SHA=" + head, "topic #7 off main"},
		{merged, "CI=true", "off main"},
		{reset, "CI=other", "off main"},
		{merged, "GITHUB_ACTIONS=true;GITHUB_EVENT_NAME=issue_comment;GITHUB_REF_NAME=main;GITHUB_SHA=c", "off main"},
		{reset, "GITHUB_ACTIONS=true;GITHUB_EVENT_NAME=issue_comment;GITHUB_REF_NAME=main;GITHUB_SHA=" + head[:3], "off main"}, // too short to name a commit
		{typed, buildkite + "BUILDKITE_SOURCE=ui;BUILDKITE_BRANCH=main;BUILDKITE_COMMIT=" + head, "off main"},
		{typed + ";branch main", "CIRCLECI=true;CIRCLE_BRANCH=topic;CIRCLE_SHA1=" + head, "topic off main"},
		{reset + ";checkout -qb topic", "CIRCLECI=true;CIRCLE_BRANCH=topic;CIRCLE_SHA1=" + head, "topic off main"},
	} {
		m := p.machine(c.commands)
		run := p.run(m, c.variables)
		if err := (origin.Detector{Dir: m.Dir, Getenv: getenv(t, c.variables)}).Trace(t.Context(), run); err != nil || placeOf(run) != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.variables, placeOf(run), err, c.want)
		}
		p.expect(m, c.variables, "two one", "left main")
	}

	m := p.machine(merged)
	for _, variables := range []string{"CI=true", ""} {
		run := &testdelta.Run{Info: testdelta.Info{Branch: "topic"}}
		if err := (origin.Detector{Dir: m.Dir, Getenv: getenv(t, variables)}).Fill(t.Context(), run); err != nil || placeOf(run) != "topic off main" {
			t.Errorf("told its branch, with %q: %q, %v", variables, placeOf(run), err)
		}
	}
	if run := p.run(p.machine(reset), "CI=true"); len(run.Notes) != 1 || !strings.Contains(run.Notes[0], "--branch") {
		t.Errorf("with no remote branch to go by, the notes are %q", run.Notes)
	}
	t.Setenv("PATH", "")
	if got := placeOf(p.run(m, "CI=true")); got != "off main" {
		t.Errorf("without git: %q", got)
	}
}

func TestACommitOfTheRemotesMainIsMain(t *testing.T) {
	p, two, _ := withRequest(t)
	const whole = "fetch -q origin;checkout -q main"
	for _, c := range []struct{ commands, variables, want string }{
		{whole + ";reset -q --hard HEAD~", "CI=true", "main on main"},
		{whole, drone + "DRONE_TAG=v1;DRONE_COMMIT_SHA=" + two, "v1 on main"},
		{whole + ";checkout -q --detach", "CI=true", "on main"},
		{"fetch -q --depth=1 origin " + two + ";checkout -q " + two, azure + "BUILD_REASON=Manual;BUILD_SOURCEBRANCH=refs/heads/main;BUILD_SOURCEVERSION=" + two, "main on main"},
	} {
		m := p.machine(c.commands)
		m.Write("coverage.lcov", "")
		if got := placeOf(p.run(m, c.variables)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.variables, got, c.want)
		}
	}
	m := p.machine(whole)
	t.Setenv("PATH", "")
	if got := placeOf(p.run(m, "CI=true")); got != "main on main" {
		t.Errorf("without git: %q", got)
	}
}

func TestATestMergeLeftTheBaseAtWhatItMerged(t *testing.T) {
	p, two, head := withRequest(t)
	p.Git("checkout", "-q", "main")
	three := p.Commit("three")
	p.Git("checkout", "-qb", "test-merge")
	p.Git("merge", "-q", "--no-ff", "-m", "merge", "topic")
	merge := p.Git("rev-parse", "HEAD")
	request := bitbucket + "BITBUCKET_PR_ID=7;BITBUCKET_PR_DESTINATION_BRANCH=main;BITBUCKET_COMMIT=" + head[:12]
	const shallow, topic = "fetch -q --depth=1 origin test-merge;checkout -q FETCH_HEAD", "fetch -q origin topic;checkout -q topic"
	for _, c := range []struct{ commands, variables, want string }{
		{shallow, azure + "BUILD_SOURCEBRANCH=refs/pull/7/merge;BUILD_SOURCEVERSION=" + merge, three},
		{shallow, travis + "TRAVIS_PULL_REQUEST=7;TRAVIS_COMMIT=" + merge, three},
		{shallow, travis + "TRAVIS_PULL_REQUEST=7;TRAVIS_COMMIT=stale;TRAVIS_PULL_REQUEST_SHA=" + head, three},
		{shallow, actions + `GITHUB_EVENT_NAME=pull_request_target;EVENT={"pull_request":{"number":7,"head":{"sha":"` + head + `"}}};GITHUB_SHA=` + three, three},
		{topic + ";fetch -q origin " + three + ";merge -q -m merge " + three, request, three},
		{topic, request + ";BITBUCKET_PR_DESTINATION_COMMIT=" + two[:12], two},
		// The pull request's own commit is a merge, but no test merge.
		{topic, travis + "TRAVIS_PULL_REQUEST=7;TRAVIS_COMMIT=" + head + ";TRAVIS_PULL_REQUEST_SHA=" + head, ""},
	} {
		if got := p.run(p.machine(c.commands), c.variables).Fork; got != c.want {
			t.Errorf("%s: got %q, want %q", c.variables, got, c.want)
		}
	}
}

func TestWhereAPushBegan(t *testing.T) {
	p := newProject(t)
	before := p.Commit("one")
	p.Git("checkout", "-qb", "dropped")
	dropped := p.Commit("dropped")
	p.Git("checkout", "-q", "main")
	p.Commit("two")
	tip := p.Commit("three")
	shallow := p.Shallow("main")
	lab := gitlab + "CI_COMMIT_SHA=" + tip + ";CI_COMMIT_BEFORE_SHA="
	pecker := woodpecker + "CI_COMMIT_SHA=" + tip + ";CI_PREV_COMMIT_BRANCH=main;CI_PREV_COMMIT_SHA=" + before + ";CI_PREV_PIPELINE_EVENT="
	for _, c := range []struct {
		at              gittest.Repo
		variables, want string
	}{
		{p.Repo, lab + before, before},
		{shallow, lab + before, before},
		{p.Repo, lab + dropped, before},
		{p.Repo, lab + tip, ""},
		{p.Repo, lab + strings.Repeat("0", 40), ""},
		{shallow, lab + before + ";CI_COMMIT_REF_NAME=topic", ""},
		{shallow, actions + `GITHUB_EVENT_NAME=push;GITHUB_REF_NAME=main;EVENT={"forced":true,"before":"` + dropped + `"};GITHUB_SHA=` + tip, dropped},
		{p.Repo, travis + "TRAVIS_COMMIT=" + tip + ";TRAVIS_COMMIT_RANGE=" + before[:12] + "..." + tip[:12], before},
		{p.Repo, drone + "DRONE_BUILD_EVENT=push;DRONE_COMMIT_SHA=" + tip + ";DRONE_COMMIT_BEFORE=" + before, before},
		{p.Repo, pecker + "push", before},
		{p.Repo, pecker + "pull_request", ""},
		{p.Repo, jenkins + "BRANCH_NAME=main;GIT_COMMIT=" + tip + ";GIT_PREVIOUS_COMMIT=" + tip + ";GIT_PREVIOUS_SUCCESSFUL_COMMIT=" + before, before},
	} {
		if got := p.run(c.at, c.variables).Ancestry.BeforePush; got != c.want {
			t.Errorf("%s: got %q, want %q", c.variables, got, c.want)
		}
	}
}

func TestACheckoutThatCannotBeReadIsAnError(t *testing.T) {
	p := newProject(t)
	commit := p.Commit("one")
	fill := func(info testdelta.Info, want string) {
		t.Helper()
		run := &testdelta.Run{Info: info}
		err := origin.Detector{Dir: p.Dir, Getenv: getenv(t, actions+"GITHUB_REF_NAME=main")}.Fill(t.Context(), run)
		if want == "" && (err != nil || placeOf(run) != "topic off main") || want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("got %q, %v; want the error %q", placeOf(run), err, want)
		}
	}
	told := testdelta.Info{Commit: commit, Branch: "topic", Base: "main"}
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	fill(testdelta.Info{}, "safe.directory")
	fill(told, "safe.directory")

	p.Write(".git/reftable/tables.list", "")
	p.Write(".git/HEAD", "ref: refs/heads/.invalid\n")
	t.Setenv("PATH", os.DevNull)
	fill(testdelta.Info{Branch: "topic"}, "reftable")
	fill(told, "")
}

func TestAForksMainIsNotTheBase(t *testing.T) {
	p := newProject(t)
	p.Commit("work")
	p.Commit("more")
	m := p.machine("fetch -q origin;checkout -q main")
	if run := p.run(m, actions+"GITHUB_EVENT_NAME=pull_request;GITHUB_HEAD_REF=main;GITHUB_BASE_REF=main"); run.OnBase() || run.Fork != "" {
		t.Errorf("got %q from %q", placeOf(run), run.Fork)
	}
}

func TestJobsOfOneNameKeepTheirOwnBaselines(t *testing.T) {
	for job, qualifier := range map[string]string{
		actions + "GITHUB_SHA=;GITHUB_REF_NAME=main;":                                   "GITHUB_WORKFLOW=",
		buildkite + "BUILDKITE_COMMIT=HEAD;BUILDKITE_BRANCH=main;BUILDKITE_STEP_KEY=t;": "BUILDKITE_LABEL=",
	} {
		p := newProject(t)
		p.Commit("one")
		p.record("old", p.Repo, job)
		p.Commit("two")
		p.record("unit", p.Repo, job+qualifier+"unit")
		p.record("race", p.Repo, job+qualifier+"race")
		p.Commit("three")
		p.expect(p.Repo, job+qualifier+"unit", "unit old", "parent")
		p.expect(p.Repo, job+qualifier+"race", "race old", "parent")
	}
}
