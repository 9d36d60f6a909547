//go:build unix

package worktree_test

import (
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/testdelta/testdelta/internal/gittest"
	"github.com/testdelta/testdelta/runner/worktree"
)

func cloneOf(t *testing.T, url string, flags ...string) gittest.Repo {
	r := gittest.New(t)
	must(t, os.RemoveAll(filepath.Join(r.Dir, ".git")))
	r.Git(append(append([]string{"clone", "-q"}, flags...), url, ".")...)
	return r
}

func allowLocalSubmodules(t *testing.T) {
	t.Setenv("GIT_CONFIG_COUNT", "1")
	t.Setenv("GIT_CONFIG_KEY_0", "protocol.file.allow")
	t.Setenv("GIT_CONFIG_VALUE_0", "always")
}

func TestTheTreeIsARepositoryOfItsOwn(t *testing.T) {
	r := project(t, "a", "old\n")
	r.Git("tag", "-a", "-m", "one", "v1")
	change(r, "a", "new\n")
	r.Git("config", "core.autocrlf", "true")
	put(r, ".git/hooks/post-checkout", "#!/bin/sh\necho hooked > a")
	b := checkOut(t, r, "HEAD^")
	b.prints("git describe --dirty; wc -c <a | tr -d ' '; git log -1 --format=%s main", "v1\n5\na change")
	b.prints("git tag v2 && git commit -q --allow-empty -m more && git gc -q", "")
}

func TestTrackedLinks(t *testing.T) {
	r, outside := project(t, "a", "old\n"), project(t, "b", "outside\n")
	link(t, r, "absolute", r.Dir+"/a")
	link(t, r, "sub/relative", "../a")
	link(t, r, "outside", "../"+filepath.Base(outside.Dir)+"/b")
	change(r)
	change(r, "a", "new\n")
	checkOut(t, r, "HEAD^").prints("cat absolute sub/relative outside", "old\nold\noutside")
}

func TestSwitchLeavesNothingOfTheCommitBefore(t *testing.T) {
	r := project(t, ".gitignore", "dist\n", "a", "1", "old", "")
	r.Git("rm", "-q", "old")
	second := change(r, "a", "2")
	b := checkOut(t, r, "HEAD^")
	b.prints("mkdir dist; touch dist/x left; echo edit >a", "")
	must(t, b.Switch(t.Context(), second))
	b.prints("ls; cat a", "a\n2")
}

func TestATemporaryFolderInsideTheCheckoutIsNotUsed(t *testing.T) {
	r := project(t, "tmp/keep", "")
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", "")
	t.Setenv("TMPDIR", filepath.Join(r.Dir, "tmp"))
	if b := checkOut(t, r, "HEAD"); strings.HasPrefix(b.Top, r.Dir) {
		t.Errorf("the tree is at %s", b.Top)
	}
}

func TestAShallowCloneFetchesWithTheUsersCredentials(t *testing.T) {
	origin := project(t, "a", "old")
	first := origin.Git("rev-parse", "HEAD")
	change(origin, "a", "new")
	git, _ := exec.LookPath("git")
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + origin.Dir, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if said := req.Header.Values("Authorization"); len(said) != 1 || said[0] != `Bearer a"b` {
			http.Error(w, "who is there?", http.StatusForbidden)
			return
		}
		backend.ServeHTTP(w, req)
	}))
	defer server.Close()
	t.Setenv("no_proxy", "127.0.0.1")
	r := cloneOf(t, server.URL+"/.git", "--depth=1", "--config", `http.extraHeader=Authorization: Bearer a"b`)
	checkOut(t, r, first).prints("cat a", "old")

	repo, err := worktree.Open(t.Context(), origin.Shallow("main").Dir)
	must(t, err)
	if _, err := repo.Checkout(t.Context(), first); err == nil || !strings.Contains(err.Error(), "there is no remote") {
		t.Errorf("with no remote, the error is %v", err)
	}
}

