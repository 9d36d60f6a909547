package runnertest

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/run"
	"github.com/testdelta/testdelta/runner"
)

// Verdicts checks that package run, with this runner and no history, tells a regression,
// an inherited failure, an old flake and a new flake apart. It needs git, starts the
// runner some thirty times, and changes the current folder and the environment.
func Verdicts(t *testing.T, p Project) {
	last := len(p.Names) - 1
	base := map[int]string{1: "F", 2: "FF."}
	change := map[int]string{0: "F", last: "FFF."} // a cycle of three would keep step with one try here and two at the base
	maps.Copy(change, base)
	want := map[int]gate.Verdict{0: gate.Introduced, 1: gate.Inherited, 2: gate.Flaky, last: gate.Introduced}
	p.settle(t, p.Command, base, change, want)
}

// HiddenFailures checks that a standing failure hides no regression behind it when the
// runner stops at the first failure. It needs what [Verdicts] does.
func HiddenFailures(t *testing.T, p Project) {
	last := len(p.Names) - 1
	want := map[int]gate.Verdict{0: gate.Inherited, 1: gate.Introduced, last: gate.Introduced}
	p.settle(t, p.FailFast, map[int]string{0: "F"}, map[int]string{0: "F", 1: "F", last: "F"}, want)
}

// Crash checks that a crash which the change brings blocks beside a standing failure. It needs what [Verdicts] does.
func Crash(t *testing.T, p Project) {
	last := len(p.Names) - 1
	if o := p.judge(t, p.Command, map[int]string{0: "F"}, map[int]string{0: "F", last - 1: "C"}); o.Passed() {
		t.Errorf("a new crash passed: %v", verdictsOf(o, len(p.Names)))
	}
}

// Judge is for checks of your own. It commits the project with the files of base written
// over it, then those of change on a branch, and returns what package run makes of a command.
// The project's faults are files too, such as "faults/0". It needs what [Verdicts] does.
func Judge(t *testing.T, p Project, c runner.Command, base, change map[string]string) *gate.Outcome {
	t.Helper()
	f := p.newFolder(t, p.tests())
	return f.judge(c, func() { WriteFiles(t, f.dir, base) }, func() { WriteFiles(t, f.dir, change) })
}

func (p Project) settle(t *testing.T, c runner.Command, base, change map[int]string, want map[int]gate.Verdict) {
	t.Helper()
	o := p.judge(t, c, base, change)
	if d := cmp.Diff(want, verdictsOf(o, len(p.Names))); d != "" {
		t.Errorf("verdicts by test number (-want +got):\n%s", d)
		for _, test := range o.Tests {
			t.Logf("%s: %s %s: %s %s", test.ID, test.Status, test.Verdict, test.Reason, test.Trace)
		}
	}
}

// judge commits a project with some faults, changes those on a branch, and judges that.
func (p Project) judge(t *testing.T, c runner.Command, base, change map[int]string) *gate.Outcome {
	t.Helper()
	f := p.newFolder(t, p.tests())
	return f.judge(c, func() { f.setFaults(base) }, func() { f.setFaults(change) })
}

// judge commits each of some edits, the first on the base branch, and judges the last.
func (f *folder) judge(c runner.Command, edits ...func()) *gate.Outcome {
	t, p := f.t, f.Project
	t.Helper()
	t.Chdir(f.dir)
	for _, name := range []string{"CI", "GITHUB_ACTIONS", "GITLAB_CI"} {
		t.Setenv(name, "")
	}
	f.must(os.WriteFile(filepath.Join(f.dir, ".gitignore"), []byte(p.Ignore), 0o666))
	f.git("init", "--quiet", "--initial-branch=main")
	for i, edit := range edits {
		edit()
		f.git("add", "--all")
		f.git("commit", "--quiet", "--message="+strconv.Itoa(i))
		f.git("checkout", "--quiet", "-B", "topic")
	}
	job := run.Job{Tests: run.Tests{Command: f.command(c), Runners: []runner.Runner{p.Runner}}}
	job.Store, job.Run.Base, job.Run.Branch = new(history.Memory), "main", "topic"
	job.Budget = time.Hour // a slow runner on a busy machine must get the same verdicts
	o, err := job.Settle(t.Context())
	f.must(err)
	return o
}

func (f *folder) git(args ...string) {
	f.t.Helper()
	args = append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"}, args...)
	if out, err := exec.CommandContext(f.t.Context(), "git", args...).CombinedOutput(); err != nil {
		f.t.Fatalf("git: %v\n%s", err, out)
	}
}

// verdictsOf returns the verdict on each numbered failure. Any other that blocks has the number -1.
func verdictsOf(o *gate.Outcome, tests int) map[int]gate.Verdict {
	verdicts := map[int]gate.Verdict{}
	for _, test := range o.Tests {
		n := tests - 1
		for n >= 0 && !isFault(test.Result, n) {
			n--
		}
		if !test.Folded && (n >= 0 || test.Blocking) {
			verdicts[n] = test.Verdict
		}
	}
	return verdicts
}
