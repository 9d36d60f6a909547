package source

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/touched"
)

// testIndex is what finding the files of tests needs, beyond an index.
type testIndex struct {
	byStem  map[string][]string // files of code, by their last element without its extension
	goTests map[string][]string // Go's test files, by their folder
	suites  map[[2]string]suite // by scope and suite
}

// suite is where the tests of one scope and suite are.
type suite struct {
	file string
	// For a Go package, file is its first test file, and functions has the file of each function.
	functions map[string]string
}

// TestFile returns the path from the root of the file that holds a result's test. It goes by
// the test's scope, then by its suite as a file, a Go package, a class or a module. The file
// of its failure comes last, since that may be a helper's.
func (t *Tree) TestFile(r *testdelta.Result) (pathFromRoot string, ok bool) {
	x := t.files()
	if x.tests == nil {
		x.tests = newTestIndex(x)
	}
	key := [2]string{r.Scope, r.Suite}
	s, known := x.tests.suites[key]
	if !known {
		s = t.findSuite(r.Scope, r.Suite)
		x.tests.suites[key] = s
	}
	if s.file != "" && s.functions == nil {
		return s.file, true
	}
	if function, _, _ := strings.Cut(r.Name, "/"); s.functions[function] != "" {
		return s.functions[function], true
	}
	// Rust keeps tests beside the code, and a build's error has no test.
	if p, ok := t.Find(r.File, r.Suite); ok && (touched.MayHoldTests(p) || path.Ext(p) == ".rs" || r.Ownerless) {
		return p, true
	}
	return s.file, s.file != ""
}

func newTestIndex(x *index) *testIndex {
	tests := &testIndex{map[string][]string{}, map[string][]string{}, map[[2]string]suite{}}
	for name, paths := range x.byName {
		if stem := strings.TrimSuffix(name, path.Ext(name)); touched.IsCode(name) {
			tests.byStem[stem] = append(tests.byStem[stem], paths...)
		} else if strings.HasSuffix(name, "_test.go") {
			for _, p := range paths {
				tests.goTests[path.Dir(p)] = append(tests.goTests[path.Dir(p)], p)
			}
		}
	}
	return tests
}

func (t *Tree) findSuite(scope, name string) suite {
	x := t.files()
	if p, ok := t.Find(scope, name); ok {
		return suite{file: p}
	}
	if p, ok := x.removed(scope); ok {
		return suite{file: p}
	}
	if s := x.goPackage(name); s.functions != nil {
		return s
	}
	// One word alone may as well name the code under test.
	if p, ok := t.Find(name); ok && path.Ext(p) != "" && (strings.Contains(name, "/") || touched.MayHoldTests(p) || !touched.IsCode(p)) {
		return suite{file: p}
	}
	return suite{file: x.class(name)}
}

// removed places a file that the tree lacks, such as one that the change deletes, in the folder that was opened.
func (x *index) removed(file string) (string, bool) {
	p := path.Join(x.dir, file)
	if strings.HasPrefix(file, x.dir+"/") {
		p = path.Clean(file)
	}
	isFile := touched.IsCode(p) || path.Ext(p) == ".go" || path.Ext(p) == ".rs"
	return p, isFile && strings.Contains(file, "/") && !absolute(file) && !strings.HasPrefix(p, "../") && x.ending(path.Clean(file)) == nil
}

var goFunction = lazy.Regexp(`(?m)^func ([\pL\pN_]+)\(`)

// goPackage reads the test files of the package with an import path. It has no functions if the tree lacks it.
func (x *index) goPackage(importPath string) (s suite) {
	for module := importPath; len(x.modules) > 0 && module != "." && module != "/"; module = path.Dir(module) {
		if folder, ok := x.modules[module]; ok && strings.HasPrefix(importPath, module) {
			s.functions = map[string]string{}
			for _, p := range slices.Backward(slices.Sorted(slices.Values(x.tests.goTests[path.Join(folder, importPath[len(module):])]))) {
				for _, match := range goFunction().FindAllSubmatch(x.read(p), -1) {
					s.functions[string(match[1])] = p
				}
				s.file = p
			}
			break
		}
	}
	return s
}

// class returns the one file that a dotted name leads to, such as shop.CartTest$Empty or
// tests.test_cart.TestEmpty, or else nothing.
func (x *index) class(name string) string {
	var namesakes []string // a namespace need not be a folder, as in .NET
	for class := touched.ClassPath(name); ; class = path.Dir(class) {
		module, stem := path.Split(class)
		var found, alike []string
		for _, p := range x.tests.byStem[stem] {
			isTest := touched.MayHoldTests(p)
			if strings.HasSuffix("/"+strings.TrimSuffix(p, path.Ext(p)), "/"+class) && (module != "" || isTest) {
				found = append(found, p)
			} else if isTest {
				alike = append(alike, p)
			}
		}
		if len(found) > 0 {
			return x.only(found)
		}
		if stem == "" || module == "" || !unicode.IsUpper(rune(stem[0])) {
			return x.only(namesakes)
		}
		if namesakes == nil {
			namesakes = alike
		}
	}
}

// only returns the one path, or the one in the folder that was opened, or else nothing.
func (x *index) only(paths []string) string {
	if len(paths) > 1 {
		paths = slices.DeleteFunc(paths, func(p string) bool { return !strings.HasPrefix(p, x.dir+"/") })
	}
	if len(paths) != 1 {
		return ""
	}
	return paths[0]
}
