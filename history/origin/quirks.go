package origin

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/envname"
	"github.com/testdelta/testdelta/internal/lazy"
)

// These functions read what a row of systems cannot express.

func gitlab(j *job, get variables) error {
	j.site.kind = testdelta.GitLab
	// Only a merged result has the target's commit, and is then made on top of it.
	j.merged, j.ownParents = get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA") != "", 1
	if diffBase := get("CI_MERGE_REQUEST_DIFF_BASE_SHA"); !j.merged && diffBase != "" {
		j.merged, j.fork = true, diffBase
	}
	// Older versions do not count retries, but a retry has a higher job id.
	if j.attempt = number(get("CI_JOB_RETRY_COUNT")) + 1; get("CI_JOB_RETRY_COUNT") == "" {
		j.attempt = number(get("CI_JOB_ID"))
	}
	// The legs of a matrix are numbered as shards are, but are named "test: [linux]", not "test 1/3".
	shard := shardOf(get("CI_NODE_INDEX"), get("CI_NODE_TOTAL"), 1)
	if !strings.HasSuffix(j.env, "]") {
		j.env, j.shard = strings.TrimSuffix(j.env, fmt.Sprintf(" %d/%d", shard.Index, shard.Total)), shard
	}
	return nil
}

func buildkite(j *job, get variables) error {
	j.attempt = number(get("BUILDKITE_RETRY_COUNT")) + 1
	j.shard = shardOf(get("BUILDKITE_PARALLEL_JOB"), get("BUILDKITE_PARALLEL_JOB_COUNT"), 0)
	j.commit = unless(j.commit == "HEAD", j.commit)
	j.fork = get("BUILDKITE_MERGE_QUEUE_BASE_COMMIT")
	j.merged = j.fork != ""
	switch key, label := get("BUILDKITE_STEP_KEY"), get("BUILDKITE_LABEL"); {
	case j.shard.Total > 1: // it cannot be a matrix too, and its label may hold the job's number
		numbered := fmt.Sprintf(`[ #(]+(%d|(%[1]d|%d) ?(/|of) ?%d)\)?$`, j.shard.Index-1, j.shard.Index, j.shard.Total)
		j.env = cmp.Or(key, regexp.MustCompile(numbered).ReplaceAllString(label, ""))
	default: // the legs of a matrix share their key
		j.env = envname.Qualified(key, unless(label == key, label))
	}
	return nil
}

func circleCI(j *job, get variables) error {
	j.shard = shardOf(get("CIRCLE_NODE_INDEX"), get("CIRCLE_NODE_TOTAL"), 0)
	return nil
}

// azure names a job. What a pipeline's file calls a job is a phase here, and its jobs are its legs or slices.
func azure(j *job, get variables) error {
	j.buildsRef(get("BUILD_SOURCEBRANCH"))
	named := func(name string) string { return unless(get(name) == "__default", get(name)) }
	leg, position := named("SYSTEM_JOBNAME"), get("SYSTEM_JOBPOSITIONINPHASE")
	if kind := get("SYSTEM_PARALLELEXECUTIONTYPE"); kind == "MultiMachine" || kind == "" && leg == "Job"+position {
		leg, j.shard = "", shardOf(position, get("SYSTEM_TOTALJOBSINPHASE"), 1)
	}
	j.env = envname.Qualified(joined(named("SYSTEM_STAGENAME"), named("SYSTEM_PHASENAME"), leg), get("BUILD_DEFINITIONNAME"))
	if server, project := get("SYSTEM_COLLECTIONURI"), get("SYSTEM_TEAMPROJECT"); server != "" && project != "" {
		j.site.runs = strings.TrimSuffix(server, "/") + "/" + url.PathEscape(project) + "/_build/results?buildId="
	}
	return nil
}

func woodpecker(j *job, get variables) error {
	switch kind := testdelta.ForgeKind(get("CI_FORGE_TYPE")); kind {
	case testdelta.GitHub, testdelta.GitLab, testdelta.Gitea, testdelta.Bitbucket:
		j.site.kind = kind
	case "forgejo":
		j.site.kind = testdelta.Gitea
	}
	// The branch's previous pipeline may be that of a pull request into it.
	if get("CI_PREV_PIPELINE_EVENT") == "push" && get("CI_PREV_COMMIT_BRANCH") == j.branch {
		j.previous = get("CI_PREV_COMMIT_SHA")
	}
	return nil
}

