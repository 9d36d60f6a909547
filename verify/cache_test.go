//go:build unix

package verify_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/testdelta/testdelta/internal/gittest"
)

// In each case the base fails for a cause outside the code. That ends, and the change then fails in the same words.
func TestAFailureOfTheBaseThatIsOverExcusesNothing(t *testing.T) {
	type step func(t *testing.T, r gittest.Repo, check string)
	for name, c := range map[string]struct {
		says    string
		between step
	}{
		"a service was down": {"connection refused", func(*testing.T, gittest.Repo, string) {}},
		"a variable was set": {"wrong", func(t *testing.T, _ gittest.Repo, _ string) { t.Setenv("SHOP_URL", "here") }},
		"a setting was made": {"wrong", func(_ *testing.T, r gittest.Repo, _ string) { r.Write(".env", "SHOP_URL=here") }},
		"it passed since":    {"wrong", func(t *testing.T, r gittest.Repo, check string) { expect(t, r, lint(check), "") }},
		"the base was asked afresh": {"wrong", func(t *testing.T, r gittest.Repo, check string) {
			r.Write("bug", "")
			job := lint(check)
			job.NoCache = true
			expect(t, r, job, "lint introduced")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r, cause := repo(t, "a", "", ".gitignore", ".env"), filepath.Join(t.TempDir(), "cause")
			check := "if [ ! -d " + cause + " -o -f bug ]; then echo " + c.says + "; false; fi"
			r.Write("a", "changed")
			expect(t, r, lint(check), "lint inherited")
			if err := os.Mkdir(cause, 0o777); err != nil {
				t.Fatal(err)
			}
			c.between(t, r, check)
			r.Write("bug", "")
			expect(t, r, lint(check), "lint introduced")
		})
	}
}