func TestAPartialAndSparseClone(t *testing.T) {
	origin := project(t, "web/a", "old", "api/b", "")
	change(origin, "web/a", "new")
	origin.Git("config", "uploadpack.allowFilter", "true")
	r := cloneOf(t, "file://"+origin.Dir, "--filter=blob:none", "--sparse")
	r.Git("sparse-checkout", "set", "web")
	checkOut(t, r, "HEAD^").prints("ls; cat web/a", "web\nold")
}

func TestALinkedWorkTree(t *testing.T) {
	r := project(t, "a", "old")
	change(r, "a", "new")
	linked := r
	linked.Dir = filepath.Join(t.TempDir(), "linked")
	r.Git("worktree", "add", "-q", linked.Dir)
	checkOut(t, linked, "HEAD^").prints("cat a", "old")
}

func TestGitLFS(t *testing.T) {
	need(t, "git", "lfs", "version")
	r := project(t)
	r.Git("lfs", "install", "--local")
	r.Git("lfs", "track", "*.bin")
	change(r, "a.bin", "old", "unwanted.bin", "large")
	change(r, "a.bin", "new")
	put(r, "unwanted.bin", r.Git("show", "HEAD:unwanted.bin")+"\n")
	t.Run("from the user's objects", func(t *testing.T) {
		b := checkOut(t, r, "HEAD^")
		b.prints("cat a.bin; head -c 7 unwanted.bin", "oldversion")
		b.doubts(failure("wrong"), "")
	})
	must(t, os.RemoveAll(filepath.Join(r.Dir, ".git", "lfs", "objects")))
	checkOut(t, r, "HEAD^").doubts(failure("wrong"), "Git LFS")
}

func TestSubmodules(t *testing.T) {
	allowLocalSubmodules(t)
	inner, lib, gone := project(t, "i", "old inner\n"), project(t, "l", "old lib\n"), project(t, "g", "gone\n")
	lib.Git("submodule", "add", "-q", inner.Dir, "inner")
	change(lib)
	r := project(t)
	r.Git("submodule", "add", "-q", lib.Dir, "lib")
	r.Git("submodule", "add", "-q", "--name", "other", gone.Dir, "gone")
	r.Git("submodule", "update", "-q", "--init", "--recursive")
	first := change(r)
	put(r, "lib/inner/i", "new inner\n", "lib/l", "new lib\n")
	r.Git("-C", "lib/inner", "commit", "-qam", "new")
	r.Git("-C", "lib", "commit", "-qam", "new")
	r.Git("rm", "-q", "gone")
	second := change(r)
	for _, origin := range []gittest.Repo{inner, lib} {
		must(t, os.RemoveAll(origin.Dir))
	}
	const all, old = "cat lib/inner/i lib/l gone/g", "old inner\nold lib\ngone"
	t.Run("with no network", func(t *testing.T) {
		must(t, os.Rename(gone.Dir, gone.Dir+".away"))
		defer func() { must(t, os.Rename(gone.Dir+".away", gone.Dir)) }()
		b := checkOut(t, r, first)
		b.prints(all, old)
		b.doubts(failure("wrong"), "")
		must(t, b.Switch(t.Context(), second))
		b.prints("cat lib/inner/i lib/l; ls", "new inner\nnew lib\nlib")
	})
	must(t, os.RemoveAll(filepath.Join(r.Dir, ".git", "modules", "other")))
	t.Run("from its address", func(t *testing.T) { checkOut(t, r, first).prints(all, old) })
	must(t, os.RemoveAll(gone.Dir))
	t.Run("from nowhere", func(t *testing.T) { checkOut(t, r, first).doubts(failure("wrong"), "submodule gone") })
	r.Git("submodule", "deinit", "-q", "-f", "lib")
	b := checkOut(t, r, second)
	b.prints("ls lib", "")
	b.doubts(failure("wrong"), "")
}
