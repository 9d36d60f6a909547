package origin_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/origin"
)

// detect fills in a run outside git.
func detect(t *testing.T, variables string, run *testdelta.Run) *testdelta.Run {
	t.Helper()
	if err := (origin.Detector{Dir: t.TempDir(), Getenv: getenv(t, variables)}).Fill(t.Context(), run); err != nil {
		t.Fatal(err)
	}
	return run
}

// placeOf writes where a run is, as in "topic #7 off main" or "main on main".
func placeOf(run *testdelta.Run) string {
	where := map[bool]string{true: "on", false: "off"}[run.OnBase()]
	return strings.Join(strings.Fields(strings.Replace(fmt.Sprintf("%s #%s %s %s", run.Branch, run.Request, where, run.Base), "# ", "", 1)), " ")
}

const (
	azure      = "TF_BUILD=True;BUILD_BUILDID=9;BUILD_SOURCEVERSION=c;"
	drone      = "CI=true;DRONE=true;DRONE_BUILD_NUMBER=9;DRONE_COMMIT_SHA=c;DRONE_BRANCH=main;DRONE_TARGET_BRANCH=main;DRONE_REPO_BRANCH=main;"
	woodpecker = "CI=woodpecker;CI_PIPELINE_NUMBER=9;CI_COMMIT_SHA=c;CI_COMMIT_BRANCH=main;CI_REPO_DEFAULT_BRANCH=main;"
	bitbucket  = "CI=true;BITBUCKET_BUILD_NUMBER=9;BITBUCKET_COMMIT=c;"
	travis     = "CI=true;TRAVIS=true;TRAVIS_BUILD_ID=9;TRAVIS_COMMIT=c;TRAVIS_BRANCH=main;TRAVIS_PULL_REQUEST=false;"
	codeBuild  = "CODEBUILD_BUILD_ID=shop:9;CODEBUILD_RESOLVED_SOURCE_VERSION=c;"
	buildkite  = "BUILDKITE=true;BUILDKITE_COMMIT=c;BUILDKITE_PULL_REQUEST=false;BUILDKITE_PIPELINE_DEFAULT_BRANCH=main;"
	jenkins    = "JENKINS_URL=x;GIT_COMMIT=c;"
	gitlab     = "GITLAB_CI=true;CI_COMMIT_SHA=c;CI_DEFAULT_BRANCH=main;CI_COMMIT_REF_NAME=main;"
	actions    = "GITHUB_ACTIONS=true;GITHUB_SHA=c;GITHUB_JOB=test;RUNNER_OS=Linux;"
)

