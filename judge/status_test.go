package judge_test

import (
	"fmt"
	"testing"

	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/judge"
)

func TestStatusNamesTheCommitsThatGitHas(t *testing.T) {
	repo, store := gittest.New(t), new(history.Memory)
	t.Chdir(repo.Dir)
	for _, step := range []struct{ subject, a, b string }{
		{"first", "", ""}, {"not tested", "-", "-"}, {"breaks a", "<failure/>", ""}, {"breaks b", "<failure/>", "<failure/>"},
	} {
		report := repo.Write("r.xml", fmt.Sprintf(`<testsuite><testcase name="a">%s</testcase><testcase name="b">%s</testcase></testsuite>`, step.a, step.b))
		j := &judge.Job{Store: store}
		if j.Run.Commit, j.Run.Branch, j.Run.ID, j.Run.Project = repo.Commit(step.subject), "main", step.subject, "shop"; step.a == "-" {
			continue
		}
		if _, _, err := j.Save(t.Context(), report); err != nil {
			t.Fatal(err)
		}
	}
	for dir, want := range map[string]string{
		repo.Dir:                 "b: breaks b by test; a: breaks a by test; not tested by test; 0 notes",
		repo.Shallow("main").Dir: "b: breaks b by test; a: 1 notes",
	} {
		t.Chdir(dir)
		j := &judge.Job{Store: store}
		j.Run.Project = "shop"
		r, err := j.Status(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, b := range r.Environments[0].Breaks {
			got += b.Tests[0].Name + ": "
			for _, c := range b.Commits {
				got += c.Subject + " by " + c.Author + "; "
			}
		}
		if got += fmt.Sprint(len(r.Notes), " notes"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
