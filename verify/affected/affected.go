// Package affected chooses the Go tests that a set of changed files can affect.
//
// A package's tests are chosen when they link a changed package, when their own files or testdata
// changed, or when their source shows that they might read a changed file elsewhere. In doubt,
// every test is chosen: running too much costs time, and running too little misses a bug.
package affected

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
)

// maxReasons is how many chosen packages Module.Why explains one by one.
const maxReasons = 8

// Module is the choice made for one Go module.
type Module struct {
	Dir      string   // absolute, with symbolic links resolved
	Packages []string // import paths to test, sorted; only those with test files
	Untested []string // affected import paths with no test files, sorted
	All      bool     // test "./...": Packages is incomplete if the module could not be listed
	Why      []string // a few lines for people: what was chosen and why
	Total    int      // packages with tests
}

// Select returns the modules at or under dir, and the one that dir lies in, that the changed files
// can affect. top is the top of a git work tree; changed are slash paths relative to it, deleted
// files included. A module whose changed packages have no tests is returned with no Packages,
// since it still has to build.
func Select(ctx context.Context, top, dir string, changed []string) ([]Module, error) {
	if len(changed) == 0 {
		return nil, nil
	}
	t, err := readTree(ctx, top, dir)
	if err != nil {
		return nil, fmt.Errorf("finding the Go modules in %s: %w", dir, err)
	}
	graphs := make([]*graph, len(t.modules))
	for i, module := range t.modules {
		graphs[i] = list(ctx, t.top, module)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s := selector{tree: t, files: t.expand(changed), scanned: map[source]reads{}}
	s.assignFiles(graphs)
	var modules []Module
	for _, g := range graphs {
		if m, touched := s.choose(g); touched {
			modules = append(modules, m)
		}
	}
	return modules, nil
}

// selector holds what is known about one change. Its paths are absolute.
type selector struct {
	*tree
	files   []string
	code    map[string]string // by package folder: a changed file that affects its importers too
	tests   map[string]string // by package folder: a changed file that affects only its tests
	whyAll  string            // why every test has to run, or ""
	scanned map[source]reads
}

// choose makes the choice for a module, and reports whether the change touches it at all.
func (s *selector) choose(g *graph) (m Module, touched bool) {
	m.Dir = g.dir
	whyAll := g.whyAll
	if whyAll == "" {
		whyAll = s.whyAll
	}
	var reasons []string
	for _, p := range g.own {
		if !p.hasTests() {
			if s.changedCode(g.closure(p.ImportPath)) != "" {
				m.Untested = append(m.Untested, p.ImportPath)
			}
			continue
		}
		m.Total++
		why := whyAll
		if why == "" {
			why = s.reason(g, p)
		}
		if why != "" {
			m.Packages = append(m.Packages, p.ImportPath)
			reasons = append(reasons, p.ImportPath+": "+why)
		}
	}
	if whyAll != "" {
		m.All, m.Why = true, []string{"every package: " + whyAll}
		return m, true
	}
	if more := len(reasons) - maxReasons; more > 0 {
		reasons = append(reasons[:maxReasons], fmt.Sprintf("and %d more", more))
	}
	m.Why = append([]string{fmt.Sprintf("%d of %d packages with tests", len(m.Packages), m.Total)}, reasons...)
	return m, len(m.Packages)+len(m.Untested) > 0
}

// reason says why the tests of p have to run, or returns "".
func (s *selector) reason(g *graph, p *pkg) string {
	for _, file := range []string{s.code[p.Dir], s.tests[p.Dir]} {
		if file != "" {
			return s.name(file) + " changed"
		}
	}
	linked := g.closure(slices.Concat([]string{p.ImportPath}, p.TestImports, p.XTestImports)...)
	if file := s.changedCode(linked); file != "" {
		return "depends on " + s.name(file)
	}
	sources := []source{{pkg: p, tests: true}}
	for _, q := range linked {
		if q.ImportPath == "golang.org/x/tools/go/packages" {
			return "might read any file: it links " + q.ImportPath
		}
		if q.local {
			sources = append(sources, source{pkg: q, helper: q.forTests() || q != p && !q.imported})
		}
	}
	for _, src := range sources {
		r, ok := s.scanned[src]
		if !ok {
			r = scan(src)
			s.scanned[src] = r
		}
		if file, hint := r.find(p.Dir, s.files); file != "" {
			return fmt.Sprintf("might read %s (%s in %s)", s.name(file), hint.what, s.name(hint.file))
		}
	}
	return ""
}

// changedCode returns a changed file that one of the packages is built from, or "".
func (s *selector) changedCode(packages []*pkg) string {
	for _, p := range packages {
		if file := s.code[p.Dir]; file != "" {
			return file
		}
	}
	return ""
}

func isGo(file string) bool { return filepath.Ext(file) == ".go" }