func TestOnlyABuildOfTheBaseBranchIsOnIt(t *testing.T) {
	const (
		azureRequest = azure + "BUILD_REASON=PullRequest;BUILD_SOURCEBRANCH=refs/pull/7/merge;SYSTEM_PULLREQUEST_PULLREQUESTID="
		hook         = codeBuild + "CODEBUILD_WEBHOOK_HEAD_REF=refs/heads/main;CODEBUILD_WEBHOOK_EVENT="
	)
	for _, c := range [][2]string{
		{azure + "BUILD_REASON=BatchedCI;BUILD_SOURCEBRANCH=refs/heads/main", "main on main"},
		{azure + "BUILD_SOURCEBRANCH=refs/heads/fix/main;BUILD_SOURCEBRANCHNAME=main", "fix/main off"},
		{azure + "BUILD_SOURCEBRANCH=refs/tags/main", "main off main"},
		{azure + "BUILD_REASON=Manual;BUILD_SOURCEBRANCH=refs/pull/7/merge", "#7 off"},
		{azure + "BUILD_SOURCEBRANCH=refs/heads/gh-readonly-queue/rel/2/pr-7-b", "gh-readonly-queue/rel/2/pr-7-b off rel/2"},
		{azureRequest + "7;SYSTEM_PULLREQUEST_SOURCEBRANCH=refs/heads/a/b;SYSTEM_PULLREQUEST_TARGETBRANCH=refs/heads/rel/2", "a/b #7 off rel/2"},
		{azureRequest + "881;SYSTEM_PULLREQUEST_PULLREQUESTNUMBER=7;SYSTEM_PULLREQUEST_SOURCEBRANCH=main;SYSTEM_PULLREQUEST_TARGETBRANCH=main", "main #7 off main"},

		{drone + "DRONE_BUILD_EVENT=push;DRONE_COMMIT_REF=refs/heads/main", "main on main"},
		{drone + "DRONE_BUILD_EVENT=cron", "main on main"},
		{drone + "DRONE_BUILD_EVENT=push;DRONE_BRANCH=x;DRONE_TARGET_BRANCH=x", "x off main"},
		{drone + "DRONE_PULL_REQUEST=7;DRONE_SOURCE_BRANCH=x;DRONE_TARGET_BRANCH=dev", "x #7 off dev"},
		{drone + "DRONE_BUILD_EVENT=promote;DRONE_COMMIT_REF=refs/merge-requests/7/head;DRONE_SOURCE_BRANCH=x", "x #7 off main"},
		{drone + "DRONE_BUILD_EVENT=pull_request;DRONE_SOURCE_BRANCH=main", "main #main off main"},
		{drone + "DRONE_BUILD_EVENT=tag;DRONE_TAG=v1", "v1 off main"},

		{woodpecker + "CI_PIPELINE_EVENT=manual;CI_COMMIT_REF=refs/heads/main", "main on main"},
		{woodpecker + "DRONE=true;CI_PIPELINE_EVENT=pull_request_closed;CI_COMMIT_PULL_REQUEST=7;CI_COMMIT_SOURCE_BRANCH=x", "x #7 off main"},
		{woodpecker + "CI_PIPELINE_EVENT=deployment;CI_COMMIT_REF=refs/pull-requests/7/from", "main #7 off main"},
		{woodpecker + "CI_PIPELINE_EVENT=release;CI_COMMIT_REF=refs/tags/v1", "v1 off main"},

		{bitbucket + "BITBUCKET_BRANCH=main", "main on main"},
		{bitbucket + "BITBUCKET_BRANCH=main;BITBUCKET_PR_ID=7;BITBUCKET_PR_DESTINATION_BRANCH=live", "main #7 off live"},
		{bitbucket + "BITBUCKET_TAG=v1", "v1 off"},
		{bitbucket, "off"},

		{travis + "TRAVIS_EVENT_TYPE=push", "main on main"},
		{travis + "TRAVIS_PULL_REQUEST=7;TRAVIS_PULL_REQUEST_BRANCH=x", "x #7 off main"},
		{travis + "TRAVIS_TAG=main", "main off main"},

		{hook + "PUSH;CODEBUILD_WEBHOOK_TRIGGER=branch/main", "main on main"},
		{hook + "PULL_REQUEST_UPDATED;CODEBUILD_WEBHOOK_TRIGGER=pr/7;CODEBUILD_WEBHOOK_BASE_REF=refs/heads/main", "main #7 off main"},
		{codeBuild + "CODEBUILD_WEBHOOK_TRIGGER=tag/v1", "v1 off"},
		{codeBuild + "CODEBUILD_SOURCE_VERSION=pr/7", "#7 off"},
		{codeBuild + "CODEBUILD_SOURCE_VERSION=main", "main on main"},
		{codeBuild + "CODEBUILD_SOURCE_VERSION=refs/heads/main^{c}", "main on main"},
		{codeBuild + "CODEBUILD_SOURCE_VERSION=arn:aws:s3:::bucket/source", "off"},

		{buildkite + "BUILDKITE_BRANCH=main;BUILDKITE_PULL_REQUEST=7;BUILDKITE_PULL_REQUEST_BASE_BRANCH=dev", "main #7 off dev"},
		{buildkite + "BUILDKITE_BRANCH=q;BUILDKITE_MERGE_QUEUE_BASE_BRANCH=dev", "q off dev"},
		{jenkins + "GIT_BRANCH=origin/main;ghprbPullId=7;ghprbSourceBranch=x;ghprbTargetBranch=main", "x #7 off main"},
		{jenkins + "GIT_BRANCH=origin/main;GERRIT_REFSPEC=refs/changes/07/107/2;GERRIT_BRANCH=main", "main #107 off main"},
		{jenkins + "GIT_BRANCH=origin/pr/7/merge", "pr/7/merge #7 off"},
		{jenkins + "BRANCH_NAME=main;TAG_NAME=image-4", "main on main"},
		{jenkins + "BRANCH_NAME=main;TAG_NAME=main", "main off main"},
		{gitlab + "CI_EXTERNAL_PULL_REQUEST_IID=7;CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME=dev", "main #7 off dev"},
		{gitlab + "CI_COMMIT_TAG=main", "main off main"},
		{actions + "GITHUB_REF=refs/tags/main;GITHUB_REF_NAME=main", "main off main"},
	} {
		if got := placeOf(detect(t, c[0], &testdelta.Run{})); got != c[1] {
			t.Errorf("%s:\ngot %q, want %q", c[0], got, c[1])
		}
	}
}

