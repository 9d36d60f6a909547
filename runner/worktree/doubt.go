package worktree

import (
	"fmt"

	"github.com/testdelta/testdelta"
)

// doubt says why a failure may not be the commit's own, or returns "".
type doubt func(*testdelta.Failure) string

// doubtAll doubts every failure of the present commit.
func (t *Tree) doubtAll(format string, args ...any) {
	t.doubts = append(t.doubts, func(*testdelta.Failure) string { return fmt.Sprintf(format, args...) })
}

// Doubt says why a failure in the tree may not be the commit's own, so that it
// excuses nothing. It is empty if there is no such doubt.
func (t *Tree) Doubt(f *testdelta.Failure) string {
	for _, doubt := range append(t.doubts, t.doubtInstall) {
		if why := doubt(f); why != "" {
			return why
		}
	}
	return ""
}