func bitbucket(j *job, get variables) error {
	j.baseHead = get("BITBUCKET_PR_DESTINATION_COMMIT")
	if step := get("BITBUCKET_PARALLEL_STEP"); step != "" { // no variable has a step's name
		j.position = fmt.Sprint("step ", number(step)+1)
	}
	if name := get("BITBUCKET_REPO_FULL_NAME"); name != "" {
		j.site.repository = "https://bitbucket.org/" + name
		j.site.runs = j.site.repository + "/pipelines/results/"
	}
	return nil
}

const travisVersions = "TRAVIS_PYTHON_VERSION TRAVIS_NODE_VERSION TRAVIS_GO_VERSION TRAVIS_RUBY_VERSION " +
	"TRAVIS_PHP_VERSION TRAVIS_RUST_VERSION TRAVIS_SCALA_VERSION TRAVIS_JDK_VERSION"

func travis(j *job, get variables) error {
	if j.env = get("TRAVIS_JOB_NAME"); j.env == "" { // legs may differ only in variables of their own
		j.env = joined(get("TRAVIS_OS_NAME"), get.first(travisVersions))
		if _, position, ok := strings.Cut(get("TRAVIS_JOB_NUMBER"), "."); ok {
			j.position = "job " + position
		}
	}
	j.merged, j.ownParents = j.request != "" && j.commit != j.head, 1
	// A restarted job keeps its id, and restarts are not counted.
	if at, err := time.Parse(time.RFC3339, get("TRAVIS_JOB_RESTARTED")); err == nil {
		j.attempt = int(at.Unix())
	} else if get.first("TRAVIS_JOB_RESTARTED") != "" {
		j.attempt = 2
	}
	return nil
}

var jenkinsRequest = lazy.Regexp(`^(?:pr|pull|pull-requests|merge-requests)/(\d+)(?:/\w+)?$`)

func jenkins(j *job, get variables) error {
	if get("BRANCH_IS_PRIMARY") == "true" {
		j.base = get("BRANCH_NAME")
	}
	// A job may have a TAG_NAME of its own. One with no BRANCH_NAME chooses what to check out, and may merge it.
	j.tag, j.unsure = j.tag || j.branch != "" && get("TAG_NAME") == j.branch, get("BRANCH_NAME") == ""
	if j.branch == "" {
		j.branch = strings.TrimPrefix(strings.TrimPrefix(branchName(get("GIT_BRANCH")), "refs/remotes/"), "origin/")
		if m := jenkinsRequest().FindStringSubmatch(j.branch); m != nil {
			j.request = cmp.Or(j.request, m[1])
		}
	}
	if j.previous == j.commit { // the commit is built again
		j.previous = get("GIT_PREVIOUS_SUCCESSFUL_COMMIT")
	}
	return nil
}

// notABranch matches a source version that is a commit, a ref or an object in S3.
var notABranch = lazy.Regexp(`^[0-9a-f]{7,64}$|^refs/|:`)

func codeBuild(j *job, get variables) error {
	project, _, _ := strings.Cut(j.id, ":")
	j.env = joined(project, get("CODEBUILD_BATCH_BUILD_IDENTIFIER"))
	trigger, version := get("CODEBUILD_WEBHOOK_TRIGGER"), get("CODEBUILD_SOURCE_VERSION")
	if request, ok := strings.CutPrefix(cmp.Or(trigger, version), "pr/"); ok {
		j.request = request
	} else if name, ok := strings.CutPrefix(trigger, "tag/"); ok {
		j.branch, j.tag = name, true
	} else if name, ok := strings.CutPrefix(trigger, "branch/"); ok {
		j.branch = name
	} else if j.branch == "" && !notABranch().MatchString(version) {
		j.branch = version
	}
	j.branch, _, _ = strings.Cut(j.branch, "^{") // a source version may add a commit to its ref
	j.unsure = j.unsure || trigger == ""
	return nil
}
