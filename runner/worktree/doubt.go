package worktree

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
)

// Doubt says why a failure in the tree may not be the commit's own, so that it excuses nothing.
// It is empty if there is no such doubt. The failure is one of the command that was adapted last.
func (t *Tree) Doubt(f *testdelta.Failure) string {
	for _, doubt := range slices.Concat([]doubt{t.doubtInstall}, t.doubts, []doubt{t.doubtFrames, t.doubtPrograms, t.doubtIgnored}) {
		if why := doubt(f); why != "" {
			return why
		}
	}
	return ""
}

// doubt says why a failure may not be the commit's own, or returns "".
type doubt func(*testdelta.Failure) string

// doubtAll doubts every failure of the present commit.
func (t *Tree) doubtAll(format string, args ...any) {
	t.doubts = append(t.doubts, func(*testdelta.Failure) string { return fmt.Sprintf(format, args...) })
}

// doubtFrames doubts a failure that was raised in the checkout's own code.
func (t *Tree) doubtFrames(f *testdelta.Failure) string {
	for _, file := range filesOf(f) {
		if name, inside := t.user.find(absolute(t.command.Dir, file)); inside && !t.isBorrowed(name) {
			return "it ran the changed code, in " + t.user.path(name)
		}
	}
	return ""
}

// doubtPrograms doubts every failure if a folder of tools has a program built from the change, and the tree has none of its own.
func (t *Tree) doubtPrograms(*testdelta.Failure) string {
	for _, dir := range slices.Sorted(maps.Keys(t.borrowed)) {
		entries, _ := os.ReadDir(t.user.path(dir)) // it may be a file
		for _, entry := range entries {
			if name := path.Join(dir, entry.Name()); t.isOwnProgram(name) && !exists(t.path(name)) {
				return "it may have run " + name + ", which was built from the change: give it a setup that builds its own"
			}
		}
	}
	return ""
}

// filesOf returns the files in which a failure was raised, as its report names them.
func filesOf(f *testdelta.Failure) (names []string) {
	if f.Fingerprint != nil {
		for _, place := range f.Fingerprint.Places {
			if place.File != "" {
				names = append(names, strings.TrimPrefix(place.File, "file://"))
			}
		}
	}
	return names
}

// absolute returns a path from a folder, unless it is absolute already.
func absolute(dir, target string) string {
	if filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(dir, target)
}
