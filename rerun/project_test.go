//go:build unix

package rerun_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/run"
)

// testRunner runs the lines of the files in tests/, all in one shell. A file is a group. A line is "test NAME CODE",
// and the test fails with what its code prints. In that code, $n counts the test's runs on both sides, from 1.
const testRunner = `echo >>"$CALLS/starts"
{ echo '<testsuite>'; for file in tests/*; do
	group=${file#tests/}
	while read -r _ name code; do
		[ -z "$TESTDELTA_TESTS" ] || grep -q "\"$group\",\"name\":\"$name\"" "$TESTDELTA_TESTS" || continue
		n=0; [ ! -f "$CALLS/$name" ] || read -r n <"$CALLS/$name"; echo $((n += 1)) >"$CALLS/$name"
		eval "$code" >"$CALLS/said" 2>&1; said=; read -r said <"$CALLS/said"
		echo "<testcase classname='$group' name='$name'>${said:+<failure>$said</failure>}</testcase>"
		[ -z "$said" ] || { red=1; [ -z "$STOP" ] || break 2; }
	done <"$file"
done; echo '</testsuite>'; } >report.xml
exit ${red:-0}
`

// project is a repository whose tests are run by testRunner.
type project struct {
	gittest.Repo
	t     *testing.T
	calls string
	job   *run.Job
}

// newProject commits a group of tests named cart on the base branch, and starts a branch.
func newProject(t *testing.T, cart ...string) *project {
	p := &project{gittest.New(t), t, t.TempDir(), new(run.Job)}
	for name, value := range map[string]string{"CI": "", "GITHUB_ACTIONS": "", "GITLAB_CI": "", "CALLS": p.calls} {
		t.Setenv(name, value)
	}
	t.Chdir(p.Dir)
	p.Write("run.sh", testRunner)
	p.Write(".gitignore", "report.xml\n/out\n")
	p.group("cart", cart...)
	p.Commit("base")
	p.Git("checkout", "-qb", "topic")
	p.job.Command.Shell, p.job.Rerun, p.job.Reports, p.job.Store = "sh run.sh", "sh run.sh", []string{"report.xml"}, new(history.Memory)
	return p
}

// group writes a group of tests, each given as its name and its code.
func (p *project) group(name string, tests ...string) {
	p.Write("tests/"+name, "test "+strings.Join(tests, "\ntest ")+"\n")
}

// expect runs the job. It checks the verdicts, and whether the change passes.
func (p *project) expect(passes bool, want string) *gate.Outcome {
	p.t.Helper()
	o, err := p.job.Settle(p.t.Context())
	if err != nil {
		p.t.Fatal(err)
	}
	var got, reasons []string
	for _, test := range o.Tests {
		if test.Verdict != "" {
			got, reasons = append(got, test.Name+" "+string(test.Verdict)), append(reasons, test.Reason)
		}
	}
	slices.Sort(got)
	if d := cmp.Diff(want, strings.Join(got, ", ")); d != "" || o.Passed() != passes {
		p.t.Errorf("passed: %v, with the reasons %q\n%s", o.Passed(), reasons, d)
	}
	return o
}

// starts returns how often the runner has started.
func (p *project) starts() int {
	lines, _ := os.ReadFile(filepath.Join(p.calls, "starts"))
	return len(lines)
}
