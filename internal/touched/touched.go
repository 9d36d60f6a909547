// Package touched says whether a change touches the file of a test. Reports name
// a test's file, class, module or package, or none of them.
package touched

import (
	"path"
	"strings"
	"unicode"

	"github.com/testdelta/testdelta"
)

// Files is the files that a change touches.
type Files struct {
	// endings has each way to end a changed path, with and without the file's extension.
	endings map[string]bool
	// goTests has the words of the changed Go test files, by each way to end their folder's path.
	goTests map[string]map[string]bool
	// titles has the quoted strings in the other changed files.
	titles map[string]bool
}

// New indexes some files.
func New(changed []testdelta.ChangedFile) Files {
	f := Files{map[string]bool{}, map[string]map[string]bool{}, map[string]bool{}}
	for _, file := range changed {
		for _, name := range append(endings(file.Path), endings(strings.TrimSuffix(file.Path, path.Ext(file.Path)))...) {
			f.endings[name] = true
		}
		if strings.HasSuffix(file.Path, "_test.go") {
			folder := path.Base(path.Dir(file.Path))
			if f.goTests[folder] == nil {
				f.goTests[folder] = map[string]bool{}
			}
			for word := range strings.FieldsFuncSeq(file.Before, notInName) {
				f.goTests[folder][word] = true
			}
			continue
		}
		for line := range strings.Lines(file.Before) {
			if start := strings.IndexAny(line, "'\"`"); start >= 0 {
				title, _, _ := strings.Cut(line[start+1:], line[start:start+1])
				f.titles[title] = true
			}
		}
	}
	return f
}

func notInName(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// endings returns "a/b/c", "b/c" and "c" for the first.
func endings(name string) (all []string) {
	for found := true; found; _, name, found = strings.Cut(name, "/") {
		all = append(all, name)
	}
	return all
}

// Touches reports whether one of the files held a test.
func (f Files) Touches(id testdelta.ID) bool {
	if f.endings[id.Scope] || f.endings[strings.TrimPrefix(id.Suite, "./")] || f.hasClass(id.Suite) {
		return true
	}
	if root, _, _ := strings.Cut(id.Name, "/"); f.goTests[path.Base(id.Suite)][root] || f.goTests["."][root] {
		return true
	}
	// Jest, Mocha and RSpec join the titles of a test's groups and its own, and may not name its file.
	if !strings.Contains(id.Name, " ") || path.Ext(id.Scope) != "" {
		return false
	}
	for rest, found := id.Name, true; found; _, rest, found = strings.Cut(rest, " ") {
		if group, _, _ := strings.Cut(id.Name, " "); f.titles[rest] && (rest == id.Name || f.titles[group] || strings.Contains(rest, " ")) {
			return true
		}
	}
	return false
}

// hasClass reports whether a dotted name, such as shop.CartTest$Empty or
// tests.test_cart.TestEmpty, leads to a changed file.
func (f Files) hasClass(suite string) bool {
	class, _, _ := strings.Cut(strings.NewReplacer(".", "/", `\`, "/", "::", "/", "+", "$").Replace(suite), "$")
	// A namespace need not be a folder, as in .NET, so a class's own name is enough.
	if name := path.Base(class); class != "" && unicode.IsUpper(rune(name[0])) && f.endings[name] {
		return true
	}
	for ; class != "." && class != "/" && class != ""; class = path.Dir(class) {
		if f.endings[class] {
			return true
		}
	}
	return false
}
