//go:build unix

package worktree_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/runner"
	"github.com/testdelta/testdelta/runner/worktree"
)

// need skips a test on a machine where a command fails.
func need(t *testing.T, argv ...string) {
	t.Helper()
	if err := exec.Command(argv[0], argv[1:]...).Run(); err != nil && os.Getenv("TESTDELTA_REQUIRE_ALL") == "1" {
		t.Fatalf("%s: %v, and TESTDELTA_REQUIRE_ALL is set", argv, err)
	} else if err != nil {
		t.Skipf("%s: %v", argv, err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// project returns a repository with one commit of some files, given as names and texts.
func project(t *testing.T, files ...string) gittest.Repo {
	t.Helper()
	r := gittest.New(t)
	var err error
	r.Dir, err = filepath.EvalSymlinks(r.Dir)
	must(t, err)
	change(r, files...)
	return r
}

func put(r gittest.Repo, files ...string) {
	for pair := range slices.Chunk(files, 2) {
		if path := r.Write(pair[0], pair[1]); strings.HasPrefix(pair[1], "#!") {
			_ = os.Chmod(path, 0o777) // the test that runs it reports a failure
		}
	}
}

func change(r gittest.Repo, files ...string) string {
	put(r, files...)
	return r.Commit("a change")
}

// snapshot lists all under a folder, with what would show a write.
func snapshot(dir string) (list []string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if info, err := entry.Info(); err == nil && info.IsDir() {
			list = append(list, path)
		} else if err == nil {
			list = append(list, fmt.Sprint(path, info.Size(), info.Mode(), info.ModTime().UnixNano()))
		}
		return nil
	})
	return list
}

// base is a tree under test.
type base struct {
	*worktree.Tree
	t    *testing.T
	user string
}

// checkOut checks out a commit. When the test ends, the tree must be gone, and the user's folder as it was.
func checkOut(t *testing.T, r gittest.Repo, commit string) base {
	t.Helper()
	if strings.HasPrefix(commit, "HEAD") {
		commit = r.Git("rev-parse", commit)
	}
	before := snapshot(r.Dir)
	repo, err := worktree.Open(t.Context(), r.Dir)
	must(t, err)
	tree, err := repo.Checkout(t.Context(), commit)
	must(t, err)
	t.Cleanup(func() {
		must(t, tree.Remove())
		if _, err := os.Stat(filepath.Dir(tree.Top)); err == nil {
			t.Error("the temporary folder is still there")
		}
		if d := cmp.Diff(before, snapshot(r.Dir)); d != "" {
			t.Errorf("the user's folder changed:\n%s", d)
		}
	})
	return base{tree, t, repo.Top}
}

func (b base) run(c runner.Command) (string, error) {
	b.t.Helper()
	c.Dir = filepath.Join(b.user, c.Dir)
	c, err := b.Adapt(b.t.Context(), c)
	must(b.t, err)
	return runner.Output(b.t.Context(), c)
}

// prints checks what a shell line prints in the tree.
func (b base) prints(line, want string, env ...string) {
	b.t.Helper()
	if got, err := b.run(runner.Command{Shell: line, Env: env}); err != nil || got != want {
		b.t.Errorf("%s printed %q, want %q (error: %v)", line, got, want, err)
	}
}

// doubts checks that the doubt about a failure has some words or, with none, that there is no doubt.
func (b base) doubts(f *testdelta.Failure, want string) {
	b.t.Helper()
	if got := b.Doubt(f); !strings.Contains(got, want) || want == "" && got != "" {
		b.t.Errorf("the doubt about %q is %q, want %q", f.Message, got, want)
	}
}

func failure(message string, files ...string) *testdelta.Failure {
	f := &testdelta.Failure{Status: testdelta.Failed, Message: message, Fingerprint: new(testdelta.Fingerprint)}
	for _, file := range files {
		f.Fingerprint.Places = append(f.Fingerprint.Places, testdelta.Place{File: file, Line: 1})
	}
	return f
}

// shell runs a line in the user's folder.
func shell(t *testing.T, r gittest.Repo, line string) string {
	t.Helper()
	out, err := runner.Output(t.Context(), runner.Command{Dir: r.Dir, Shell: line})
	must(t, err)
	return out
}
