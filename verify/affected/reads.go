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
	helper bool // a package of test helpers, which gets the stricter rules of tests
}

// hint is something in a source file that suggests it reads other files.
type hint struct{ what, file string }

// reads is the files that some source code might read.
type reads struct {
	anything hint            // any file at all
	data     hint            // any file but Go source
	paths    map[string]hint // files under these paths, relative to the test's folder
}

// find returns one of the files that a test run in dir might read, and the hint that says so.
func (r reads) find(dir string, files []string) (string, hint) {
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
			// Only a path that starts with ".." has to be made absolute.
			if strings.HasPrefix(path, "..") && strings.HasPrefix(file, filepath.Join(dir, path)) ||
				!strings.HasPrefix(rel, "..") && (path == "." || within(path, rel)) {
				best, found = path, true
			}
		}
		if found {
			return file, r.paths[best]
		}
	}
	return "", hint{}
}

// scan parses the source and looks for hints of what it might read.
func scan(src source) reads {
	r := reads{paths: map[string]hint{}}
	names := slices.Concat(src.pkg.GoFiles, src.pkg.CgoFiles)
	if src.tests {
		names = slices.Concat(src.pkg.TestGoFiles, src.pkg.XTestGoFiles)
	}
	v := visitor{reads: &r, strict: src.tests || src.helper, seen: map[string]bool{}}
	for _, name := range names {
		v.file = filepath.Join(src.pkg.Dir, name)
		file, err := parser.ParseFile(token.NewFileSet(), v.file, nil, parser.SkipObjectResolution)
		if err != nil {
			v.readsAnything("a syntax error")
			break
		}
		// In test code, hints combine across files; in other code only within one.
		if !v.strict {
			clear(v.seen)
		}
		v.imports = map[string]string{}
		ast.Inspect(file, v.visit)
		if v.combineHints(); r.anything.what != "" {
			break
		}
	}
	return r
}
