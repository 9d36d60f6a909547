package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/shell"

	"github.com/testdelta/testdelta/internal/gittest"
)

// onlyParsed are the examples that name a server, or that need a series of commits with real tests.
var onlyParsed = []string{
	"testdelta history merge .testdelta/history --history postgres://ci@db/tests",
	"testdelta bisect TestCheckout",
	"testdelta bisect 'cart pays' --good v1.4.0 -- npm test",
}

// standIns are the programs that examples call. The one named testdelta notes
// each exit status of the real one, which a pipe or a later command would hide.
var standIns = map[string]string{
	"testdelta":     `"$REAL" "$@"; status=$?; echo $status >>"$STATUSES"; exit $status`,
	"go":            `printf '{"Action":"%s","Package":"shop","Test":"%s"}\n' run TestCheckout pass TestCheckout pass ""`,
	"pytest":        `cp main.xml "${1#--junitxml=}"`,
	"golangci-lint": `true`,
}

// project makes the files and the history that examples name, in a repository whose branch is one commit ahead of main.
const project = `
mkdir -p reports/unit build/test-results/test builds nightly-reports allure allure-results .config/fish/completions
cp "$EXAMPLES"/reports/main.xml "$EXAMPLES"/reports/change.xml .
for copy in junit.xml reports/unit build/test-results/test; do cp change.xml $copy; done
for folder in builds nightly-reports; do cp main.xml $folder/1.xml; cp change.xml $folder/2.xml; done
hitspec='{"summary":{"total":1},"tests":[{"name":"login","file":"a.http","passed":true,"duration":%d}]}'
printf "$hitspec" 100 >before.json
printf "$hitspec" 150 >after.json
echo '{"uuid":"u","name":"pays","fullName":"shop.pays","status":"passed"}' >allure-results/u-result.json
echo '{"uuid":"r","timestamp":1700000000000,"testResults":{"h":{"id":"u","name":"pays","fullName":"shop.pays","status":"passed"}}}' >allure/history.jsonl
echo 'checks: [{name: lint, run: golangci-lint run}]' >testdelta.yaml
echo 'quarantine: [{test: shop TestCheckout, reason: flaky}]' >>testdelta.yaml
echo '* @shop/payments' >CODEOWNERS
printf '%s\n' artifacts backup.jsonl >.gitignore
git add -A
git commit -q -m base
for remote in origin upstream; do git init -q --bare .git/$remote; git remote add $remote .git/$remote; done
git push -q origin main

go test -json >.git/go.jsonl
testdelta record main.xml .git/go.jsonl --run-id 1041
testdelta record main.xml --run-id 1042 --env mac
testdelta record main.xml --run-id 1040 --env linux
testdelta record main.xml --run-id 1043 --env linux --history artifacts/shard-1
testdelta history export >backup.jsonl
git switch -q -c topic
git commit -q --allow-empty -m change
`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readPage(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// shownCommands returns the lines that call testdelta in the manual's sh and yaml blocks and tables, and in the help.
func shownCommands(t *testing.T) []string {
	pages, err := filepath.Glob("../../docs/*.md")
	check(t, err)
	var lines []string
	for _, page := range append(pages, "../../README.md") {
		text := readPage(t, page)
		for _, block := range regexp.MustCompile("(?s)```(?:sh|yaml)\n(.*?)```").FindAllStringSubmatch(text, -1) {
			lines = append(lines, strings.Split(block[1], "\n")...)
		}
		for _, row := range regexp.MustCompile(`(?m)^\|.*`).FindAllString(text, -1) {
			for _, code := range regexp.MustCompile("`(.*?)`").FindAllStringSubmatch(row, -1) {
				lines = append(lines, code[1])
			}
		}
	}
	for queue := []*cobra.Command{rootCommand()}; len(queue) > 0; queue = append(queue[1:], queue[0].Commands()...) {
		lines = append(lines, strings.Split(queue[0].Example, "\n")...)
	}
	var commands []string
	calls := regexp.MustCompile(`(^|[ (])testdelta [-a-z]`)
	for _, line := range lines {
		if calls.MatchString(line) {
			commands = append(commands, strings.TrimLeft(line, "- "))
		}
	}
	slices.Sort(commands)
	return slices.Compact(commands)
}

func TestShownCommandsRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the examples are written for sh")
	}
	binary, err := exec.LookPath("testdelta")
	check(t, err)
	examples, err := filepath.Abs("../../examples")
	check(t, err)
	repo, bin := gittest.New(t), t.TempDir()
	for name, script := range standIns {
		check(t, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o777))
	}
	// Of the variables around the test only git's are kept, so that no CI system shows through.
	env := slices.DeleteFunc(os.Environ(), func(v string) bool { return !regexp.MustCompile(`^GIT_(CONFIG|AUTHOR|COMMITTER)_`).MatchString(v) })
	env = append(env, "PATH="+bin+":"+os.Getenv("PATH"), "REAL="+binary, "EXAMPLES="+examples, "status=0")
	sh := func(t *testing.T, dir, script string) {
		t.Helper()
		statuses := filepath.Join(t.TempDir(), "statuses")
		cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
		cmd.Dir, cmd.Env = dir, slices.Concat(env, []string{"HOME=" + dir, "STATUSES=" + statuses})
		out, err := cmd.CombinedOutput()
		got, _ := os.ReadFile(statuses) // none, if testdelta never ran
		if !regexp.MustCompile(`^([01]\n)+$`).Match(got) || (err != nil && !strings.HasSuffix(string(got), "1\n")) {
			t.Fatalf("%s\nexit statuses %q, shell: %v\n%s", script, strings.Fields(string(got)), err, out)
		}
	}
	sh(t, repo.Dir, "set -e"+project)

	commands := shownCommands(t)
	for _, command := range onlyParsed {
		if !slices.Contains(commands, command) {
			t.Errorf("%q is no longer shown", command)
		}
		fields, err := shell.Fields(command, nil)
		check(t, err)
		cmd, args, err := rootCommand().Find(fields[1:])
		check(t, err)
		check(t, cmd.ParseFlags(args))
		check(t, cmd.ValidateArgs(cmd.Flags().Args()))
	}
	for i, command := range commands {
		if slices.Contains(onlyParsed, command) {
			continue
		}
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			if strings.Contains(command, "://") {
				t.Fatalf("%q names a server: list it in onlyParsed", command)
			}
			if strings.HasPrefix(command, "eval ") { // the script is for another shell
				command = ": " + strings.TrimPrefix(command, "eval ")
			}
			t.Log(command)
			dir := t.TempDir()
			check(t, os.CopyFS(dir, os.DirFS(repo.Dir)))
			sh(t, dir, command)
		})
	}
}

