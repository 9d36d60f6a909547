//go:build unix

package verify_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/gate/config"
	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/verify"
)

// repo returns a repository with some files committed, on a branch of its own.
func repo(t *testing.T, files ...string) gittest.Repo {
	for _, name := range []string{"CI", "GITHUB_ACTIONS", "GITLAB_CI"} {
		t.Setenv(name, "")
	}
	r := gittest.New(t)
	for pair := range slices.Chunk(files, 2) {
		r.Write(pair[0], pair[1])
	}
	r.Commit("base")
	r.Git("checkout", "-qb", "topic")
	return r
}

// expect runs a job and checks its verdicts, and that it left the repository as it was.
func expect(t *testing.T, r gittest.Repo, job verify.Job, want string) *gate.Outcome {
	t.Helper()
	state := func() string {
		index, _ := os.ReadFile(filepath.Join(r.Dir, ".git", "index"))
		return r.Git("worktree", "list") + r.Git("for-each-ref") + string(index)
	}
	before := state()
	job.Dir = filepath.Join(r.Dir, job.Dir)
	o, err := job.Verify(t.Context())
	if state() != before {
		t.Error("the repository changed")
	}
	var got []string
	if err != nil {
		if !strings.HasPrefix(want, "error: ") || !strings.Contains(err.Error(), want[len("error: "):]) {
			t.Fatalf("got the error %q, want %q", err, want)
		}
		return nil
	}
	for _, test := range slices.Concat(o.Tests, o.Removed) {
		if test.Verdict != "" {
			got = append(got, test.Name+" "+string(test.Verdict))
		}
	}
	slices.Sort(got)
	if d := cmp.Diff(want, strings.Join(got, ", ")); d != "" {
		t.Error(d)
	}
	return o
}

func checks(list ...config.Check) verify.Job { return verify.Job{Config: config.Config{Checks: list}} }

func lint(run string) verify.Job { return checks(config.Check{Name: "lint", Run: run}) }

func TestFindingsAreComparedOneByOne(t *testing.T) {
	r := repo(t, "sub/notes.md", "TODO one\nTODO two\n")
	job := lint(`grep -Hn TODO "$PWD"/*.md; echo "Found $(cat *.md | grep -c TODO) errors in 0.$$s"; exit 1`)
	job.Dir = "sub"
	r.Write("sub/notes.md", "a title\n\nTODO two\n")
	expect(t, r, job, "lint inherited")
	r.Write("sub/notes.md", "TODO two\nTODO three\n")
	if got := expect(t, r, job, "lint introduced").Tests[0]; got.Message != "sub/notes.md:2:TODO three" || got.Rerun != job.Checks[0].Run {
		t.Errorf("message %q, rerun %q", got.Message, got.Rerun)
	}
}

func TestACountThatRisesIsAFinding(t *testing.T) {
	r := repo(t, "n", "1")
	r.Write("n", "2")
	expect(t, r, lint(`echo "it went wrong"; echo "$(cat n) tests failed"; exit 1`), "lint introduced")
}

func TestMissingEvidence(t *testing.T) {
	r := repo(t, "a", "")
	r.Write("new.sh", "echo wrong; exit 1")
	expect(t, r, lint("false"), "lint unproven")
	expect(t, r, lint("test ! -e new.sh"), "lint introduced")
	expect(t, r, lint("no-such-command"), "error: cannot start")
	expect(t, r, verify.Job{Command: []string{"no-such-command"}}, "error: cannot start")
	expect(t, r, verify.Job{}, "error: nothing to run")
	expect(t, r, verify.Job{Base: "nowhere", Command: []string{"true"}}, "error: no merge base")
	expect(t, r, checks(
		config.Check{Name: "new", Run: "test -e new.sh || exit 127; sh new.sh"}, config.Check{Name: "old", Run: "echo wrong; false"},
	), "new unproven, old inherited")
	job := lint("echo wrong; false")
	job.NoBase = true
	expect(t, r, job, "lint unproven")
}

func TestTheBaseOfACleanCommitIsItsParentOrWhatWasPushed(t *testing.T) {
	r, job := repo(t), lint("! ls bad")
	r.Git("checkout", "-q", "main")
	expect(t, r, lint("echo wrong; false"), "lint unproven")
	r.Git("update-ref", "refs/remotes/origin/main", "HEAD")
	r.Write("bad", "")
	r.Commit("breaks")
	r.Commit("harmless")
	expect(t, r, job, "lint introduced")
	r.Git("update-ref", "refs/remotes/origin/main", "HEAD")
	expect(t, r, job, "lint inherited")
}

func TestPathsAndSetup(t *testing.T) {
	r := repo(t, ".gitignore", "deps\n", "web/a.js", "")
	r.Write("deps", "the standing error")
	r.Write("web/a.js", "changed")
	web := config.Check{Name: "web", Run: "cat deps; false", Paths: []string{"web"}, Setup: "printf 'the standing error' > deps"}
	expect(t, r, checks(web, config.Check{Name: "api", Run: "false", Paths: []string{"**/*.go"}}), "web inherited")
	web.Setup = "echo no network; false"
	if reason := expect(t, r, checks(web), "web unproven").Tests[0].Reason; !strings.Contains(reason, "no network") {
		t.Error(reason)
	}
}

