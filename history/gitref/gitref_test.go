package gitref_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/history"
	"github.com/testdelta/testdelta/history/gitref"
	"github.com/testdelta/testdelta/history/jsonl"
	"github.com/testdelta/testdelta/internal/git"
)

const name = "refs/testdelta/history"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	out, err := git.Repo(dir).Run(t.Context(), args...)
	must(t, err)
	return out
}

// newRemote returns a bare repository with two commits, and hides the user's configuration.
func newRemote(t *testing.T) string {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_TERMINAL_PROMPT", "0")
	work, remote := t.TempDir(), t.TempDir()
	run(t, work, "init")
	for range 2 {
		run(t, work, "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "--allow-empty", "-m", "work")
	}
	run(t, work, "clone", "--bare", ".", remote)
	run(t, remote, "config", "uploadpack.allowFilter", "true")
	return remote
}

func clone(t *testing.T, remote string, flags ...string) gitref.Ref {
	dir := t.TempDir()
	run(t, dir, append([]string{"clone", "--no-local", remote, "."}, flags...)...)
	return gitref.Ref{Dir: dir}
}

func recorded(t *testing.T, ids ...string) history.Store {
	store := &history.Memory{}
	for _, id := range ids {
		_, err := history.New(store).Record(t.Context(), &testdelta.Run{
			Info:    testdelta.Info{ID: id},
			Results: []testdelta.Result{{ID: testdelta.ID{Name: "pay"}, Status: testdelta.Passed}},
		})
		must(t, err)
	}
	return store
}

func push(t *testing.T, ref gitref.Ref, store history.Store) int {
	t.Helper()
	files, err := ref.Push(t.Context(), store)
	must(t, err)
	return files
}

// pulled returns the sorted ids of the ref's runs.
func pulled(t *testing.T, ref gitref.Ref) (ids []string) {
	t.Helper()
	store := &history.Memory{}
	_, err := ref.Pull(t.Context(), store)
	must(t, err)
	runs, err := history.New(store).Runs(t.Context())
	must(t, err)
	for _, r := range runs {
		ids = append(ids, r.ID)
	}
	slices.Sort(ids)
	return ids
}

func hook(t *testing.T, gitDir, name, script string) {
	must(t, os.MkdirAll(filepath.Join(gitDir, "hooks"), 0o777))
	must(t, os.WriteFile(filepath.Join(gitDir, "hooks", name), []byte("#!/bin/sh\n"+script+"\n"), 0o777))
}

func TestACommitIsMadeOnlyForAChange(t *testing.T) {
	remote := newRemote(t)
	ref, store := clone(t, remote), recorded(t, "a")
	same(t, "runs before any push", pulled(t, ref), nil)
	same(t, "files of an empty push", push(t, ref, recorded(t)), 0)
	names, err := store.List(t.Context())
	must(t, err)
	same(t, "files pushed", push(t, ref, store), len(names))
	same(t, "files pushed again", push(t, ref, store), 0)
	push(t, ref, recorded(t, "b"))
	same(t, "commits", run(t, remote, "rev-list", "--count", name), "2")
	same(t, "runs", pulled(t, clone(t, remote)), []string{"a", "b"})
	run(t, remote, "fsck", "--strict")
}

func TestEveryFormatTravelsWhole(t *testing.T) {
	for _, folder := range []history.Folder{"../testdata/v1", "../testdata/released/history", "../testdata/v2"} {
		remote, store := newRemote(t), &history.Memory{}
		push(t, clone(t, remote), folder)
		_, err := clone(t, remote).Pull(t.Context(), store)
		must(t, err)
		var got, want strings.Builder
		must(t, jsonl.Export(t.Context(), &got, history.New(store)))
		must(t, jsonl.Export(t.Context(), &want, history.New(folder)))
		same(t, string(folder), got.String(), want.String())
	}
}

func TestTheCloneIsLeftAlone(t *testing.T) {
	remote := newRemote(t)
	push(t, clone(t, remote), recorded(t, "a"))
	root := clone(t, remote, "--depth=1", "--filter=blob:none", "-c", "commit.gpgsign=true", "-c", "push.gpgsign=true",
		"-c", "core.autocrlf=true", "-c", "user.useConfigOnly=true", "-c", "fetch.prune=true").Dir
	ref := gitref.Ref{Dir: filepath.Join(root, "sub")}
	must(t, os.Mkdir(ref.Dir, 0o777))
	for _, name := range []string{"pre-push", "reference-transaction"} {
		hook(t, filepath.Join(root, ".git"), name, "touch hooked; exit 1")
	}
	state := func() (all []string) {
		for _, file := range []string{"shallow", "FETCH_HEAD", "HEAD", "index", "config"} {
			data, err := os.ReadFile(filepath.Join(root, ".git", file))
			all = append(all, fmt.Sprint(string(data), err))
		}
		return append(all, run(t, root, "status", "--porcelain"), run(t, root, "for-each-ref", "refs/heads", "refs/remotes", "refs/tags"))
	}
	before := state()
	push(t, ref, recorded(t, "b"))
	same(t, "runs", pulled(t, ref), []string{"a", "b"})
	same(t, "the clone", state(), before)
}

func TestRacingPushesLoseNothing(t *testing.T) {
	remote := newRemote(t)
	var clones []gitref.Ref
	for range 4 {
		clones = append(clones, clone(t, remote))
	}
	var group errgroup.Group
	var want []string
	for i := range 12 { // three to a clone
		want = append(want, fmt.Sprintf("r%02d", i))
		store := recorded(t, want[i])
		group.Go(func() error {
			_, err := clones[i%len(clones)].Push(t.Context(), store)
			return err
		})
	}
	must(t, group.Wait())
	same(t, "runs", pulled(t, clone(t, remote)), want)
}

func TestPruningShrinksTheRefForGood(t *testing.T) {
	remote := newRemote(t)
	ref, staleRef := clone(t, remote), clone(t, remote)
	store, stale := recorded(t, "a", "b", "c"), recorded(t)
	push(t, ref, store)
	_, err := staleRef.Pull(t.Context(), stale)
	must(t, err)
	_, err = history.New(store).Prune(t.Context(), history.Keep{Runs: 1})
	must(t, err)
	push(t, ref, store)
	same(t, "commits", run(t, remote, "rev-list", "--count", name), "1")
	same(t, "files from a stale machine", push(t, staleRef, stale), 0)
	same(t, "runs", pulled(t, staleRef), []string{"c"})
}

func TestADamagedFileIsNotPushed(t *testing.T) {
	remote, store := newRemote(t), recorded(t, "a")
	names, err := store.List(t.Context())
	must(t, err)
	must(t, store.Put(t.Context(), names[0], []byte("damaged")))
	if _, err := clone(t, remote).Push(t.Context(), store); err == nil || !strings.Contains(err.Error(), names[0]) {
		t.Errorf("error %v, want one that names %s", err, names[0])
	}
	same(t, "refs", run(t, remote, "for-each-ref", name), "")
}

func TestDamageInTheRefStopsNobodyAndIsMended(t *testing.T) {
	remote, store := newRemote(t), recorded(t, "a", "b")
	owner, editor := clone(t, remote), clone(t, remote)
	push(t, owner, store)
	cutOneShort := func() {
		run(t, editor.Dir, "fetch", "origin", name)
		run(t, editor.Dir, "checkout", "FETCH_HEAD")
		must(t, os.Truncate(filepath.Join(editor.Dir, strings.Fields(run(t, editor.Dir, "ls-files"))[0]), 40))
		run(t, editor.Dir, "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-am", "cut short")
		run(t, editor.Dir, "push", "origin", "HEAD:"+name)
	}
	warnings, other := 0, clone(t, remote)
	other.Warn = func(string) { warnings++ }
	cutOneShort()
	same(t, "runs beside the damage", pulled(t, other), []string{"b"})
	push(t, owner, store)
	same(t, "runs after a push of a whole copy", pulled(t, other), []string{"a", "b"})
	cutOneShort()
	push(t, other, recorded(t, "c"))
	same(t, "runs after a push without one", pulled(t, other), []string{"b", "c"})
	same(t, "warnings", warnings, 2)
	push(t, owner, store)
	same(t, "runs in the end", pulled(t, other), []string{"a", "b", "c"})
}

func TestARefusalIsNotRetried(t *testing.T) {
	remote := newRemote(t)
	ref := clone(t, remote)
	push(t, ref, recorded(t, "a"))
	hook(t, remote, "pre-receive", "echo try >>tries; echo forks may not write; exit 1")
	if _, err := ref.Push(t.Context(), recorded(t, "b")); err == nil || !strings.Contains(err.Error(), "forks may not write") {
		t.Errorf("error %v, want the remote's refusal", err)
	}
	tries, err := os.ReadFile(filepath.Join(remote, "tries"))
	must(t, err)
	same(t, "tries", string(tries), "try\n")
	same(t, "runs", pulled(t, clone(t, remote)), []string{"a"})
}

func TestOnlyARefOfItsOwnIsWritten(t *testing.T) {
	ref := clone(t, newRemote(t))
	for _, ref.Name = range []string{"main", "refs/heads/main", "refs/tags/v1", "refs/testdelta/*", "refs/a:refs/heads/b"} {
		if _, err := ref.Push(t.Context(), recorded(t, "a")); err == nil {
			t.Errorf("pushed to %s", ref.Name)
		}
	}
}

func TestAnUnreachableRemoteIsAnErrorWithoutCredentials(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	defer server.Close()
	dir, host := clone(t, newRemote(t)).Dir, server.Listener.Addr().String()
	for _, url := range []string{"http://hunter2@" + host, "http://ci:hunter2@" + host, "http://" + host + "/x?token=hunter2", filepath.Join(dir, "missing")} {
		run(t, dir, "remote", "set-url", "origin", url)
		for _, remote := range []string{"origin", url} {
			_, err := gitref.Ref{Dir: dir, Remote: remote}.Pull(t.Context(), recorded(t))
			if err == nil || strings.Contains(err.Error(), "hunter2") {
				t.Errorf("pull from %s: error %v, want one without the credential", url, err)
			}
		}
	}
}
