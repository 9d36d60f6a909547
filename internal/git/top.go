package git

import (
	"os"
	"path/filepath"
)

// Top returns the top folder of the work tree around an absolute folder, or that
// folder if there is none. It starts no process.
func Top(dir string) string {
	for top := dir; ; top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return top
		}
		if top == filepath.Dir(top) {
			return dir
		}
	}
}
