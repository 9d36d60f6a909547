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

// listPaths looks at the files that are at or below some paths.
func listPaths(dir string, paths []string) reports {
	found := reports{}
	for _, root := range paths {
		if !filepath.IsAbs(root) {
			root = filepath.Join(dir, root)
		}
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // it may be a link
		}
		_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error { // a path need not exist
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				found[path] = info
			}
			return nil
		})
	}
	return found
}

// listReports looks at the plan's paths, and at the files that fit its globs or lie in folders that do.
func (p Plan) listReports() (reports, error) {
	dir := p.Command.Dir
	found := listPaths(dir, p.Paths)
	for _, glob := range p.Reports {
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
