//go:build unix

package bisect_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/bisect"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/gittest"
)

// script runs one test. Its state is a letter: it passes, Fails, fails in an Other way, does not Build,
// does not Load, or is flaky.
const script = `echo >> "$CALLS"; body=
case $(cat state) in
F) body='<failure message="lost"/>' ;;
O) body='<failure message="no such table"/>' ;;
B) exit 2 ;;
L) echo '<testsuite name="pytest"><testcase classname="" name="shop"><error message="collection failure"/></testcase></testsuite>' > r.xml; exit 2 ;;
'~') [ $(($(wc -l < "$CALLS") * 7 % 10)) -lt 4 ] && body='<failure message="lost"/>' ;;
esac
echo "<testsuite><testcase classname='shop' name='pay'>$body</testcase></testsuite>" > r.xml; [ -z "$body" ]`

// commitStates makes a commit for each letter, and returns a job over them all.
func commitStates(t *testing.T, states string) (*bisect.Job, []string) {
	r := gittest.New(t)
	r.Write("test.sh", script)
	var commits []string
	for i, state := range states {
		r.Write("state", string(state))
		commits = append(commits, r.Commit(fmt.Sprint("commit ", i)))
	}
	j := &bisect.Job{Test: "pay", Good: commits[0]}
	j.Store, j.Reports = new(history.Memory), []string{"r.xml"}
	j.Command.Dir, j.Command.Shell, j.Command.Env = r.Dir, "sh test.sh", []string{"CALLS=" + t.TempDir() + "/calls"}
	return j, commits
}

func TestFind(t *testing.T) {
	for states, want := range map[string]string{
		"......FFFF": "commit 6",
		".B.BB..FBF": "commit 7",
		".FLLLLLLFF": "commit 1",
		"..OO...FFF": "commit 7",
		"....~~~~":   "commit 4",
		"...BBFFF":   "commit 3, commit 4, commit 5: the test cannot be run",
		"FFFFFF":     ": the test fails at",
		"....":       ": the test never failed",
	} {
		t.Run(states, func(t *testing.T) {
			j, _ := commitStates(t, states)
			found, err := j.Find(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			var subjects []string
			for _, s := range found.Suspects {
				subjects = append(subjects, s.Subject)
			}
			got := strings.Join(subjects, ", ")
			if found.Commit == "" {
				got += ": " + found.Why
			}
			if !strings.HasPrefix(got, want) || (found.Commit == "") != strings.Contains(want, ":") {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestTheHistoryGivesTheRange(t *testing.T) {
	j, commits := commitStates(t, "FF....FFFF")
	for _, i := range []int{0, 3, 8, 9} {
		result := testdelta.Result{ID: testdelta.ID{Suite: "shop", Name: "pay"}, Status: testdelta.Passed}
		if i != 3 {
			result.Status, result.Message = testdelta.Failed, map[bool]string{true: "old", false: "lost"}[i == 0]
		}
		run := &testdelta.Run{Info: testdelta.Info{Commit: commits[i]}, Results: []testdelta.Result{result}}
		if _, err := history.New(j.Store).Record(t.Context(), run); err != nil {
			t.Fatal(err)
		}
	}
	j.Good = ""
	found, err := j.Find(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if d := cmp.Diff(commits[6], found.Commit); d != "" {
		t.Error(d)
	}

	j.Good = commits[8]
	if found, err = j.Find(t.Context()); err != nil || !strings.Contains(found.Why, "give an older --good") {
		t.Errorf("with a good commit after the history's bad one, got %+v, %v", found, err)
	}
}

func TestAnUnknownTestOrRangeIsAnError(t *testing.T) {
	j, _ := commitStates(t, ".F")
	j.Test = "refund"
	if _, err := j.Find(t.Context()); err == nil || !strings.Contains(err.Error(), `no test matches "refund"`) {
		t.Errorf("an unknown test: %v", err)
	}
	j.Good = ""
	if _, err := j.Find(t.Context()); err == nil || !strings.Contains(err.Error(), "--good") {
		t.Errorf("no good commit: %v", err)
	}
}
