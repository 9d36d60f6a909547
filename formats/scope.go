package formats

import (
	"path/filepath"
	"strings"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/realpath"
)

// makeScopesRelative takes the checkout's path out of the scopes of some reports, which
// may be nil. A file in the work tree around dir gets its path from the top. Any other,
// as in a report from another machine, loses the folders that all such files of its report share.
func makeScopesRelative(reports []*testdelta.Run, dir string) {
	tops := sync.OnceValue(func() []string { return topsOf(dir) })
	for _, report := range reports {
		if report == nil {
			continue
		}
		var (
			outside []*string
			shared  string
		)
		for i := range report.Results {
			scope := &report.Results[i].Scope
			if !jsonreport.IsAbsolute(*scope) || trimTop(scope, tops()) {
				continue
			}
			if outside = append(outside, scope); len(outside) == 1 {
				shared = folderOf(*scope)
			}
			for !strings.HasPrefix(*scope, shared) {
				shared = folderOf(shared[:len(shared)-1])
			}
		}
		for _, scope := range outside {
			*scope = (*scope)[len(shared):]
		}
	}
}

// folderOf returns a path up to and with its last slash.
func folderOf(path string) string { return path[:strings.LastIndexByte(path, '/')+1] }

func trimTop(scope *string, tops []string) (trimmed bool) {
	for i := 0; i < len(tops) && !trimmed; i++ {
		*scope, trimmed = strings.CutPrefix(*scope, tops[i])
	}
	return trimmed
}

// topsOf returns the top folder around dir, with its links resolved and as it is. Each ends in a slash.
func topsOf(dir string) (tops []string) {
	for _, resolve := range []func(string) (string, error){realpath.Of, filepath.Abs} {
		if abs, err := resolve(dir); err == nil {
			if top := git.Top(abs); top != filepath.Dir(top) { // every checkout lies under the root
				tops = append(tops, filepath.ToSlash(top)+"/")
			}
		}
	}
	return tops
}
