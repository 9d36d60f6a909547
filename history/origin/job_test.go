package origin_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history/origin"
)

// getenv reads "NAME=value;NAME=value", and writes the value of EVENT to GitHub's payload file.
func getenv(t *testing.T, variables string) func(string) string {
	env := map[string]string{}
	for variable := range strings.SplitSeq(variables, ";") {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	if env["EVENT"] != "" {
		env["GITHUB_EVENT_PATH"] = filepath.Join(t.TempDir(), "event.json")
		if err := os.WriteFile(env["GITHUB_EVENT_PATH"], []byte(env["EVENT"]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return func(name string) string { return env[name] }
}

func TestCISystemsWithoutGit(t *testing.T) {
	const github = "GITHUB_ACTIONS=true;GITHUB_RUN_ID=9;GITHUB_SHA=c;"
	type info = testdelta.Info
	for variables, want := range map[string]info{
		"": {},
		github + `GITHUB_RUN_ATTEMPT=2;GITHUB_JOB=test;RUNNER_OS=Linux;GITHUB_REF_NAME=trunk;EVENT={"repository":{"default_branch":"trunk"}}`: {
			ID: "9", Attempt: 2, Env: "test/Linux", Commit: "c", Branch: "trunk", Base: "trunk",
		},
		// A fork's branch may be called main.
		github + "GITHUB_EVENT_NAME=pull_request;GITHUB_REF=refs/pull/7/merge;GITHUB_HEAD_REF=main;GITHUB_BASE_REF=main": {
			ID: "9", Commit: "c", Branch: "main", Base: "main", Request: "7", Branched: true,
		},
		github + `GITHUB_EVENT_NAME=pull_request_target;GITHUB_REF_NAME=main;EVENT={"pull_request":{"number":7,"head":{"ref":"x","sha":"h"},"base":{"ref":"main"}}}`: {
			ID: "9", Branch: "x", Base: "main", Request: "7", Branched: true,
		},
		github + `GITHUB_EVENT_NAME=merge_group;GITHUB_REF_NAME=gh-readonly-queue/main/pr-7;EVENT={"merge_group":{"base_ref":"refs/heads/main","base_sha":"b"}}`: {
			ID: "9", Commit: "c", Branch: "gh-readonly-queue/main/pr-7", Base: "main", Fork: "b", Branched: true,
		},
		"GITLAB_CI=true;CI_COMMIT_SHA=c;CI_JOB_NAME=t: [a];CI_NODE_INDEX=2;CI_NODE_TOTAL=3;CI_JOB_ID=55;CI_COMMIT_REF_NAME=x;" +
			"CI_MERGE_REQUEST_IID=7;CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main;CI_MERGE_REQUEST_DIFF_BASE_SHA=b": {
			Env: "t: [a]", Attempt: 55, Commit: "c", Branch: "x", Base: "main", Request: "7", Fork: "b", Branched: true,
		},
		"BUILDKITE=true;BUILDKITE_BUILD_ID=9;BUILDKITE_COMMIT=HEAD;BUILDKITE_PULL_REQUEST=false;BUILDKITE_BRANCH=main;" +
			"BUILDKITE_PARALLEL_JOB=0;BUILDKITE_PARALLEL_JOB_COUNT=4;BUILDKITE_RETRY_COUNT=1;BUILDKITE_LABEL=py 3.11 1/4": {
			ID: "9", Env: "py 3.11", Attempt: 2, Shard: testdelta.Shard{Index: 1, Total: 4}, Branch: "main", Base: "main",
		},
		"CIRCLECI=true;CIRCLE_WORKFLOW_ID=9;CIRCLE_JOB=unit;CIRCLE_SHA1=c;CIRCLE_BRANCH=x;CIRCLE_NODE_INDEX=0;CIRCLE_NODE_TOTAL=1;" +
			"CIRCLE_PR_NUMBER=7": {
			ID: "9", Env: "unit", Commit: "c", Branch: "x", Request: "7", Branched: true,
		},
		"JENKINS_URL=x;BUILD_TAG=j-9;GIT_COMMIT=c;BRANCH_NAME=PR-7;CHANGE_ID=7;CHANGE_BRANCH=x;CHANGE_TARGET=dev": {
			ID: "j-9", Commit: "c", Branch: "x", Base: "dev", Request: "7", Branched: true,
		},
		"JENKINS_URL=x;GIT_COMMIT=c;GIT_BRANCH=origin/master": {Commit: "c", Branch: "master", Base: "master"},
	} {
		var run testdelta.Run
		if err := (origin.Detector{Dir: t.TempDir(), Getenv: getenv(t, variables)}).Fill(t.Context(), &run); err != nil {
			t.Fatal(err)
		}
		if d := cmp.Diff(want, run.Info); d != "" {
			t.Errorf("%s:\n%s", variables, d)
		}
	}
}

func TestFlagsWin(t *testing.T) {
	want := testdelta.Info{ID: "mine", Env: "e", Attempt: 3, Commit: "k", Branch: "dev", Base: "dev", Shard: testdelta.Shard{Index: 1, Total: 2}}
	run := testdelta.Run{Info: want}
	env := getenv(t, "GITHUB_ACTIONS=true;GITHUB_RUN_ID=9;GITHUB_RUN_ATTEMPT=1;GITHUB_SHA=c;GITHUB_JOB=test;GITHUB_REF_NAME=main")
	if err := (origin.Detector{Dir: t.TempDir(), Getenv: env}).Fill(t.Context(), &run); err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff(want, run.Info); d != "" {
		t.Error(d)
	}
}
