package actiontest

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/internal/gittest"
)

// runTests reports the tests named in the file "all", or a shard's one, and fails those in "red".
const runTests = `#!/bin/sh
mkdir -p reports
status=0
{
  echo '<testsuite name="shop">'
  for name in $(sed -n "${2%/*}p" all); do
    echo "<testcase classname='shop' name='$name'>"
    if grep -qw "$name" red; then echo "<failure message='$name is wrong'/>"; status=1; fi
    echo '</testcase>'
  done
  echo '</testsuite>'
} >reports/shop.xml
exit $status
`

// project is a repository that uses the action, and its bare remote.
type project struct {
	t            *testing.T
	work, remote gittest.Repo
	binary       string
	runs         int
}

// event is something that starts a run of a workflow.
type event struct {
	name, ref, from, id, artifacts string
}

func newProject(t *testing.T, binary string) *project {
	if runtime.GOOS == "windows" {
		t.Skip("the steps are run with a Unix bash")
	}
	p := &project{t: t, work: gittest.New(t), remote: gittest.New(t), binary: binary}
	p.remote.Dir = filepath.Join(p.remote.Dir, ".git")
	p.remote.Git("config", "core.bare", "true")
	check(t, os.Chmod(p.work.Write("run-tests", runTests), 0o755))
	p.work.Write("all", "cart\ntill\n")
	return p
}

// commit makes the named tests the failing ones.
func (p *project) commit(red string) {
	p.work.Write("red", red)
	p.work.Commit(fmt.Sprint("Change ", p.runs))
}

func (p *project) publish(name, ref, from string) event {
	p.runs++
	p.work.Git("push", "-q", "-f", p.remote.Dir, "HEAD:"+ref)
	return event{name, ref, from, strconv.Itoa(p.runs), p.t.TempDir()}
}

func (p *project) push(red string) event {
	p.commit(red)
	return p.publish("push", "refs/heads/main", "")
}

// propose publishes a test merge of a change onto main.
func (p *project) propose(name, ref, from, red string) event {
	p.work.Git("checkout", "-q", "-B", "change", "main")
	p.commit(red)
	p.work.Git("checkout", "-q", "--detach", "main")
	p.work.Git("merge", "-q", "--no-ff", "-m", "Merge", "change")
	defer p.work.Git("checkout", "-q", "main")
	return p.publish(name, ref, from)
}

func (p *project) pullRequest(from, red string) event {
	return p.propose("pull_request", fmt.Sprintf("refs/pull/%d/merge", p.runs+1), from, red)
}

// history returns the remote's history commit, if it has one.
func (p *project) history() string {
	return p.remote.Git("for-each-ref", "refs/testdelta/history")
}

// job starts a job in a clone of depth 1.
func (p *project) job(e event) *job {
	clone, temp := p.remote.Shallow(e.ref), p.t.TempDir()
	clone.Git("remote", "add", "origin", "file://"+p.remote.Dir)
	payload := filepath.Join(temp, "event.json")
	check(p.t, os.WriteFile(payload, []byte(`{"repository": {"default_branch": "main"}}`), 0o666))
	actionPath, err := filepath.Abs(root)
	check(p.t, err)
	j := &job{t: p.t, clone: clone, binary: p.binary, artifacts: e.artifacts, context: values{}}
	j.env = []string{"RUNNER_OS=Linux", "RUNNER_TEMP=" + temp, "TESTDELTA_HISTORY="}
	for name, value := range (values{
		"actions": "true", "action_path": actionPath, "repository": "shop/shop", "job": "test",
		"event_name": e.name, "event_path": payload, "run_id": e.id, "run_attempt": "1",
		"sha": clone.Git("rev-parse", "HEAD"), "ref": e.ref, "ref_name": strings.TrimPrefix(e.ref, "refs/heads/"),
		"base_ref": when(e.from != "", "main"), "head_ref": when(e.from != "", "change"),
		"step_summary": filepath.Join(temp, "summary.md"),
	}) {
		j.context["github."+name] = value
		j.env = append(j.env, "GITHUB_"+strings.ToUpper(name)+"="+value)
	}
	j.context["github.event.pull_request.number"] = when(e.from != "", e.id)
	j.context["github.event.pull_request.head.repo.full_name"] = e.from
	return j
}

// tested starts a job and runs the tests.
func (p *project) tested(e event) *job {
	j := p.job(e)
	j.script(step{Run: "./run-tests"}, nil)
	return j
}
