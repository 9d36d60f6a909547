package origin

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta/internal/realpath"
)

// findGitDir returns the work tree around a folder and its git directory, if any.
func findGitDir(dir string) (top, gitDir string) {
	top, err := realpath.Of(dir)
	for ; err == nil; top = filepath.Dir(top) {
		gitDir = filepath.Join(top, ".git")
		if link, ok := strings.CutPrefix(readFile(gitDir), "gitdir: "); ok {
			return top, realpath.From(top, link)
		}
		if readFile(filepath.Join(gitDir, "HEAD")) != "" {
			return top, gitDir
		}
		if top == filepath.Dir(top) {
			break
		}
	}
	return "", ""
}

// gitFiles reads a git directory's files, for machines on which git cannot be run.
// The zero value has no refs.
type gitFiles struct {
	own, common string // the work tree's directory, and the one that all work trees share
}

func openGitFiles(gitDir string) gitFiles {
	return gitFiles{gitDir, realpath.From(gitDir, cmp.Or(readFile(filepath.Join(gitDir, "commondir")), "."))}
}

// reftable reports whether the refs are in a binary table. HEAD then names a branch that does not exist.
func (f gitFiles) reftable() bool {
	_, err := os.Stat(filepath.Join(f.common, "reftable", "tables.list"))
	return err == nil
}

func (f gitFiles) hasRemote() bool {
	_, err := os.Stat(filepath.Join(f.common, "refs", "remotes"))
	fetched := readFile(filepath.Join(f.own, "FETCH_HEAD")) != "" // perhaps from a bare URL
	return err == nil || fetched || strings.Contains(readFile(filepath.Join(f.common, "config")), `[remote "`)
}

func (f gitFiles) commitOf(ref string) string {
	if f.common == "" {
		return ""
	}
	if commit := readFile(filepath.Join(f.common, ref)); commit != "" {
		return commit
	}
	for line := range strings.Lines(readFile(filepath.Join(f.common, "packed-refs"))) {
		if commit, ok := strings.CutSuffix(strings.TrimSpace(line), " "+ref); ok {
			return commit
		}
	}
	return ""
}

func (f gitFiles) head() (commit, branch string) {
	commit = readFile(filepath.Join(f.own, "HEAD"))
	if ref, ok := strings.CutPrefix(commit, "ref: "); ok {
		return f.commitOf(ref), branchName(ref)
	}
	return commit, ""
}

// trunk returns main or master, if there is such a branch.
func (f gitFiles) trunk() string {
	for _, name := range []string{"main", "master"} {
		if f.commitOf("refs/heads/"+name)+f.commitOf("refs/remotes/origin/"+name) != "" {
			return name
		}
	}
	return ""
}

// readFile returns a file's text, or nothing if it cannot be read.
func readFile(path string) string {
	data, _ := os.ReadFile(path)
	return strings.TrimSpace(string(data))
}
