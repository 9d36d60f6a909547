package actiontest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func testRun(_ *testing.T, p *project) {
	with := values{"run": "./run-tests"}
	p.push("cart")
	p.expect("with no history, a pull request that inherits a failure", p.job(p.pullRequest(own, "cart")), with, 0, false)
	j := p.job(p.pullRequest(fork, "cart till"))
	p.expect("a pull request that breaks a test", j, with, 1, false)
	j.logged("0 of 3 at")
	p.expect("a push that breaks a test", p.job(p.push("cart till")), with, 1, true)
	p.expect("a shard", p.job(p.pullRequest(own, "cart till")), values{"run": "./run-tests --shard 1/2", "shard": "1/2"}, 0, false)
	p.expect("an exit code too", j, values{"run": "./run-tests", "exit-code": "1"}, 2, false)
	p.expect("a folder to record to", j, values{"run": "./run-tests", "record-to": "shard"}, 2, false)
}

func testRunCommand(t *testing.T, p *project) {
	j := p.job(p.push(""))
	words := filepath.Join(t.TempDir(), "words")
	j.binary = j.clone.Write("echo-words", "#!/bin/sh\nprintf '[%s]' \"$@\" \"$INPUT_RUN$BINARY\" >"+words)
	check(t, os.Chmod(j.binary, 0o755))
	const script = "[bash][--noprofile][--norc][-eo][pipefail][-c]"
	for line, want := range map[string]string{
		"go test ./...\r\n":                     "[go][test][./...]",
		`go test -run 'A|B' "$RUNNER_OS x" al*`: "[go][test][-run][A|B][Linux x][all]",
		"pytest \\\n  -q":                       "[pytest][-q]",
		"A=1 pytest":                            "[env][A=1][pytest]",
		"make && make test":                     script + "[make && make test]",
		"make\nmake test\n":                     script + "[make\nmake test]",
		`jest "$(ls)" # all`:                    script + `[jest "$(ls)" # all]`,
	} {
		if j.action(values{"run": line, "record": "false"}); read(t, words) != "[run][--partial=false][--]"+want+"[]" {
			t.Errorf("%q became %s, want %s", line, read(t, words), want)
		}
	}
	j.action(values{"run": "make", "reports": "a b\nc", "args": "--setup=npm run build", "record": "false"})
	if got, want := read(t, words), "[run][--report=a b][--report=c][--partial=false][--setup=npm run build][--][make][]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// testDepthOne removes a test beside a standing failure. Only the base commit shows that this is no crash.
func testDepthOne(_ *testing.T, p *project) {
	p.work.Write("run-tests", strings.Replace(runTests, " all)", " tests/shop.t)", 1))
	p.work.Write("tests/shop.t", "cart\ntill\n")
	p.expect("a first push", p.tested(p.push("cart")), nil, 1, true)
	p.work.Write("tests/shop.t", "cart\n")
	e := p.pullRequest(own, "cart")
	j := p.tested(e)
	p.expect("a pull request that removes a test", j, values{"exit-code": "1"}, 0, false)

	j = p.tested(e)
	j.context["github.event.merge_group.base_sha"] = strings.Repeat("1", 40)
	p.expect("a base that cannot be fetched", j, values{"exit-code": "1"}, 1, false)
	j.logged("::warning title=testdelta::The base commit could not be fetched")
}

func testRecipes(t *testing.T, p *project) {
	p.work.Write("go.mod", "module shop\n")
	p.work.Write("a_test.go", `package shop
import ("os"; "testing")
func TestCart(t *testing.T) { t.Error("cart is wrong") }
func TestTill(t *testing.T) { if red, _ := os.ReadFile("red"); len(red) > 0 { t.Error("till is wrong") } }`)
	p.push("")
	for want, red := range []string{"", "till"} {
		j := p.job(p.pullRequest(own, red))
		if status := j.steps(workflows(t)["go"].Jobs["test"].Steps, j.context); status != want {
			t.Errorf("status %d, want %d\n%s", status, want, j.log)
		}
	}
}
