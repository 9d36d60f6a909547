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
