// Package realpath gives each file one name, so that paths can be compared.
package realpath

import "path/filepath"

// Of returns a path as an absolute one without symbolic links.
func Of(path string) (string, error) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(abs)
}

// From returns where a path leads from a folder. It follows no link.
func From(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
