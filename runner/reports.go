package runner

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// reports is the state of the files that a command may write its reports to.
type reports map[string]fs.FileInfo

// listReports looks at the files that fit some globs, or lie in folders that do.
func listReports(dir string, globs []string) (reports, error) {
	found := reports{}
	for _, glob := range globs {
		base, pattern := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(glob)))
		if !filepath.IsAbs(glob) {
			base = filepath.Join(dir, base)
		}
		for _, pattern := range []string{pattern, filepath.ToSlash(filepath.Join(pattern, "**"))} {
			names, err := doublestar.Glob(os.DirFS(base), pattern, doublestar.WithFilesOnly())
			if err != nil {
				return nil, fmt.Errorf("report %s: %w", glob, err)
			}
			for _, name := range names {
				if info, err := os.Stat(filepath.Join(base, name)); err == nil {
					found[filepath.Join(base, name)] = info
				}
			}
		}
	}
	return found, nil
}

// since returns the files that were written after an earlier look.
func (r reports) since(before reports) (fresh []string) {
	for path, is := range r {
		if was := before[path]; was == nil || !was.ModTime().Equal(is.ModTime()) || was.Size() != is.Size() {
			fresh = append(fresh, path)
		}
	}
	slices.Sort(fresh)
	return fresh
}
