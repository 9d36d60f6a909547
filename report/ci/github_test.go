package ci_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/ci"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

// onGitHub returns the log of a step with the given variables.
func onGitHub(t reporttest.T, o *gate.Outcome, env map[string]string) string {
	var log strings.Builder
	if err := (ci.Options{Getenv: func(name string) string { return env[name] }}).GitHub(&log, o); err != nil {
		t.Fatal(err)
	}
	return log.String()
}

func TestGitHubGolden(t *testing.T) {
	before, after := reporttest.Shop()
	o := reporttest.Judge(t, reporttest.Against(after, before))
	reporttest.MatchGolden(t, "annotations.txt", onGitHub(t, o, map[string]string{"GITHUB_ACTIONS": "true"}))
	if log := onGitHub(t, o, nil); log != "" {
		t.Errorf("wrote %q outside GitHub Actions", log)
	}
}

func TestStepSummaryStaysWithinItsLimit(t *testing.T) {
	o := reporttest.Judge(t, reporttest.Against(reporttest.Many(2000, testdelta.Failed), reporttest.Many(2000, testdelta.Passed)))
	path := filepath.Join(t.TempDir(), "summary.md")
	for room, want := range map[int]string{0: "", 10: "", 150: "FAILED", 5000: "more left out", 1 << 20: "more left out"} {
		earlier := strings.Repeat("x", 1<<20-room)
		if err := os.WriteFile(path, []byte(earlier), 0o666); err != nil {
			t.Fatal(err)
		}
		log := onGitHub(t, o, map[string]string{"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": path})
		if strings.Count(log, "\n") != 10 || !strings.Contains(log, "1991 more") {
			t.Errorf("want nine annotations and a count of the rest, got:\n%s", log)
		}
		got, err := os.ReadFile(path)
		if added, kept := strings.CutPrefix(string(got), earlier); err != nil || !kept || len(added) > room || !strings.Contains(added, want) {
			t.Errorf("room for %d bytes: added %d, want %q in them (error: %v)", room, len(added), want, err)
		}
	}
}

func TestAnnotationsNameFilesFromTheWorkspace(t *testing.T) {
	workspace := t.TempDir()
	project := filepath.Join(workspace, "api")
	for file, want := range map[string]string{
		"./api/cart/a_test.go":             "file=api/cart/a_test.go,line=7,",
		"web/a,b.js":                       "file=web/a%2Cb.js,line=7,",
		filepath.Join(project, "t.py"):     "file=api/t.py,line=7,",
		filepath.Join(t.TempDir(), "t.py"): "",
	} {
		r := reporttest.Result("TestTotal", testdelta.Failed, 1, "wrong")
		r.File, r.Line = file, 7
		log := onGitHub(t, reporttest.Judge(t, reporttest.Against(reporttest.Run("", r))), map[string]string{"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": workspace})
		if !strings.HasPrefix(log, "::error "+want+"title=") {
			t.Errorf("%s: got %q, want %q", file, log, want)
		}
	}
}

func TestAnnotationsHoldNoOtherCommand(t *testing.T) {
	wellFormed := regexp.MustCompile(`^::error (file=[^:,\r]+,)?title=[^:,\r]*::[^\r]*\n$`)
	rapid.Check(t, func(t *rapid.T) {
		o := reporttest.MarkupOutcome(t)
		if rapid.Bool().Draw(t, "long") {
			o.Tests[0].Message = strings.Repeat(strings.Repeat("%", 300)+"\n", 10)
		}
		log := onGitHub(t, o, map[string]string{"GITHUB_ACTIONS": "true"})
		if (log == "") != o.Passed() || strings.Count(log, "\n") > 10 {
			t.Fatalf("passed is %t, yet the log is %q", o.Passed(), log)
		}
		for line := range strings.Lines(log) {
			if !wellFormed.MatchString(line) || strings.Contains(line, "##[") || len(line) > 4096 {
				t.Fatalf("bad annotation %q", line)
			}
		}
	})
}

func TestAnnounceReadsTheEnvironmentAndLogsItsErrors(t *testing.T) {
	t.Setenv("GITHUB_ACTIONS", "true")
	t.Setenv("GITHUB_STEP_SUMMARY", t.TempDir()) // a folder cannot be appended to
	var log strings.Builder
	ci.Announce(&log, reporttest.Breaking(t, "boom"))
	if got := log.String(); !strings.HasPrefix(got, "::error ") || !strings.Contains(got, "testdelta: writing the step summary: ") {
		t.Errorf("want an annotation and then the error, got:\n%s", got)
	}
}
