package origin

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
)

// job is what a CI system says about the present job. The zero value is no CI.
type job struct {
	inCI    bool
	id, env string
	// position tells the job from the others of its name. They may be shards, so a given shard replaces it.
	position string
	attempt  int
	shard    testdelta.Shard

	// commit is what the system checks out by default. tested is the commit that
	// the job is about, where that is another.
	commit, tested string
	// unrelated is set if commit says nothing of what is tested.
	unrelated             bool
	branch, base, request string
	// tag is set if branch is really a tag's name.
	tag bool
	// unsure is set if commit may not be on branch, as when someone typed both.
	unsure bool
	// patched is set if the system applies edits on top of commit.
	patched bool

	// merged is set if commit is made on top of the base, which is then its first
	// parent, provided that it has more parents than ownParents.
	merged     bool
	ownParents int
	// fork is that base commit, where the system names it reliably.
	fork string
	// head is a pull request's own commit, and baseHead the base's latest. The job may merge the two.
	head, baseHead string
	// previous is the branch's commit before this push. forced is set if the push is known to have dropped it.
	previous string
	forced   bool

	site site
}

var (
	requestRef = lazy.Regexp(`^refs/(?:pull|pull-requests|merge-requests|changes/\d+)/(\d+)/`)
	queueRef   = lazy.Regexp(`^gh-readonly-queue/(.+)/pr-\d+-`)
)

// readRef takes in the ref that is built. Where it is a pull request's or a tag's,
// other variables may still name the base branch.
func (j *job) readRef(ref string) {
	if m := requestRef().FindStringSubmatch(ref); m != nil {
		j.request = cmp.Or(j.request, m[1])
	} else if name, ok := strings.CutPrefix(ref, "refs/tags/"); ok {
		j.branch, j.tag = name, true
	} else if name, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		j.branch = cmp.Or(j.branch, name)
	}
}

// buildsRef says that commit is what a ref holds, so that it may be a pull request's test merge.
// Some systems name such a ref, but check out the pull request's own commit.
func (j *job) buildsRef(ref string) {
	j.merged, j.ownParents = requestRef().MatchString(ref) && strings.HasSuffix(ref, "/merge"), 1
}

func branchName(ref string) string { return strings.TrimPrefix(ref, "refs/heads/") }

// name fills in which run this is.
func (j job) name(run *testdelta.Info) {
	run.Attempt, run.Shard = cmp.Or(run.Attempt, j.attempt), cmp.Or(run.Shard, j.shard)
	run.ID, run.Env = cmp.Or(run.ID, j.id), cmp.Or(run.Env, joined(j.env, unless(run.Shard.Total > 1, j.position)))
}

// claim is how far a run's Branch can be trusted.
type claim int

const (
	certain   claim = iota
	likely          // unless the remote's branch is seen to lack the commit
	localName       // only if the remote's branch is seen to have the commit
	tagName         // it is no branch
)

// place fills in the commit and the line of work. What is checked out wins over
// what the system would check out.
func (j job) place(run *testdelta.Info, tree checkout) (branch claim) {
	usual := tree.head == "" || j.commit == "" || isCommit(tree.head, j.commit)
	run.Dirty = run.Dirty || j.patched && run.Commit == ""
	switch {
	case !usual:
		run.Commit = cmp.Or(run.Commit, tree.head)
	case !j.unrelated:
		run.Commit = cmp.Or(run.Commit, j.tested, tree.head, j.commit)
	}
	run.Request = cmp.Or(run.Request, j.request)
	if j.merged && run.Commit == j.commit {
		run.Fork = cmp.Or(run.Fork, j.fork)
	}
	switch {
	case run.Branch != "":
	case j.branch != "" && (usual || j.request != "" || tree.head == j.tested):
		if run.Branch = j.branch; j.tag {
			return tagName
		} else if j.unsure || j.commit == "" {
			return likely
		}
	case run.Request == "":
		if run.Branch = tree.branch; j.inCI && tree.hasRemote {
			return localName
		}
	}
	return certain
}

// placeTestMerge fills in the fork of a merge that the system made on top of the base.
func (j job) placeTestMerge(run *testdelta.Info) {
	if j.merged && run.Fork == "" && isCommit(run.Commit, j.commit) && len(run.Parents) > j.ownParents {
		run.Fork = run.Parents[0]
	}
}

// mergedWith returns the commit that the job has merged a pull request with, if any.
func (j job) mergedWith(run *testdelta.Info) string {
	for i, parent := range run.Parents {
		if run.Request != "" && len(run.Parents) == 2 && isCommit(parent, j.head) {
			return run.Parents[1-i]
		}
	}
	return ""
}

// isCommit reports whether an id is that of a commit. As in git, it may be cut to
// four digits. A shorter one would match by chance.
func isCommit(commit, id string) bool {
	return id != "" && commit == id || len(id) >= 4 && strings.HasPrefix(commit, id)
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

// joined puts slashes between the parts that are not empty.
func joined(parts ...string) (name string) {
	for _, part := range parts {
		name += unless(name == "" || part == "", "/") + part
	}
	return name
}

func unless(condition bool, text string) string {
	if condition {
		return ""
	}
	return text
}
