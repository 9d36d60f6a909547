// Package tempdir makes temporary folders that do not outlast this process, even if it is killed.
package tempdir

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/testdelta/testdelta/internal/realpath"
)

// Dir is a temporary folder that only this user can read.
type Dir struct {
	// Path is absolute, and has no symbolic links.
	Path    string
	unwatch func()
}

// Make makes a folder whose name starts with prefix, in parent or else in the system's temporary folder.
func Make(parent, prefix string) (*Dir, error) {
	made, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return nil, err
	}
	path, err := realpath.Of(made)
	if err != nil {
		_ = os.Remove(made) // the first error says more
		return nil, err
	}
	return &Dir{path, watch(path)}, nil
}

// Remove removes the folder and all in it. It follows no link.
func (d *Dir) Remove() error {
	defer d.unwatch()
	if os.RemoveAll(d.Path) == nil {
		return nil
	}
	_ = filepath.WalkDir(d.Path, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // tools leave read-only caches; removal reports what is left
		}
		return nil
	})
	return os.RemoveAll(d.Path)
}
