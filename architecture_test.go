package testdelta_test

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/testdelta/testdelta"

// allowed is the table of docs/architecture.md: what each package may import
// from this module, besides the root and internal. The first row that matches a
// package applies. "x/..." matches x and the packages below it, and "..." all.
var allowed = []struct{ pkg, imports string }{
	{".", ""},
	{"diff", ""},
	{"flaky", ""},

	{"formats", "formats/..."},
	{"formats/formatstest", "formats"},
	{"formats/internal/jsonreport/jsonreporttest", "formats formats/formatstest"},
	{"formats/...", "formats/internal/..."},

	{"gate", "diff flaky"},
	{"gate/config", "gate diff flaky"},
	{"health", "gate diff flaky"},

	{"history", "history/internal/archive history/internal/baseline history/internal/project"},
	{"history/internal/project", "history/internal/archive"},
	{"history/internal/baseline", "history/internal/archive"},
	{"history/internal/archive", "history/internal/part"},
	{"history/internal/part", ""},
	{"history/origin", ""},
	{"history/jsonl", "history formats/allure"},
	{"history/...", "history"},

	{"report", "report/internal/view health flaky gate diff"},
	{"report/listing", "report/internal/view gate diff flaky"},
	{"report/html", "report/internal/view health gate diff flaky"},
	{"report/ci", "report report/internal/view gate diff flaky"},
	{"report/internal/...", "report/internal/repeat health gate diff flaky"},

	{"runner", "formats"},
	{"runner/worktree", "runner history/origin"},
	{"runner/runnertest", "..."},
	{"runner/...", "runner formats"},
	{"rerun", "runner/... gate diff flaky"},

	{"owners", "history/origin"},
	{"judge", "owners health formats diff flaky gate gate/config history/... report/..."},
	{"run", "rerun runner/... judge gate gate/config history/origin formats"},
	{"verify", "owners run rerun runner/... judge gate gate/config history/origin formats verify/affected"},
	{"verify/affected", ""},
	{"bisect", "run rerun runner/... judge history/origin"},

	{"gate/gatetest", "..."},
	{"cmd/...", "..."},
	{"examples/...", "..."},

	// Every package may import internal, so it must not import them back.
	{"internal/bench/...", "..."},
	{"internal/xmlreport/xmlreporttest", "formats"},
	{"internal/...", ""},
}

// matches reports whether pkg matches any of the patterns, which spaces separate.
func matches(patterns, pkg string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		prefix, isTree := strings.CutSuffix(pattern, "...")
		return pkg == pattern || isTree && strings.HasPrefix(pkg+"/", prefix)
	})
}

// goList returns a field of "go list" for each package of the module: Imports,
// or Deps for all that it links. It leaves out the standard library, and names
// the module's own packages by their folders.
func goList(t *testing.T, field string) map[string][]string {
	t.Helper()
	// go test caches a result until a folder that the test opened changes. It
	// cannot see what go list reads, so open the folders here too.
	_ = filepath.WalkDir(".", func(path string, entry fs.DirEntry, _ error) error {
		if path == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, "./...").Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	short := strings.NewReplacer(module+"/", "", module, ".")
	graph := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		names := slices.DeleteFunc(strings.Fields(line), func(name string) bool {
			host, _, _ := strings.Cut(name, "/")
			return !strings.Contains(host, ".")
		})
		names = strings.Fields(short.Replace(strings.Join(names, " ")))
		graph[names[0]] = names[1:]
	}
	return graph
}

func TestPackagesImportOnlyWhatTheTableAllows(t *testing.T) {
	graph := goList(t, "Imports")
	for pkg, imports := range graph {
		row := slices.IndexFunc(allowed, func(r struct{ pkg, imports string }) bool { return matches(r.pkg, pkg) })
		if row < 0 {
			t.Errorf("%s is not in the table: add it here and in docs/architecture.md", pkg)
			continue
		}
		for _, dep := range imports {
			if _, ours := graph[dep]; ours && !matches(". internal/... "+allowed[row].imports, dep) {
				t.Errorf("%s may not import %s; see docs/architecture.md", pkg, dep)
			}
		}
	}
}

func TestJudgingAndReportingDoNotLinkTheHistory(t *testing.T) {
	for pkg, deps := range goList(t, "Deps") {
		for _, dep := range deps {
			if matches("gate/... report/...", pkg) && matches("history/...", dep) {
				t.Errorf("%s links %s", pkg, dep)
			}
		}
	}
}

func TestJudgingLinksOnlyTheStandardLibrary(t *testing.T) {
	graph := goList(t, "Deps")
	for _, pkg := range []string{".", "diff", "flaky", "gate"} {
		deps, ok := graph[pkg]
		if !ok {
			t.Errorf("there is no package %s", pkg)
		}
		for _, dep := range deps {
			if _, ours := graph[dep]; !ours {
				t.Errorf("%s links %s", pkg, dep)
			}
		}
	}
}