func TestReadmeShowsTheRealOutput(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the demo is written for sh")
	}
	shown := regexp.MustCompile("(?s)sh examples/demo.sh .*?```text\n(.*?)\n```").FindStringSubmatch(readPage(t, "../../README.md"))
	if shown == nil {
		t.Fatal("the README does not show the demo with its output")
	}
	demo := exec.CommandContext(t.Context(), "sh", "../../examples/demo.sh")
	demo.Env = append(os.Environ(), "GITHUB_ACTIONS=true") // it ignores the CI system around it
	out, err := demo.Output()
	check(t, err)
	for paragraph := range strings.SplitSeq(shown[1]+"\n\nexit status 1", "\n\n") {
		if !strings.Contains(string(out), "\n"+paragraph+"\n") {
			t.Errorf("the README shows\n%s\nbut the demo prints\n%s", paragraph, out)
		}
	}
}

func TestVersionAndCompletion(t *testing.T) {
	for _, c := range []struct {
		args, want string
		status     int
	}{
		{"--version", `^testdelta version \S+\n$`, 0},
		{"completion bash", `complete .*-F __start_testdelta testdelta`, 0},
		{"completion zsh", `^#compdef testdelta`, 0},
		{"completion fish", `complete -c testdelta`, 0},
		{"completion powershell", `Register-ArgumentCompleter -CommandName 'testdelta'`, 0},
		{"completion csh", `unknown shell "csh"`, 2},
		{"completion", `takes one shell`, 2},
		{"__complete history pru", `^prune\t`, 0}, // what the scripts ask
		{"__complete gate --exit", `^--exit-code\t`, 0},
	} {
		var out strings.Builder
		got := execute(t.Context(), strings.Fields(c.args), strings.NewReader(""), &out, &out)
		if got != c.status || !regexp.MustCompile(c.want).MatchString(out.String()) {
			t.Errorf("%s: exit status %d, want %d and a match of %s in\n%s", c.args, got, c.status, c.want, &out)
		}
	}
}
