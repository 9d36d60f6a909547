package origin

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/testdelta/testdelta/internal/git"
	"github.com/testdelta/testdelta/internal/realpath"
)

// findGitDir returns the work tree around a folder and its git directory, if any.
func findGitDir(dir string) (top, gitDir string) {
	top, err := realpath.Of(dir)
	for ; err == nil; top = filepath.Dir(top) {
		gitDir = filepath.Join(top, ".git")
		if link, ok := strings.CutPrefix(readFile(gitDir), "gitdir: "); ok {
			return top, resolve(top, link)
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

// readCheckout reads the branch and the commit from a git directory's files,
// for machines on which git cannot be run.
func readCheckout(top, gitDir string) checkout {
	common := resolve(gitDir, cmp.Or(readFile(filepath.Join(gitDir, "commondir")), "."))
	packed := readFile(filepath.Join(common, "packed-refs"))
	commitOf := func(ref string) string {
		for line := range strings.Lines(packed) {
			if commit, ok := strings.CutSuffix(strings.TrimSpace(line), " "+ref); ok {
				return cmp.Or(readFile(filepath.Join(common, ref)), commit)
			}
		}
		return readFile(filepath.Join(common, ref))
	}
	c := checkout{Repo: git.Repo(top), head: readFile(filepath.Join(gitDir, "HEAD"))}
	if ref, ok := strings.CutPrefix(c.head, "ref: "); ok {
		c.head, c.branch = commitOf(ref), strings.TrimPrefix(ref, "refs/heads/")
	}
	for _, name := range []string{"master", "main"} {
		if commitOf("refs/heads/"+name)+commitOf("refs/remotes/origin/"+name) != "" {
			c.trunk = name
		}
	}
	return c
}

func resolve(from, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(from, path)
}

// readFile returns a file's text, or nothing if it cannot be read.
func readFile(path string) string {
	data, _ := os.ReadFile(path)
	return strings.TrimSpace(string(data))
}
