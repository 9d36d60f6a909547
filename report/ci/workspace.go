package ci

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/testdelta/testdelta"
)

// workspaceFile returns the path of a result's file relative to workspace, or "" if the file lies
// outside it.
func workspaceFile(r *testdelta.Result, workspace string) string {
	file := filepath.FromSlash(r.File)
	if file == "" {
		return ""
	}
	if !filepath.IsAbs(file) && workspace != "" {
		file = locateFile(file, r.Suite, workspace)
	}
	if relative, err := filepath.Rel(workspace, file); err == nil {
		file = relative
	}
	if !filepath.IsLocal(file) {
		return ""
	}
	return filepath.ToSlash(file)
}

// locateFile makes a relative file absolute. It tries the working directory first, which may be a
// project within the workspace, and otherwise uses the workspace.
func locateFile(file, suite, workspace string) string {
	for _, dir := range []string{".", workspace} {
		path, err := filepath.Abs(filepath.Join(dir, goPackageDir(dir, file, suite), file))
		if err != nil || !strings.HasPrefix(path, filepath.Clean(workspace)+string(filepath.Separator)) {
			continue
		}
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return filepath.Join(workspace, file)
}

// goPackageDir returns the directory of package pkg within the module in dir. It returns ""
// unless file is a Go file with no directory, as go test prints them.
func goPackageDir(dir, file, pkg string) string {
	if filepath.Ext(file) != ".go" || filepath.Base(file) != file {
		return ""
	}
	mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return ""
	}
	if within, ok := strings.CutPrefix(pkg, modfile.ModulePath(mod)+"/"); ok {
		return within
	}
	return ""
}
