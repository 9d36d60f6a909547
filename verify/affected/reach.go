package affected

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
)

// source is the test files of a package, or its other files.
type source struct {
	pkg    *pkg
	tests  bool
	helper bool // there for the sake of tests, so held to their stricter rules
}

// sign is something in a source file that suggests it reads other files.
type sign struct{ what, file string }

// reach is what some source might read.
type reach struct {
	anything sign            // any file at all
	data     sign            // any file but Go source
	paths    map[string]sign // what starts with these paths, taken from the folder the test runs in
}

// find returns one of the files that a test run in dir might read, and the sign of it.
func (r reach) find(dir string, files []string) (string, sign) {
	if r.anything.what != "" {
		return files[0], r.anything
	}
	for _, file := range files {
		if r.data.what != "" && !isGo(file) {
			return file, r.data
		}
		rel, err := filepath.Rel(dir, file)
		if err != nil {
			continue
		}
		best, found := "", false
		for path := range r.paths {
			if found && path >= best {
				continue
			}
			// Only a path that climbs has to be made absolute.
			if strings.HasPrefix(path, "..") && strings.HasPrefix(file, filepath.Join(dir, path)) ||
				!strings.HasPrefix(rel, "..") && (path == "." || within(path, rel)) {
				best, found = path, true
			}
		}
		if found {
			return file, r.paths[best]
		}
	}
	return "", sign{}
}

// scan reads the source for signs of what it might read.
func scan(src source) reach {
	r := reach{paths: map[string]sign{}}
	names := slices.Concat(src.pkg.GoFiles, src.pkg.CgoFiles)
	if src.tests {
		names = slices.Concat(src.pkg.TestGoFiles, src.pkg.XTestGoFiles)
	}
	v := visitor{reach: &r, strict: src.tests || src.helper, seen: map[string]bool{}}
	for _, name := range names {
		v.file = filepath.Join(src.pkg.Dir, name)
		file, err := parser.ParseFile(token.NewFileSet(), v.file, nil, parser.SkipObjectResolution)
		if err != nil {
			v.anywhere("a syntax error")
			break
		}
		// In test code, signs add up across files; in product code only within one.
		if !v.strict {
			clear(v.seen)
		}
		v.imports = map[string]string{}
		ast.Inspect(file, v.visit)
		if v.conclude(); r.anything.what != "" {
			break
		}
	}
	return r
}