func TestWhichRunAJobIs(t *testing.T) {
	const (
		phase    = azure + "BUILD_DEFINITIONNAME=shop;SYSTEM_STAGENAME=__default;SYSTEM_PHASENAME=test;SYSTEM_JOBNAME=__default;SYSTEM_JOBATTEMPT=2;"
		second   = phase + "SYSTEM_JOBPOSITIONINPHASE=2;SYSTEM_TOTALJOBSINPHASE=3;"
		leg      = travis + "TRAVIS_OS_NAME=linux;TRAVIS_GO_VERSION=1.26;TRAVIS_JOB_NUMBER=40.3;"
		workflow = actions + "GITHUB_WORKFLOW=Unit tests;"
	)
	for _, c := range [][2]string{ // the id, the environment, the attempt and the shard
		{phase + "SYSTEM_STAGENAME=check", "9|check/test :: shop|2|{0 0}"},
		{second + "SYSTEM_JOBNAME=Job2;SYSTEM_PARALLELEXECUTIONTYPE=MultiMachine", "9|test :: shop|2|{2 3}"},
		{second + "SYSTEM_JOBNAME=Job2", "9|test :: shop|2|{2 3}"},
		{second + "SYSTEM_JOBNAME=py313;SYSTEM_PARALLELEXECUTIONTYPE=MultiConfiguration", "9|test/py313 :: shop|2|{0 0}"},
		{drone + "DRONE_STAGE_NAME=arm;DRONE_STEP_NAME=gate", "9|arm|0|{0 0}"},
		{woodpecker + "CI_WORKFLOW_NAME=test", "9|test|0|{0 0}"},
		{bitbucket + "BITBUCKET_STEP_RUN_NUMBER=2;BITBUCKET_PARALLEL_STEP=0", "9|step 1|2|{0 0}"},
		{leg + "TRAVIS_JOB_RESTARTED=false", "9|linux/1.26/job 3|0|{0 0}"},
		{leg + "TRAVIS_JOB_NAME=race;TRAVIS_JOB_RESTARTED=true", "9|race|2|{0 0}"},
		{leg + "TRAVIS_JOB_NAME=race;TRAVIS_JOB_RESTARTED=2026-01-01T00:00:00Z", "9|race|1767225600|{0 0}"},
		{codeBuild + "CODEBUILD_BATCH_BUILD_IDENTIFIER=arm", "shop:9|shop/arm|0|{0 0}"},
		{buildkite + "BUILDKITE_STEP_KEY=test;BUILDKITE_LABEL=test py311", "|test :: test py311|1|{0 0}"},
		{buildkite + "BUILDKITE_STEP_KEY=test;BUILDKITE_LABEL=test", "|test|1|{0 0}"},
		{buildkite + "BUILDKITE_STEP_KEY=test;BUILDKITE_LABEL=1 of 4 specs;BUILDKITE_PARALLEL_JOB=0;BUILDKITE_PARALLEL_JOB_COUNT=4", "|test|1|{1 4}"},
		{workflow + "GITHUB_WORKFLOW_REF=acme/shop/.github/workflows/unit.yaml@refs/heads/a@b/c", "|test/Linux :: unit|0|{0 0}"},
		{workflow, "|test/Linux :: Unit tests|0|{0 0}"},
		{codeBuild + workflow, "|test/Linux :: Unit tests|0|{0 0}"},
	} {
		run := detect(t, c[0], &testdelta.Run{})
		if got := fmt.Sprintf("%s|%s|%d|%v", run.ID, run.Env, run.Attempt, run.Shard); got != c[1] {
			t.Errorf("%s:\ngot %q, want %q", c[0], got, c[1])
		}
	}
	if run := detect(t, leg, &testdelta.Run{Info: testdelta.Info{Shard: testdelta.Shard{Index: 1, Total: 2}}}); run.Env != "linux/1.26" {
		t.Errorf("a shard is in the environment %q", run.Env)
	}
}

func TestAWorkflowForPullRequestsAloneHasNoQualifier(t *testing.T) {
	p := newProject(t)
	for on, want := range map[string]string{
		"pull_request":                                   "test/Linux",
		"[pull_request, workflow_dispatch]":              "test/Linux",
		"\n  pull_request_target:\n    branches: [push]": "test/Linux",
		"\n  pull_request:\n  push:":                     "test/Linux :: pr",
		"[pull_request, merge_group]":                    "test/Linux :: pr",
		"workflow_dispatch":                              "test/Linux :: pr",
		"[pull_request":                                  "test/Linux :: pr",
	} {
		p.Write(".github/workflows/pr.yml", "on: "+on)
		variables := actions + "GITHUB_WORKFLOW_REF=a/b/.github/workflows/pr.yml@refs/pull/7/merge;GITHUB_WORKSPACE=" + p.Dir
		if got := detect(t, variables, &testdelta.Run{}).Env; got != want {
			t.Errorf("on: %s: got %q, want %q", on, got, want)
		}
	}
}

