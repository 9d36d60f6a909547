package ci

import "path/filepath"

// workspaceFile returns a file as a path from the top of the repository, or "" if it lies outside
// workspace. A relative path is taken to be one already, as [formats.Loader.Locate] makes it.
func workspaceFile(file, workspace string) string {
	if file = filepath.FromSlash(file); filepath.IsAbs(file) {
		file, _ = filepath.Rel(workspace, file) // empty on an error
	}
	if !filepath.IsLocal(file) {
		return ""
	}
	return filepath.ToSlash(filepath.Clean(file))
}