func TestOnlyFreshReportsAreRead(t *testing.T) {
	const report = `<testsuite><testcase name="old"><failure message="x"/></testcase><testcase name="pay">%s</testcase></testsuite>`
	r := repo(t, ".gitignore", "out\n", "next.xml", fmt.Sprintf(report, ""))
	r.Write("next.xml", fmt.Sprintf(report, "<failure/>"))
	r.Write("out/left.xml", `<testsuite><testcase name="left"><failure/></testcase></testsuite>`)
	job := verify.Job{Command: []string{"sh", "-c", "mkdir -p out; cp next.xml out/r.xml; false"}, Reports: []string{"out"}}
	expect(t, r, job, "old inherited, pay introduced")
	job.Command = []string{"true"}
	expect(t, r, job, "error: wrote no report")
}

func TestTheBaseRunsOnce(t *testing.T) {
	r, log := repo(t, "a", ""), filepath.Join(t.TempDir(), "log")
	r.Write("a", "changed")
	job := lint("echo >> " + log + "; echo wrong; false")
	expect(t, r, job, "lint inherited")
	expect(t, r, job, "lint inherited")
	job.NoCache = true
	expect(t, r, job, "lint inherited")
	if runs, _ := os.ReadFile(log); len(runs) != 5 {
		t.Errorf("%d runs, want 2, 1 and 2", len(runs))
	}
}

func TestAHooksEnvironmentDoesNotReachTheIndex(t *testing.T) {
	r := repo(t, "a", "")
	r.Write("a", "staged")
	r.Git("add", "a")
	t.Setenv("GIT_INDEX_FILE", filepath.Join(r.Dir, ".git", "index"))
	expect(t, r, lint("echo wrong; false"), "lint inherited")
}

func TestATimeoutOrAnInterruptionEndsEveryProcess(t *testing.T) {
	r, pids := repo(t, "slow", ""), filepath.Join(t.TempDir(), "pids")
	hang := "sleep 600 & echo $! >> " + pids + "; wait"
	r.Commit("harmless")
	expect(t, r, checks(config.Check{Name: "hang", Run: hang, Timeout: 200 * time.Millisecond}), "hang unproven")

	r.Git("rm", "-q", "slow")
	ctx, cancel := context.WithCancel(t.Context())
	marker := filepath.Join(t.TempDir(), "at-base")
	go func() {
		for _, err := os.Stat(marker); err != nil && ctx.Err() == nil; _, err = os.Stat(marker) {
			time.Sleep(10 * time.Millisecond)
		}
		cancel()
	}()
	job := lint("test -e slow || exit 1; sleep 600 & echo $! >> " + pids + "; touch " + marker + "; wait")
	job.Dir = r.Dir
	if _, err := job.Verify(ctx); err == nil || strings.Contains(r.Git("worktree", "list"), "\n") {
		t.Errorf("error %v, work trees %s", err, r.Git("worktree", "list"))
	}
	listed, _ := os.ReadFile(pids)
	if len(listed) == 0 {
		t.Error("no process was started")
	}
	for _, text := range strings.Fields(string(listed)) {
		pid, _ := strconv.Atoi(text)
		for tries := 0; alive(pid); tries++ {
			if time.Sleep(10 * time.Millisecond); tries == 1000 {
				t.Fatalf("process %d lives on", pid)
			}
		}
	}
}

// alive takes a zombie, which a container may never reap, for dead.
func alive(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

func TestWhatChecksWriteIsNoEdit(t *testing.T) {
	r := repo(t)
	r.Git("checkout", "-q", "main")
	r.Write("bad", "")
	r.Commit("breaks")
	for range 2 {
		expect(t, r, lint("date > made.bin; ! ls bad"), "lint introduced")
	}
}

func TestFindingsKeepTheirFileAndFollowItsRename(t *testing.T) {
	r := repo(t, "a.js", "  1:1 no-undef\n", "b.js", "  1:1 semi\n  2 | x = 1\n")
	job := lint(`for f in *.js; do echo $f; cat $f; done; false`)
	r.Git("mv", "a.js", "c.js")
	r.Write("b.js", "  7:1 semi\n  8 | x = 2\n")
	expect(t, r, job, "lint inherited")
	r.Write("b.js", "  1:1 no-undef\n")
	r.Write("c.js", "  1:1 semi\n")
	expect(t, r, job, "lint introduced")
}

func TestACrashBesideAnOldFailureBlocks(t *testing.T) {
	const run = `echo '<testsuite><testcase name="old"><failure/></testcase>%s</testsuite>' > r.xml; exit %d`
	r := repo(t, "t.sh", fmt.Sprintf(run, `<testcase name="pay"/>`, 1))
	job := checks(config.Check{Name: "unit", Run: "sh t.sh", Report: []string{"r.xml"}})
	r.Write("t.sh", fmt.Sprintf(run, "", 1))
	expect(t, r, job, "old inherited, pay unproven")
}
