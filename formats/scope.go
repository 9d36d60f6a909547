package formats

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/internal/jsonreport"
	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/realpath"
)

// maxSampled is how many files of a report are looked for, to find the folder that their paths start from.
const maxSampled = 4

// makeScopesRelative gives the files in the scopes of some reports their paths from the top of
// the work tree around dir, as far as it can tell them. Either way they lose the checkout's path.
func makeScopesRelative(reports []report, dir string) {
	tops := sync.OnceValue(func() []string { return topsOf(dir) })
	for at, r := range reports {
		if r.run == nil {
			continue
		}
		var outside, relative []*string
		starts := scopeStarts(r.run.Results)
		for _, i := range starts {
			switch id := &r.run.Results[i].ID; {
			case id.Scope == "" || id.ScopeFile() != id.Scope:
			case !jsonreport.IsAbsolute(id.Scope):
				relative = append(relative, &id.Scope)
			case !trimTop(&id.Scope, tops()):
				outside = append(outside, &id.Scope)
			}
		}
		if len(outside) > 0 {
			start := otherCheckout(outside, tops())
			for _, scope := range outside {
				*scope = (*scope)[len(start):]
			}
			if len(tops()) == 0 || !allExist(tops()[0], sample(outside), 0) {
				reports[at].lostFolder = start
			}
		}
		if len(relative) > 0 {
			folder := projectFolder(relative, r.folder, tops())
			for _, scope := range relative {
				*scope = folder + *scope
			}
		}
		spreadScopes(r.run.Results, starts)
	}
}

// scopeStarts returns the index of each result whose scope is not that of the one before.
func scopeStarts(results []testdelta.Result) (starts []int) {
	for i := range results {
		if i == 0 || results[i].Scope != results[i-1].Scope {
			starts = append(starts, i)
		}
	}
	return starts
}

// spreadScopes gives the scope at each start to the results up to the next.
func spreadScopes(results []testdelta.Result, starts []int) {
	for _, start := range slices.Backward(starts) {
		if last := len(results) - 1; results[last].Scope != results[start].Scope {
			for i := start + 1; i <= last; i++ {
				results[i].Scope = results[start].Scope
			}
		}
		results = results[:start]
	}
}

// otherCheckout returns the start to take off paths from another machine: the one that leaves files
// of this work tree, or else the folders that all of them share.
func otherCheckout(paths []*string, tops []string) string {
	shared, files := sharedFolder(paths), sample(paths)
	for end := 1; end < len(shared) && len(tops) > 0; end++ {
		if shared[end-1] == '/' && allExist(tops[0], files, end) {
			return shared[:end]
		}
	}
	return shared
}

// sharedFolder returns the folders that all paths start with.
func sharedFolder(paths []*string) string {
	shared := folderOf(*paths[0])
	for _, path := range paths {
		for !strings.HasPrefix(*path, shared) {
			shared = folderOf(shared[:len(shared)-1])
		}
	}
	return shared
}

// projectFolder returns the nearest folder around a report that has the files it names, as a path
// from the top that ends in a slash. A project of a monorepo names files from its own folder.
func projectFolder(paths []*string, folder string, tops []string) string {
	if folder = filepath.ToSlash(folder) + "/"; !trimTop(&folder, tops) {
		return ""
	}
	if temp := filepath.ToSlash(filepath.Clean(os.TempDir())) + "/"; trimTop(&temp, tops) && temp != "" && strings.HasPrefix(folder, temp) {
		return "" // the report is not its project's own
	}
	for files := sample(paths); folder != "" && !allExist(tops[0]+folder, files, 0); {
		folder = folderOf(folder[:len(folder)-1])
	}
	return folder
}

// sample returns the first paths that differ.
func sample(paths []*string) (files []string) {
	for i := 0; i < len(paths) && len(files) < maxSampled; i++ {
		if !slices.Contains(files, *paths[i]) {
			files = append(files, *paths[i])
		}
	}
	return files
}

// allExist reports whether a folder has all the files, less their first skip bytes.
func allExist(folder string, files []string, skip int) bool {
	return !slices.ContainsFunc(files, func(file string) bool {
		_, err := os.Lstat(folder + file[skip:])
		return err != nil || !filepath.IsLocal(file[skip:])
	})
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
