package judge_test

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/judge"
)

// project is a repository, which is the current folder, and its history.
type project struct {
	*testing.T
	gittest.Repo
	store history.Store
}

func newProject(t *testing.T) project {
	for _, name := range []string{"CI", "GITHUB_ACTIONS", "GITLAB_CI", "BUILDKITE", "CIRCLECI", "JENKINS_URL", "JENKINS_HOME"} {
		t.Setenv(name, "")
	}
	p := project{t, gittest.New(t), &history.Memory{}}
	t.Chdir(p.Dir)
	return p
}

func (p project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// report writes a JUnit report, like no other, of results such as "pay passed" or "pay failed: no tax row".
func (p project) report(results ...string) string {
	p.Helper()
	path := filepath.Join(p.TempDir(), "junit.xml")
	text := fmt.Sprintf("<!-- %s --><testsuite>", html.EscapeString(filepath.Base(filepath.Dir(path))))
	for _, result := range results {
		head, message, _ := strings.Cut(result, ": ")
		name, status, _ := strings.Cut(head, " ")
		body := map[string]string{
			"skipped": "<skipped/>", "failed": `<failure message="` + message + `"/>`, "retried": `<flakyFailure message="` + message + `"/>`,
		}[status]
		text += fmt.Sprintf(`<testcase classname="shop" name="%s">%s</testcase>`, name, body)
	}
	p.must(os.WriteFile(path, []byte(text+"</testsuite>"), 0o600))
	return path
}

// option sets what a flag would.
type option func(*judge.Job)

func exit(status int) option    { return func(j *judge.Job) { j.Loader.ExitCode = status } }
func base(branch string) option { return func(j *judge.Job) { j.Run.Base = branch } }
func id(run string) option      { return func(j *judge.Job) { j.Run.ID = run } }
func recording(j *judge.Job)    { j.Record = true }

func shard(index int) option {
	return func(j *judge.Job) { j.Run.Shard.Index, j.Run.Shard.Total = index, 2 }
}

func (p project) job(options ...option) *judge.Job {
	p.Helper()
	c, err := config.Load("")
	p.must(err)
	job := &judge.Job{Config: c, Store: p.store}
	for _, set := range options {
		set(job)
	}
	return job
}

// record stores reports, which are given with spaces between them.
func (p project) record(reports string, options ...option) {
	p.Helper()
	_, _, err := p.job(options...).Save(p.Context(), strings.Fields(reports)...)
	p.must(err)
}

func (p project) gate(reports string, options ...option) *gate.Outcome {
	p.Helper()
	o, err := p.job(options...).Check(p.Context(), strings.Fields(reports)...)
	p.must(err)
	return o
}

// blocks checks which rules an outcome breaks.
func (p project) blocks(what string, o *gate.Outcome, rules string) {
	p.Helper()
	var got []string
	for _, v := range o.Violations {
		got = append(got, v.Rule)
	}
	if strings.Join(got, " ") != rules {
		p.Errorf("%s: got %+v, want %q", what, o.Violations, rules)
	}
}

// inShallowClone moves to a clone of depth 1, as GitLab makes it for a push to the branch topic.
func (p project) inShallowClone() {
	const branch = "topic"
	p.Chdir(p.Shallow(branch).Dir)
	p.Setenv("GITLAB_CI", "true")
	for _, name := range []string{"PIPELINE_ID", "JOB_NAME", "JOB_ID", "COMMIT_SHA", "MERGE_REQUEST_IID", "MERGE_REQUEST_DIFF_BASE_SHA"} {
		p.Setenv("CI_"+name, "")
	}
	p.Setenv("CI_DEFAULT_BRANCH", "main")
	p.Setenv("CI_COMMIT_REF_NAME", branch)
}
