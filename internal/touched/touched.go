// Package touched says whether a change touches the file of a test. Reports name
// a test's file, class, module or package, or none of them.
//
// A touched test may stop running without blocking, so a file that only shares
// a name with the test's suite, such as the code under test, must not count.
package touched

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/testdelta/testdelta"
)

// longestName bounds the suites and titles that are looked up. Longer ones would take quadratic time.
const longestName = 1024

// codeExtensions are those of the files that a class or a module may be named after.
var codeExtensions = strings.Fields(`.py .java .kt .scala .groovy .clj .js .mjs .cjs .jsx .ts .mts .cts .tsx .rb .php
	.cs .fs .vb .c .cc .cpp .cxx .m .swift .dart .ex .exs .erl .pl .t .sh .bats .lua .feature .robot`)

// IsCode reports whether a class or a module may be named after a file.
func IsCode(file string) bool { return slices.Contains(codeExtensions, path.Ext(file)) }

// MayHoldTests reports whether a path looks like that of a test's file.
func MayHoldTests(file string) bool {
	lower := strings.ToLower(file)
	return strings.Contains(lower, "test") || strings.Contains(lower, "spec")
}

// ClassPath turns a dotted name into a path with no extension: shop.CartTest$Empty into shop/CartTest.
func ClassPath(suite string) string {
	class, _, _ := strings.Cut(classSeparators.Replace(suite), "$")
	return class
}

var classSeparators = strings.NewReplacer(".", "/", `\`, "/", "+", "$")

// Files is the files that a change touches.
type Files struct {
	// paths has each way to end a changed path. It is true if the file may hold tests, going by its path.
	paths map[string]bool
	// modules is the same for files of code, without their extension.
	modules map[string]bool
	// rust has each way to end the name of a changed module of Rust.
	rust map[string]bool
	// goTests has the words of the changed Go test files, by the name of their folder and of their package.
	goTests map[[2]string]bool
	// goData has the names of the changed files in testdata folders, with and without their extension.
	goData map[string]bool
	// titles has the quoted strings in the other changed files.
	titles map[string]bool
}

// New indexes some files.
func New(changed []testdelta.ChangedFile) Files {
	f := Files{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[[2]string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, file := range changed {
		extension := path.Ext(file.Path)
		stem, isTest := strings.TrimSuffix(file.Path, extension), MayHoldTests(file.Path)
		addEndings(f.paths, file.Path, isTest)
		switch {
		case strings.Contains("/"+file.Path, "/testdata/"):
			f.goData[path.Base(file.Path)], f.goData[path.Base(stem)] = true, true
		case strings.HasSuffix(file.Path, "_test.go"):
			f.addGoTests(file)
		case extension == ".rs":
			f.addRust(stem)
		case IsCode(file.Path):
			addEndings(f.modules, stem, isTest)
			f.addTitles(file.Before)
		}
	}
	return f
}

// addEndings adds "a/b/c", "b/c" and "c" for the first.
func addEndings(set map[string]bool, name string, isTest bool) {
	for ; name != ""; _, name, _ = strings.Cut(name, "/") {
		set[name] = set[name] || isTest
	}
}

func (f Files) addGoTests(file testdelta.ChangedFile) {
	notInName := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	_, pkg, _ := strings.Cut("\n"+file.Before, "\npackage ")
	pkg, _, _ = strings.Cut(pkg, "\n")
	folder, pkg := path.Base(path.Dir(file.Path)), strings.TrimSuffix(strings.TrimSpace(pkg), "_test")
	for word := range strings.FieldsFuncSeq(file.Before, notInName) {
		f.goTests[[2]string{folder, word}], f.goTests[[2]string{pkg, word}] = true, true
	}
}

func (f Files) addRust(stem string) {
	if name := path.Base(stem); name == "lib" || name == "main" {
		stem = "tests" // the module of the crate's own tests
	}
	addEndings(f.rust, strings.TrimSuffix(stem, "/mod"), true)
}

func (f Files) addTitles(text string) {
	for line := range strings.Lines(text) {
		if start := strings.IndexAny(line, "'\"`"); start >= 0 {
			if title, _, _ := strings.Cut(line[start+1:], line[start:start+1]); title != "" {
				f.titles[title] = true
			}
		}
	}
}

// Touches reports whether one of the files held a test.
func (f Files) Touches(id testdelta.ID) bool {
	namesFile := path.Ext(id.ScopeFile()) != ""
	if _, changed := f.paths[id.ScopeFile()]; changed && namesFile {
		return true
	}
	return len(id.Suite) <= longestName && (f.hasFile(id.Suite) || f.hasClass(id.Suite)) ||
		f.hasGoTest(id) || f.hasRustTest(id) || !namesFile && f.hasTitle(id)
}

// hasFile reports whether a suite is the path of a changed file.
func (f Files) hasFile(suite string) bool {
	isTest, changed := f.paths[strings.TrimPrefix(suite, "./")]
	extension := path.Ext(suite)
	return changed && extension != "" && (isTest || strings.Contains(suite, "/") || !slices.Contains(codeExtensions, extension))
}

// hasClass reports whether a dotted name, such as shop.CartTest$Empty or
// tests.test_cart.TestEmpty, leads to a changed file.
func (f Files) hasClass(suite string) bool {
	for class := ClassPath(suite); ; {
		module, name := path.Split(class)
		// One word alone may as well name the code under test.
		if isTest, changed := f.modules[class]; isTest || changed && module != "" {
			return true
		}
		if name == "" || module == "" || !unicode.IsUpper(rune(name[0])) {
			return false
		}
		if f.modules[name] { // a namespace need not be a folder, as in .NET
			return true
		}
		class = strings.TrimSuffix(module, "/")
	}
}

// hasGoTest also knows a subtest that is named after its file in testdata.
func (f Files) hasGoTest(id testdelta.ID) bool {
	root, sub, _ := strings.Cut(id.Name, "/")
	parent, pkg := path.Split(id.Suite)
	if version, ok := strings.CutPrefix(pkg, "v"); ok && strings.Trim(version, "0123456789") == "" && !f.goTests[[2]string{pkg, root}] {
		pkg = path.Base(parent)
	}
	return f.goTests[[2]string{pkg, root}] || f.goTests[[2]string{".", root}] || sub != "" && f.goData[path.Base(sub)]
}

// hasRustTest knows the test cart::tests::pay of src/cart.rs, and the suite shop::api of tests/api.rs.
func (f Files) hasRustTest(id testdelta.ID) bool {
	if _, binary, ok := strings.Cut(id.Suite, "::"); ok && f.rust[binary] {
		return true
	}
	end := strings.LastIndex(id.Name, "::")
	module := strings.ReplaceAll(id.Name[:max(end, 0)], "::", "/")
	return f.rust[module] || f.rust[strings.TrimSuffix(module, "/tests")]
}

// hasTitle knows the tests of Jest, Mocha and RSpec, whose names join the titles of their groups and their own.
func (f Files) hasTitle(id testdelta.ID) bool {
	group, _, several := strings.Cut(id.Name, " ")
	inGroup := several && f.titles[group] || f.titles[id.Suite]
	for rest := id.Name; rest != ""; _, rest, _ = strings.Cut(rest, " ") {
		if len(rest) <= longestName && f.titles[rest] && (inGroup || strings.Contains(rest, " ")) {
			return true
		}
	}
	return false
}
