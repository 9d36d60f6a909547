package origin

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
)

// job is what a CI system says about the present job. The zero value is no CI.
type job struct {
	inCI    bool
	id, env string
	attempt int
	shard   testdelta.Shard

	// commit is what the system checks out by default. tested is the commit that
	// the job is about, where that is another.
	commit, tested string
	// unrelated is set if commit says nothing of what is tested.
	unrelated             bool
	branch, base, request string

	// merged is set if commit is made on top of the base, which is then its first
	// parent, provided that it has more parents than ownParents.
	merged     bool
	ownParents int
	// fork is that base commit, where the system names it reliably.
	fork string
	// previous is the branch's commit before this push.
	previous string

	site site
}

func detectJob(getenv func(string) string) (job, error) {
	var (
		j   job
		err error
	)
	switch {
	case getenv("GITHUB_ACTIONS") == "true":
		j, err = github(getenv)
	case getenv("GITLAB_CI") != "":
		j = gitlab(getenv)
	case getenv("BUILDKITE") == "true":
		j = buildkite(getenv)
	case getenv("CIRCLECI") == "true":
		j = circleCI(getenv)
	case getenv("JENKINS_URL")+getenv("JENKINS_HOME") != "":
		j = jenkins(getenv)
	default:
		inCI, _ := strconv.ParseBool(getenv("CI"))
		return job{inCI: inCI}, nil
	}
	j.inCI = true
	return j, err
}

// name fills in which run this is.
func (j job) name(run *testdelta.Info) {
	run.ID, run.Env = cmp.Or(run.ID, j.id), cmp.Or(run.Env, j.env)
	run.Attempt, run.Shard = cmp.Or(run.Attempt, j.attempt), cmp.Or(run.Shard, j.shard)
}

// place fills in the commit and the line of work, and reports whether the commit
// is a test merge. What is checked out wins over what the system would check out.
func (j job) place(run *testdelta.Info, tree checkout) (testMerge bool) {
	usual := tree.head == "" || j.commit == "" || tree.head == j.commit
	switch {
	case !usual:
		run.Commit = cmp.Or(run.Commit, tree.head)
	case !j.unrelated:
		run.Commit = cmp.Or(run.Commit, j.tested, tree.head, j.commit)
	}
	run.Request = cmp.Or(run.Request, j.request)
	if usual || j.request != "" || tree.head == j.tested {
		run.Branch = cmp.Or(run.Branch, j.branch)
	}
	run.Branch = cmp.Or(run.Branch, tree.branch)
	if j.merged && run.Commit == j.commit {
		run.Fork = cmp.Or(run.Fork, j.fork)
		return true
	}
	return false
}

// addPrevious adds to the ancestry the branch's commit before this push, which a shallow clone lacks.
func (j job) addPrevious(run *testdelta.Run) {
	a := &run.Ancestry
	if j.previous == "" || run.Commit != j.commit || run.Branched || a.Complete || slices.Contains(a.Commits, j.previous) {
		return
	}
	if len(a.Commits) == 0 && run.Fork != "" && run.Fork != j.previous {
		a.Commits = []string{run.Fork}
	}
	a.Commits = append(a.Commits, j.previous)
}

func gitlab(getenv func(string) string) job {
	j := job{
		id: getenv("CI_PIPELINE_ID"), env: getenv("CI_JOB_NAME"), commit: getenv("CI_COMMIT_SHA"),
		branch: getenv("CI_COMMIT_REF_NAME"), request: getenv("CI_MERGE_REQUEST_IID"),
		base: cmp.Or(getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"), getenv("CI_DEFAULT_BRANCH")),
		// Only a merged result has the target's commit, and is then made on top of it.
		merged: getenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA") != "", ownParents: 1,
	}
	if diffBase := getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA"); !j.merged && diffBase != "" {
		j.merged, j.fork = true, diffBase
	}
	j.branch = cmp.Or(getenv("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"), j.branch)
	// Older versions do not count retries, but a retry has a higher job id.
	if j.attempt = number(getenv("CI_JOB_RETRY_COUNT")) + 1; getenv("CI_JOB_RETRY_COUNT") == "" {
		j.attempt = number(getenv("CI_JOB_ID"))
	}
	// The legs of a matrix are numbered as shards are, but are named "test: [linux]", not "test 1/3".
	shard := shardOf(getenv("CI_NODE_INDEX"), getenv("CI_NODE_TOTAL"), 1)
	if !strings.HasSuffix(j.env, "]") {
		j.env, j.shard = strings.TrimSuffix(j.env, fmt.Sprintf(" %d/%d", shard.Index, shard.Total)), shard
	}
	return j
}

func buildkite(getenv func(string) string) job {
	get := func(name string) string { return getenv("BUILDKITE_" + name) }
	j := job{
		id: get("BUILD_ID"), env: cmp.Or(get("STEP_KEY"), get("LABEL")), attempt: number(get("RETRY_COUNT")) + 1,
		shard: shardOf(get("PARALLEL_JOB"), get("PARALLEL_JOB_COUNT"), 0), branch: get("BRANCH"),
		base: cmp.Or(get("PULL_REQUEST_BASE_BRANCH"), get("PIPELINE_DEFAULT_BRANCH")),
	}
	if get("STEP_KEY") == "" && j.shard.Total > 1 { // a label may hold the job's number
		numbered := fmt.Sprintf(`[ #(]+(%d|(%[1]d|%d) ?(/|of) ?%d)\)?$`, j.shard.Index-1, j.shard.Index, j.shard.Total)
		j.env = regexp.MustCompile(numbered).ReplaceAllString(j.env, "")
	}
	if commit := get("COMMIT"); commit != "HEAD" {
		j.commit = commit
	}
	if request := get("PULL_REQUEST"); request != "false" {
		j.request = request
	}
	return j
}

func circleCI(getenv func(string) string) job {
	get := func(name string) string { return getenv("CIRCLE_" + name) }
	return job{
		id: get("WORKFLOW_ID"), env: get("JOB"), shard: shardOf(get("NODE_INDEX"), get("NODE_TOTAL"), 0),
		commit: get("SHA1"), branch: cmp.Or(get("BRANCH"), get("TAG")),
		request: get("PR_NUMBER"), // a fork's; the others are built as their branches
	}
}

func jenkins(getenv func(string) string) job {
	return job{
		id: getenv("BUILD_TAG"), env: getenv("STAGE_NAME"), commit: getenv("GIT_COMMIT"),
		branch:  cmp.Or(getenv("CHANGE_BRANCH"), getenv("BRANCH_NAME"), strings.TrimPrefix(getenv("GIT_BRANCH"), "origin/")),
		base:    cmp.Or(getenv("CHANGE_TARGET"), unless(getenv("BRANCH_IS_PRIMARY") != "true", getenv("BRANCH_NAME"))),
		request: getenv("CHANGE_ID"),
	}
}

// shardOf reads a shard whose index counts from first.
func shardOf(index, total string, first int) testdelta.Shard {
	if number(total) <= 1 || index == "" {
		return testdelta.Shard{}
	}
	return testdelta.Shard{Index: number(index) - first + 1, Total: number(total)}
}

// number returns 0 for a variable that is unset or no number.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func unless(condition bool, text string) string {
	if condition {
		return ""
	}
	return text
}
