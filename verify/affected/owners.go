package affected

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// assignFiles finds the packages that each changed file belongs to.
func (s *selector) assignFiles(graphs []*graph) {
	s.code, s.tests = map[string]string{}, map[string]string{}
	var local []*pkg
	for _, g := range graphs {
		for _, p := range g.packages {
			if p.local {
				local = append(local, p)
			}
		}
	}
	for _, file := range s.files {
		parts := strings.Split(s.name(file), "/")
		owned := false
		for _, p := range local {
			owned = s.assignFile(p, file) || owned
		}
		info, err := os.Stat(file)
		switch {
		case owned && slices.Contains(parts, "testdata"):
		case slices.Contains([]string{"go.mod", "go.sum", "go.work", "go.work.sum"}, filepath.Base(file)),
			slices.Contains(parts, "vendor"),
			err == nil && info.IsDir(): // a submodule, or a link to a folder
			s.whyAll = s.name(file) + " changed"
			return
		case !owned && !s.inUnlistedPackage(file):
			s.whyAll = s.name(file) + " belongs to no package"
			return
		}
	}
}

// assignFile records whether a changed file affects the code or the tests of p, and reports
// whether the file belongs to p.
func (s *selector) assignFile(p *pkg, file string) bool {
	if !isGo(file) && len(p.CgoFiles)+len(p.SFiles) > 0 {
		s.code[p.Dir] = file // #include can name a file in any folder
	}
	if !within(p.Dir, file) {
		return false
	}
	name := relative(p.Dir, file)
	direct := !strings.Contains(name, "/")
	switch {
	case embeds(p.EmbedPatterns, name), direct && !strings.HasSuffix(name, "_test.go"):
		s.code[p.Dir] = file
	case direct, strings.HasPrefix(name, "testdata/"), embeds(p.TestEmbedPatterns, name), embeds(p.XTestEmbedPatterns, name):
		s.tests[p.Dir] = file
	default:
		return false
	}
	return true
}

// inUnlistedPackage reports whether a file that no listed package owns is Go source of a package
// that was deleted, or of a module that is not being tested.
func (s *selector) inUnlistedPackage(file string) bool {
	if !isGo(file) || hidden(s.top, file) {
		return false
	}
	dir := filepath.Dir(file)
	module := s.moduleOf(dir)
	return module != "" && (!exists(dir) || !slices.Contains(s.modules, module))
}

// embeds reports whether a go:embed pattern matches the name or a folder above it.
func embeds(patterns []string, name string) bool {
	for _, pattern := range patterns {
		for part := name; part != "."; part = path.Dir(part) {
			if ok, _ := path.Match(strings.TrimPrefix(pattern, "all:"), part); ok {
				return true
			}
		}
	}
	return false
}
