// Package nodetest holds what the TAP and JUnit readers both know of Node.js's test runner.
package nodetest

import (
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
)

var script = lazy.Regexp(`^(?:/|[A-Za-z]:\\)(?:.*[/\\])?([^/\\ ]+\.[cm]?[jt]s)$`)

// Script reports whether name is the absolute path by which Node.js names a test
// file, and returns its base name, which is the same in any checkout. Any other
// name comes back as it is.
func Script(name string) (base string, ok bool) {
	if strings.HasPrefix(name, "/") || strings.Contains(name, `:\`) {
		if m := script().FindStringSubmatch(name); m != nil {
			return m[1], true
		}
	}
	return name, false
}
