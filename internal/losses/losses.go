// Package losses reads a change for signs that it takes tests out. They only say
// whether the base is worth asking: its results show what was really lost.
package losses

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/lazy"
)

// Signs is what a change seems to do to tests.
type Signs struct {
	// Deleted counts the declarations of tests that are gone.
	Deleted int
	// Skips is set if a line was added that may skip tests.
	Skips bool
	// Hides is set if any number of tests may be gone, as after a ".only" or a new build constraint.
	Hides bool
}

// Any reports whether there is a sign.
func (s Signs) Any() bool { return s != Signs{} }

// testPaths picks the files that may hold tests. A file that is renamed out of them shows as deleted.
var testPaths = []string{"--", ":(top,icase)*test*", ":(top,icase)*spec*", ":(top)*.rs"}

// MayHoldTests reports whether Find looks at a file.
func MayHoldTests(file string) bool {
	lower := strings.ToLower(file)
	return strings.Contains(lower, "test") || strings.Contains(lower, "spec") || strings.HasSuffix(file, ".rs")
}

// Find compares a commit, or else the work tree around dir, with a base. It finds nothing if git cannot tell.
func Find(ctx context.Context, dir, base, commit string) Signs {
	args := []string{"diff", "-U0", "--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "-M", "--end-of-options", base}
	if commit != "" {
		args = append(args, commit)
	}
	diff, _ := git.Repo(dir).Run(ctx, append(args, testPaths...)...)
	signs := inDiff(diff)
	if commit != "" || signs.Hides {
		return signs
	}
	untracked, _ := git.Repo(dir).Run(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--", ":(top)*_test.go", ":(top)*conftest.py", ":(top)*.test.*", ":(top)*.spec.*")
	for name := range strings.FieldsFuncSeq(untracked, func(r rune) bool { return r == 0 }) {
		text, _ := os.ReadFile(filepath.Join(dir, name)) // a file that cannot be read hides nothing
		signs.Hides = signs.Hides || hidesOthers().Match(text)
	}
	return signs
}

var (
	declaresTest = lazy.Regexp(`^\s*(func (Test|Example|Fuzz)\w*|(async )?def test\w*|class Test\w*|@\w*Test\b|#\[\w*(::)?test\b|\[(Fact|Theory|Test)\b|(it|test|specify|scenario|t\.Run)\b[ (.].{0,40})`)
	skips        = lazy.Regexp(`(?i:\bskip|@Disabled|@Ignore|#\[ignore|\bx(it|describe|test)\b|\.(todo|fixme)\b|\bpending\b)`)
	hidesOthers  = lazy.Regexp(`\b(it|test|describe|context|suite)\.only\b|\bf(it|describe) ?\(?["']|func TestMain\(|collect_ignore|pytest_(ignore_collect|collection_modifyitems)|--(deselect|ignore)\b`)
	// hidesFile matches what keeps a whole file from running.
	hidesFile = lazy.Regexp(`go:build|os\.Exit\(0\)|allow_module_level|importorskip|__test__`)
	// testFile matches the names by which runners find tests.
	testFile = lazy.Regexp(`(_test\.(go|py)|[ /]test_[^/]*\.py|\.(test|spec)\.[cm]?[jt]sx?|_spec\.rb|Tests?\.(java|kt))"?$`)
)

// inDiff reads a diff with no context. An edited line is both taken out and added.
func inDiff(diff string) (signs Signs) {
	declared := map[string]int{}
	var isNew, wasTestFile bool
	for line := range strings.SplitSeq(diff, "\n") {
		switch {
		case strings.HasPrefix(line, "--- "):
			isNew = line == "--- /dev/null"
		case line == "", strings.HasPrefix(line, "+++ "):
		case strings.HasPrefix(line, "rename from "):
			wasTestFile = testFile().MatchString(line)
		case strings.HasPrefix(line, "rename to "):
			signs.Hides = signs.Hides || wasTestFile && !testFile().MatchString(line)
		case line[0] == '-':
			declared[strings.TrimSpace(declaresTest().FindString(line[1:]))]--
			signs.Hides = signs.Hides || strings.Contains(line, "m.Run()")
		case line[0] == '+':
			declared[strings.TrimSpace(declaresTest().FindString(line[1:]))]++
			signs.Skips = signs.Skips || skips().MatchString(line)
			signs.Hides = signs.Hides || hidesOthers().MatchString(line) || !isNew && hidesFile().MatchString(line)
		}
	}
	delete(declared, "")
	for _, n := range declared {
		signs.Deleted += max(-n, 0)
	}
	return signs
}
