package runner

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// kept is the state of some files and folders, with a copy of each file.
type kept struct {
	dir    string
	paths  []string
	files  reports
	copies map[string]string
}

// keep copies the files at or below some paths into the scratch folder.
func keep(dir string, paths []string, scratch string) (*kept, error) {
	k := &kept{dir, paths, listPaths(dir, paths), map[string]string{}}
	for path := range k.files {
		k.copies[path] = filepath.Join(scratch, "kept-"+strconv.Itoa(len(k.copies)))
		if err := copyFile(k.copies[path], path, 0o600); err != nil {
			return nil, err
		}
	}
	return k, nil
}

// putBack removes the files that are new, and restores those that were changed or removed.
func (k *kept) putBack() (err error) {
	now := listPaths(k.dir, k.paths)
	for path := range now {
		if k.files[path] == nil {
			err = errors.Join(err, os.Remove(path))
		}
	}
	for _, path := range k.files.since(now) {
		was := k.files[path]
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777),
			copyFile(path, k.copies[path], was.Mode()), os.Chtimes(path, was.ModTime(), was.ModTime()))
	}
	return err
}

func copyFile(to, from string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
