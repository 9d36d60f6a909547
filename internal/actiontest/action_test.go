package actiontest

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const (
	own  = "shop/shop"
	fork = "other/shop"
)

// expect runs the action on the tests' reports, and checks its status and whether it pushed.
func (p *project) expect(what string, j *job, with values, want int, wantPush bool) {
	p.t.Helper()
	inputs := values{"reports": "reports/**/*.xml"}
	maps.Copy(inputs, with)
	before := p.history()
	status, output := j.action(inputs)
	if pushed := p.history() != before; status != want || output != strconv.Itoa(want) || pushed != wantPush {
		p.t.Fatalf("%s: status %d, output %q, pushed %t; want %d, pushed %t\n%s", what, status, output, pushed, want, wantPush, j.log)
	}
}

func (j *job) logged(text string) {
	j.t.Helper()
	if !strings.Contains(j.log, text) {
		j.t.Errorf("the log lacks %q:\n%s", text, j.log)
	}
}

func TestAction(t *testing.T) {
	// The test cache cannot see what the action's build reads, unless the test lists those folders too.
	check(t, filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		return err
	}))
	p := newProject(t, "")
	j := p.tested(p.push(""))
	j.env = append(j.env, "GOOS=plan9", "GOFLAGS=-mod=vendor") // the job's own settings
	p.expect("building the command", j, nil, 0, true)

	for name, test := range map[string]func(*testing.T, *project){
		"events": testEvents, "inputs": testInputs, "remote": testRemote, "run": testRun, "run's command": testRunCommand,
		"depth 1": testDepthOne, "recipes": testRecipes, "one job": testOneJob, "matrix": testMatrix,
	} {
		t.Run(name, func(t *testing.T) { test(t, newProject(t, j.binary)) })
	}
}

func testEvents(_ *testing.T, p *project) {
	p.expect("a first push, with a failure", p.tested(p.push("cart")), nil, 1, true)
	p.expect("a pull request that inherits it", p.tested(p.pullRequest(own, "cart")), nil, 0, false)
	p.expect("a pull request that breaks a test", p.tested(p.pullRequest(own, "cart till")), nil, 1, false)
	p.expect("a pull request told to record", p.tested(p.pullRequest(own, "cart")), values{"record": "true"}, 0, true)
	p.expect("a fork told to record", p.tested(p.pullRequest(fork, "cart")), values{"record": "true"}, 0, false)
	p.expect("a merge queue", p.tested(p.propose("merge_group", "refs/heads/gh-readonly-queue/main/pr-1", "", "cart")), nil, 0, true)
	p.expect("a push that breaks a test", p.tested(p.push("cart till")), nil, 1, true)
	p.expect("a push after it, told not to record", p.tested(p.push("cart till")), values{"record": "false"}, 0, false)
}

func testInputs(t *testing.T, p *project) {
	j := p.tested(p.push(""))
	p.expect("no reports", j, values{"reports": " \n"}, 2, false)
	p.expect("an unknown choice", j, values{"record": "yes"}, 2, false)
	p.expect("a crashed runner", j, values{"exit-code": "139", "record": "false"}, 1, false)
	p.expect("a folder, blanks and CRLF", j, values{"working-directory": "reports", "reports": "\r\n  shop.xml \r\n", "record": "false"}, 0, false)

	marker := filepath.Join(t.TempDir(), "ran")
	hostile := strings.ReplaceAll("$(touch @) `touch @`; touch @ \"; touch @; \" '; touch @; '", "@", marker)
	for name := range readAction(t).Inputs {
		if name != "working-directory" && name != "run" {
			j.action(values{"reports": "reports", "record": "false", name: hostile})
			j.action(values{"run": "true", "record": "false", name: hostile})
		}
		if _, err := os.Stat(marker); err == nil {
			t.Fatalf("the input %s was run as a command", name)
		}
	}
	j.clone.Write("a $(b) c.xml", read(t, filepath.Join(j.clone.Dir, "reports/shop.xml")))
	p.expect("odd names", j, values{"reports": "a $(b) c.xml", "env": "d; $(e) *"}, 0, true)
	j.script(step{Run: `"$BINARY" history list`, Env: values{"BINARY": j.binary}}, nil)
	j.logged("d; $(e) *")
}

func testRemote(t *testing.T, p *project) {
	green, red := p.tested(p.push("")), p.tested(p.push("cart"))
	check(t, os.Chmod(p.remote.Write("hooks/pre-receive", "#!/bin/sh\nexit 1\n"), 0o755))
	for want, j := range []*job{green, red} {
		p.expect("a refused push", j, nil, want, false)
		j.logged("::warning title=testdelta::The history could not be pushed")
	}
	green.clone.Git("remote", "set-url", "origin", filepath.Join(t.TempDir(), "gone"))
	p.expect("a failed pull", green, nil, 2, false)
	green.logged("::error title=testdelta::The history could not be pulled")
}

func testOneJob(t *testing.T, p *project) {
	steps := workflows(t)["reports"].Jobs["test"].Steps
	run := func(e event, want int) {
		t.Helper()
		j := p.job(e)
		if status := j.steps(steps, j.context); status != want {
			t.Fatalf("%s: status %d, want %d\n%s", e.name, status, want, j.log)
		}
		for _, file := range []string{filepath.Join(j.clone.Dir, "comment.md"), j.context["github.step_summary"]} {
			if text := read(t, file); !strings.Contains(text, "cart") {
				t.Errorf("%s does not name the red test:\n%s", file, text)
			}
		}
	}
	run(p.push("cart"), 1)
	run(p.pullRequest(fork, "cart"), 0) // a fork's, which does not comment
}

func testMatrix(t *testing.T, p *project) {
	jobs := workflows(t)["matrix"].Jobs
	if jobs["gate"].If != "always()" {
		t.Error("the gate does not run after a shard died")
	}
	// run runs the legs that live, each a system and a shard, and then the gate.
	run := func(what string, e event, want int, legs ...string) {
		t.Helper()
		for _, leg := range legs {
			j := p.job(e)
			j.context["matrix.os"], j.context["matrix.shard"], _ = strings.Cut(leg, "/")
			if status := j.steps(jobs["test"].Steps, j.context); status != 0 {
				t.Fatalf("%s: %s has status %d\n%s", what, leg, status, j.log)
			}
		}
		j, before := p.job(e), p.history()
		j.env = append(j.env, "GITHUB_JOB=gate")
		j.context["needs.test.result"] = when(len(legs) == 4, "success")
		status := j.steps(jobs["gate"].Steps, j.context)
		if pushed := p.history() != before; status != want || pushed != (e.name == "push") {
			t.Fatalf("%s: status %d, want %d; pushed %t\n%s", what, status, want, pushed, j.log)
		}
	}
	all := []string{"linux/1", "linux/2", "mac/1", "mac/2"}
	run("a first push, with a failure", p.push("cart"), 1, all...)
	run("a pull request that inherits it", p.pullRequest(own, "cart"), 0, all...)
	run("a pull request that breaks a test", p.pullRequest(own, "cart till"), 1, all...)
	run("a shard died", p.pullRequest(own, "cart"), 2, all[:3]...)
	run("an environment died", p.pullRequest(own, "cart"), 2, all[:2]...)
	run("all died", p.pullRequest(own, "cart"), 2)
}
