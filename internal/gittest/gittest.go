// Package gittest makes real git repositories for this module's tests.
package gittest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/testdelta/testdelta/internal/git"
)

// Repo is a work tree in a temporary folder.
type Repo struct {
	t   testing.TB
	Dir string
}

// New makes a repository with no commits, on the branch main, apart from the user's configuration.
func New(t testing.TB) Repo {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		t.Setenv("GIT_"+role+"_NAME", "test")
		t.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
	}
	r := Repo{t, t.TempDir()}
	r.Git("init", "-q", "-b", "main")
	return r
}

// Git runs git and returns its output.
func (r Repo) Git(args ...string) string {
	r.t.Helper()
	out, err := git.Repo(r.Dir).Run(r.t.Context(), args...)
	if err != nil {
		r.t.Fatal(err)
	}
	return out
}

// Write writes a file and returns its path.
func (r Repo) Write(name, text string) string {
	r.t.Helper()
	path := filepath.Join(r.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		r.t.Fatal(err)
	}
	return path
}

// Commit commits every change under a message, and returns the commit's id.
func (r Repo) Commit(message string) string {
	r.t.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-q", "--allow-empty", "-m", message)
	return r.Git("rev-parse", "HEAD")
}

// Shallow returns a clone of depth 1 with a branch's commit checked out, as CI makes it.
func (r Repo) Shallow(branch string) Repo {
	r.t.Helper()
	clone := Repo{r.t, r.t.TempDir()}
	clone.Git("init", "-q")
	clone.Git("fetch", "-q", "--depth=1", "file://"+filepath.ToSlash(r.Dir), branch)
	clone.Git("checkout", "-q", "--detach", "FETCH_HEAD")
	return clone
}
