// Package listing tells which of several namesakes a result is, in a run that has no other of them.
package listing

import (
	"slices"
	"strings"
)

// Fits reports whether a scope such as "suite:web > unit" is made of the names that a result is listed under.
// Such a scope has only the end of an absolute path.
func Fits(names []string, scope string) bool {
	rest, ok := strings.CutPrefix(scope, "suite:")
	if !ok {
		rest, ok = strings.CutPrefix(scope, "id:")
	}
	if !ok {
		return false
	}
	rest, _, _ = strings.Cut(rest, "/") // the file
	for part := range strings.SplitSeq(strings.ReplaceAll(rest, "%2F", "/"), " > ") {
		if !slices.ContainsFunc(names, func(name string) bool { return name == part || strings.HasSuffix(name, "/"+part) }) {
			return false
		}
	}
	return true
}
