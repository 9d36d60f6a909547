package testdelta_test

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/testdelta/testdelta"

// layers are those of docs/architecture.md, lowest first. A folder stands for the packages below it too.
var layers = [][]string{
	{"."},
	{"formats"},
	{"history"},
	{"diff", "flaky"},
	{"gate"},
	{"gate/config", "report"},
	{"runner"},
	{"judge", "verify", "gate/gatetest"},
	{"cmd", "examples"},
}

// place returns the nearest folder of a package that layers lists, and its layer, or -1.
func place(pkg string) (folder string, layer int) {
	for folder = pkg; ; {
		if layer = slices.IndexFunc(layers, func(l []string) bool { return slices.Contains(l, folder) }); layer >= 0 {
			return folder, layer
		}
		if folder = path.Dir(folder); folder == "." {
			return "", -1
		}
	}
}

// links returns, for each package of the module, all that it links outside the
// standard library. The module's own packages are named by their folders.
func links(t *testing.T) map[string][]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...").Output()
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

// Links are transitive, so no internal package can carry an import upwards.
func TestImportsPointDown(t *testing.T) {
	for pkg, deps := range links(t) {
		if strings.HasPrefix(pkg, "internal/") {
			continue
		}
		folder, layer := place(pkg)
		if layer < 0 {
			t.Errorf("%s has no layer: give it one here and in docs/architecture.md", pkg)
			continue
		}
		for _, dep := range deps {
			if depFolder, depLayer := place(dep); depLayer >= layer && depFolder != folder {
				t.Errorf("%s links %s, which is not in a lower layer", pkg, dep)
			}
		}
	}
}

func TestJudgingLinksOnlyTheStandardLibrary(t *testing.T) {
	graph := links(t)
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