func TestTeamCity(t *testing.T) {
	dir := t.TempDir()
	system, all := filepath.Join(dir, "system"), filepath.Join(dir, "all")
	variables := "TEAMCITY_VERSION=2025.3;TEAMCITY_PROJECT_NAME=Shop;TEAMCITY_BUILDCONF_NAME=Unit;BUILD_NUMBER=1.4;BUILD_VCS_NUMBER=c;" +
		"TEAMCITY_BUILD_PROPERTIES_FILE=" + system
	if run := detect(t, variables, &testdelta.Run{}); run.ID != "1.4" || run.Env != "Shop/Unit" || placeOf(run) != "off" {
		t.Errorf("without its files: %+v", run.Info)
	}
	const (
		ref  = "teamcity.build.vcs.branch.Shop_Git=refs/"
		spec = "vcsroot.branch=refs/heads/trunk\r\nteamcity.build.branch="
	)
	for _, c := range [][3]string{
		{spec + "<default>\n" + ref + "heads/trunk", "trunk on trunk"},
		{spec + "<default>\nteamcity.build.branch.is_default=true", "trunk on trunk"},
		{spec + "trunk\n" + ref + `heads/caf\u00E9/trunk`, "café/trunk off trunk"},
		{spec + "7\n" + ref + "pull/7/head", "7 #7 off trunk"},
		{spec + "pull/7\nteamcity.pullRequest.number=7\nteamcity.pullRequest.source.branch=x\nteamcity.pullRequest.target.branch=dev", "x #7 off dev"},
		{"vcsroot.branch=refs/heads/x\n" + ref + "heads/x", "x off"},
		{ref + "heads/main\nteamcity.build.vcs.branch.Other=refs/heads/main", "off"},
		{ref + "heads/main", "main off main", ";BUILD_IS_PERSONAL=true"},
	} {
		for path, text := range map[string]string{
			system: "#TeamCity\nteamcity.build.id=9\nteamcity.configuration.properties.file=" + strings.ReplaceAll(all, `\`, `\\`),
			all:    "script=${unclosed\nteamcity.serverUrl=https\\://ci.example.com\n" + c[0],
		} {
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		run := detect(t, variables+c[2], &testdelta.Run{})
		if link := run.Forge.RunURL(run.ID); placeOf(run) != c[1] || link != "https://ci.example.com/viewLog.html?buildId=9" {
			t.Errorf("%s:\ngot %q at %s, want %q", c[0], placeOf(run), link, c[1])
		}
	}
}

func TestTheForgeOfACISystem(t *testing.T) {
	const (
		r      = "https://example.com/a/b"
		server = actions + "GITHUB_SERVER_URL=https://example.com;GITHUB_REPOSITORY=a/b;"
	)
	for _, c := range [][2]string{
		{server, "{github " + r + " " + r + "/actions/runs/}"},
		{server + "GITEA_ACTIONS=true", "{gitea " + r + " }"},
		{gitlab + "CI_PROJECT_URL=" + r + ";CI_PIPELINE_ID=9;CI_PIPELINE_URL=" + r + "/-/pipelines/9", "{gitlab " + r + " " + r + "/-/pipelines/}"},
		{woodpecker + "CI_FORGE_TYPE=forgejo;CI_REPO_URL=" + r + ";CI_PIPELINE_URL=http://me:pw@ci/9", "{gitea " + r + " http://ci/}"},
		{woodpecker + "CI_FORGE_TYPE=bitbucket_dc;CI_REPO_URL=" + r, "{  }"},
		{drone + "DRONE_BUILD_LINK=" + r + "/19", "{  }"},
		{bitbucket + "BITBUCKET_REPO_FULL_NAME=a/b", "{bitbucket https://bitbucket.org/a/b https://bitbucket.org/a/b/pipelines/results/}"},
		{
			azure + "BUILD_REPOSITORY_URI=https://me@example.com/a/_git/b;SYSTEM_COLLECTIONURI=https://example.com/;SYSTEM_TEAMPROJECT=My Shop",
			"{azure https://example.com/a/_git/b https://example.com/My%20Shop/_build/results?buildId=}",
		},
	} {
		if got := fmt.Sprint(detect(t, c[0], &testdelta.Run{}).Forge); got != c[1] {
			t.Errorf("%s:\ngot %s, want %s", c[0], got, c[1])
		}
	}
}
