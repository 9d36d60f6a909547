package readtext

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/testdelta/testdelta/internal/lazy"
)

// Group is the results from one index up to another, which a report lists under one suite or id.
// If a test has a namesake in another group, the loader adds what differs to its scope.
type Group struct {
	Suite    string // the innermost
	Outer    string // the suites around it
	ID       string
	From, To int
}

// GroupSink is a report's text that also takes the report's groups. The loader passes one to each format.
type GroupSink interface{ SetGroups([]Group) }

// SetGroups hands groups to r, if it takes them. They are in order, and do not overlap.
func SetGroups(r io.Reader, groups []Group) {
	if sink, ok := r.(GroupSink); ok {
		sink.SetGroups(groups)
	}
}

// counted are the words for things that a run numbers.
const counted = "shard|worker|gw|thread|fork|agent|executor|job|build|run|round|try|retry|re-?run|attempt|partition|chunk|split"

// varying matches the parts of a suite's name that tell of the run and not of its tests.
var varying = lazy.Regexp(`(?i)` +
	`[ _-]*[(\[]?(?:\b|_)(?:` + counted + `)` +
	`[ _#-]*\d+(?:(?:/|[ _-]of[ _-])\d+)?[)\]]?` +
	`|(?:^|[ _(\[-]+)(?:retry|retries|retried|re-?run)[)\]]?$` +
	`|\d{4}-\d\d-\d\d(?:[T _]\d\d[:.-]\d\d[\d:.+Z-]*)?|\d\d:\d\d[\d:.]*` +
	`|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{8,}`)

// Stable returns a suite's name without what may differ from run to run: a shard's number, the
// mark of a rerun, a time or a random id.
func Stable(suite string) string {
	if first, ok := strings.CutPrefix(suite, "Failed suite ["); ok { // TestNG's rerun
		suite = strings.TrimSuffix(first, "]")
	}
	if mayVary(suite) {
		suite = varying().ReplaceAllString(suite, "")
	}
	return strings.Trim(suite, " _-")
}

// mayVary is false for most names that varying does not match, and much quicker.
func mayVary(suite string) bool {
	suite, hex := strings.ToLower(suite), 0
	for _, c := range []byte(suite) {
		if hex++; (c < '0' || c > '9') && (c < 'a' || c > 'f') {
			hex = 0
		}
		if hex == 8 || c == ':' || c == '-' || c >= utf8.RuneSelf {
			return true
		}
	}
	for word := range strings.SplitSeq(counted+"|retr", "|") {
		if strings.Contains(suite, word) {
			return true
		}
	}
	return false
}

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
