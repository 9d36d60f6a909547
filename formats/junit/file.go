package junit

import (
	"path"
	"strings"
	"unicode"

	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/trace"
)

// ownFile returns a file attribute as a scope, or "" if it names no file of the project.
func ownFile(attr string) string {
	if attr == "" {
		return ""
	}
	file, _, _ := strings.Cut(attr, "::") // Pest adds the test's name, and ExUnit its line
	if rest := strings.TrimRight(file, "0123456789"); strings.HasSuffix(rest, ":") {
		file = strings.TrimSuffix(rest, ":")
	}
	file = path.Clean(jsonreport.InFile(strings.TrimPrefix(file, "file://")).Scope)
	for strings.HasPrefix(file, "../") { // from a build folder
		file = file[len("../"):]
	}
	if ext := path.Ext(file); len(ext) < 2 || ext == path.Base(file) || trace.IsLibraryPath(file) {
		return ""
	}
	return file
}

// isInherited reports whether a Python file is not the module of a class. pytest gives the
// file that defines a function, which may be a parent class's or a decorator's.
func isInherited(file, class string) bool {
	module, isPython := strings.CutSuffix(file, ".py")
	if !isPython || class == "" || !strings.Contains(class, ".") && unicode.IsUpper(rune(class[0])) {
		return false
	}
	return !strings.Contains("."+class+".", "."+path.Base(module)+".")
}

// deviceOf returns the device in the name that Flank gives a suite, such as
// "Pixel2-27-en-portrait" or "iphone8-15.7-en-portrait#CartTest", or else "".
func deviceOf(suite string) string {
	device, _, _ := strings.Cut(suite, "#")
	if strings.Count(device, "-") >= 3 && (strings.HasSuffix(device, "-portrait") || strings.HasSuffix(device, "-landscape")) {
		return device
	}
	return ""
}
