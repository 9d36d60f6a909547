package readtext

import (
	"io"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
)

// Group is the results from one index up to another, which a report lists under one
// suite or id. If a test has a namesake in another group, the loader adds Scope to its scope.
type Group struct {
	Scope    string
	From, To int
}

// GroupSink is a report's text that also takes the report's groups. The loader passes one to each format.
type GroupSink interface{ SetGroups([]Group) }

// SetGroups hands groups to r, if it takes them.
func SetGroups(r io.Reader, groups []Group) {
	if sink, ok := r.(GroupSink); ok {
		sink.SetGroups(groups)
	}
}

// varying matches the names of suites that tell of the run and not of its tests: those
// with a shard's number, a retry, a time, a random id or an absolute path.
var varying = lazy.Regexp(`(?i)(?:^|[^a-z])(?:` +
	`(?:shard|worker|gw|thread|fork|node|agent|executor|job|build|run|round|try|part|partition|batch|chunk|split|group)[\W_]*\d|` +
	`retry|retries|retried|re-?run|attempt|failed)|\d{6}|\d\d:\d\d|\d{4}-\d\d-\d\d|[0-9a-f]{8}|(?:^|[\s=(])(?:/|[a-z]:[/\\])\w`)

// Varies reports whether a suite's name may differ from run to run.
func Varies(suite string) bool { return varying().MatchString(suite) }

// The starts of the scopes that are no files.
const (
	SuiteScope = "suite:"
	IDScope    = "id:"
)

// Scope returns the scope for a suite's name or a test's id, or "" if that is empty.
// It has no slash, so that a file's path can follow it.
func Scope(start, name string) string {
	if name == "" {
		return ""
	}
	return start + Name(strings.ReplaceAll(Clean(name), "/", "%2F"))
}
