package affected

import (
	"bytes"
	"context"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const listFields = "ImportPath,Dir,Name,Standard,DepOnly,ForTest,Module,Error,GoFiles,CgoFiles,SFiles," +
	"TestGoFiles,XTestGoFiles,Imports,TestImports,XTestImports,EmbedPatterns,TestEmbedPatterns,XTestEmbedPatterns"

// pkg is a package as go list describes it.
type pkg struct {
	ImportPath, Dir, Name, ForTest                       string
	Standard, DepOnly                                    bool
	Module                                               *struct{ Path, Dir string }
	Error                                                *struct{ Err string }
	GoFiles, CgoFiles, SFiles, TestGoFiles, XTestGoFiles []string
	Imports, TestImports, XTestImports                   []string
	EmbedPatterns, TestEmbedPatterns, XTestEmbedPatterns []string

	local    bool // in the work tree, and not vendored
	imported bool // by code other than tests
}

// forTests reports whether p looks like a package of helpers for tests.
func (p *pkg) forTests() bool {
	return strings.Contains(p.Name, "test") || slices.Contains(p.Imports, "testing")
}

func (p *pkg) hasTests() bool { return len(p.TestGoFiles)+len(p.XTestGoFiles) > 0 }

// graph is a module's packages and all they import, except the standard library.
type graph struct {
	dir      string
	own      []*pkg // sorted by import path
	packages map[string]*pkg
	whyAll   string // why the graph cannot be trusted
}

// list asks the go command for the graph of the module in dir.
func list(ctx context.Context, top, dir string) *graph {
	g := &graph{dir: dir, packages: map[string]*pkg{}}
	cmd := exec.CommandContext(ctx, "go", "list", "-e", "-deps", "-test", "-buildvcs=false", "-json="+listFields, "./...")
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		g.whyAll = "go list failed: " + firstLine(stderr.String()+err.Error())
		return g
	}
	var broken []*pkg
	modules := map[string]string{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := new(pkg)
		if err := decoder.Decode(p); err != nil {
			g.whyAll = "go list failed: " + err.Error()
			return g
		}
		// Any error may hide imports, except a go:embed pattern that matches nothing.
		if p.Error != nil && !strings.HasPrefix(p.Error.Err, "pattern ") {
			broken = append(broken, p)
		}
		if p.Standard || p.ForTest != "" || p.Name == "main" && g.packages[strings.TrimSuffix(p.ImportPath, ".test")] != nil {
			continue
		}
		if resolved, err := filepath.EvalSymlinks(p.Dir); err == nil && p.Dir != "" {
			p.Dir = resolved
		}
		p.local = within(top, p.Dir) && !slices.Contains(strings.Split(relative(top, p.Dir), "/"), "vendor")
		if p.local && p.Module != nil {
			modules[p.Module.Path] = p.Module.Dir
		}
		g.packages[p.ImportPath] = p
		if !p.DepOnly {
			g.own = append(g.own, p)
		}
	}
	slices.SortFunc(g.own, func(a, b *pkg) int { return strings.Compare(a.ImportPath, b.ImportPath) })
	for _, p := range g.packages {
		for _, path := range p.Imports {
			if q := g.packages[path]; q != nil && !p.forTests() {
				q.imported = true
			}
		}
	}
	for _, p := range broken {
		if p.Dir == "" && p.DepOnly {
			if p.Dir = folderOf(p.ImportPath, modules); p.Dir != "" && !exists(p.Dir) {
				p.local = true // deleted: its importers are known, and it has no imports to hide
				continue
			}
		}
		g.whyAll = p.ImportPath + " has an error: " + firstLine(p.Error.Err)
		break
	}
	return g
}

// folderOf returns where a package would be in the innermost of the modules, or "".
func folderOf(importPath string, modules map[string]string) string {
	for i := len(importPath); i > 0; i = strings.LastIndexByte(importPath[:i], '/') {
		if dir := modules[importPath[:i]]; dir != "" {
			return filepath.Join(dir, importPath[i:])
		}
	}
	return ""
}

// closure returns the packages with these import paths and all that they import, nearest first.
func (g *graph) closure(paths ...string) []*pkg {
	var found []*pkg
	seen := map[*pkg]bool{nil: true}
	for ; len(paths) > 0; paths = paths[1:] {
		if p := g.packages[paths[0]]; !seen[p] {
			seen[p] = true
			found = append(found, p)
			paths = append(paths, p.Imports...)
		}
	}
	return found
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}
