package origin

import (
	"cmp"
	"context"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/realpath"
)

// Describe returns a run with only what a history knows a project by: the commit
// that is checked out, the commits before it, and the Repository.
func (d Detector) Describe(ctx context.Context) *testdelta.Run {
	tree, _ := openCheckout(ctx, d.Dir, false) // what git cannot tell is left out
	run := &testdelta.Run{Info: testdelta.Info{Commit: tree.head}}
	if tree.describe(ctx, &run.Info); tree.hasGit {
		tree.listAncestors(ctx, run, tree.head)
	}
	d.markRepository(ctx, run, tree)
	return run
}

// markRepository fills in a run's Repository. The marks that last longest come first: a CI
// system's id of the repository, the addresses of its remotes, and its first commit.
func (d Detector) markRepository(ctx context.Context, run *testdelta.Run, tree checkout) {
	if run.Repository != nil {
		return
	}
	var marks []string
	for _, remote := range tree.remotes(ctx) {
		marks = append(marks, addressOf(remote, string(tree.Repo)))
	}
	// A job may check out other repositories beside its own.
	if repo := ciRepository(d.getenv); len(marks) == 0 || slices.Contains(marks, repo.address) || tree.head == repo.commit {
		marks = slices.Concat(repo.ids, marks, []string{repo.address})
	}
	first := tree.firstCommit(ctx, run)
	for _, address := range marks {
		if first == "" && tree.shallow && filepath.IsAbs(address) { // a remote on this machine can be asked
			if source, _ := openCheckout(ctx, address, false); source.Repo != tree.Repo {
				first = source.firstCommit(ctx, &testdelta.Run{})
			}
		}
	}
	for _, mark := range append(marks, first) {
		if hash := xxhash.Sum64String(mark); mark != "" && !slices.Contains(run.Repository, hash) {
			run.Repository = append(run.Repository, hash)
		}
	}
}

// firstCommit returns the repository's first commit, if it is no further back than the commits that are listed anyway.
func (c checkout) firstCommit(ctx context.Context, run *testdelta.Run) string {
	if !c.hasGit || c.shallow {
		return ""
	}
	if len(run.Ancestry.Commits) == 0 {
		run = &testdelta.Run{}
		c.listAncestors(ctx, run, c.head)
	}
	if commits := run.Ancestry.Commits; run.Ancestry.Complete && len(commits) > 0 {
		return commits[len(commits)-1]
	}
	return ""
}

// remotes returns the URLs of origin and upstream or, with neither, of every remote.
// Any other remote may be one that several projects deploy to.
func (c checkout) remotes(ctx context.Context) []string {
	if !c.hasGit {
		return nil
	}
	out, _ := c.Run(ctx, "config", "--local", "--get-regexp", `^remote\..*\.url$`)
	var usual, all []string
	for line := range strings.Lines(out) {
		key, address, _ := strings.Cut(strings.TrimSpace(line), " ")
		if all = append(all, address); key == "remote.origin.url" || key == "remote.upstream.url" {
			usual = append(usual, address)
		}
	}
	if len(usual) > 0 {
		return usual
	}
	return all
}

// addressOf returns what the URLs of one repository have in common: its host and path, or its folder on this machine.
// It leaves out the scheme, the credentials, the port and ".git".
func addressOf(remote, dir string) string {
	host, path, hasColon := strings.Cut(remote, ":")
	switch u, err := url.Parse(remote); {
	case remote == "":
		return ""
	case strings.HasPrefix(remote, "file://"):
		return folderOf(strings.TrimPrefix(remote, "file://"), dir)
	case err == nil && u.Host != "":
		host, path = u.Hostname(), u.Path
	case strings.HasPrefix(path, "//"): // a password with characters that a URL may not have
		host, path, _ = strings.Cut(path[max(strings.LastIndexByte(path, '@'), 1)+1:], "/")
	case !hasColon || filepath.IsAbs(remote) || strings.Contains(host, "/"):
		return folderOf(remote, dir)
	}
	return strings.ToLower(host[strings.LastIndexByte(host, '@')+1:] + "/" + strings.TrimSuffix(strings.Trim(path, "/"), ".git"))
}

func folderOf(path, dir string) string {
	path = realpath.From(dir, path)
	resolved, _ := realpath.Of(path)
	return strings.TrimSuffix(cmp.Or(resolved, path), string(filepath.Separator)+".git")
}

// repository is what a CI system says about the repository that a job is for.
type repository struct {
	ids             []string // they survive a change of name
	address, commit string
}

func ciRepository(getenv func(string) string) repository {
	r := repository{commit: cmp.Or(getenv("GITHUB_SHA"), getenv("CI_COMMIT_SHA"), "unknown")}
	server, remote := getenv("CI_SERVER_URL"), cmp.Or(getenv("CI_PROJECT_URL"), getenv("BUILDKITE_REPO"), getenv("CIRCLE_REPOSITORY_URL"), getenv("GIT_URL"))
	if name := getenv("GITHUB_REPOSITORY"); name != "" {
		server = cmp.Or(getenv("GITHUB_SERVER_URL"), "https://github.com")
		remote = server + "/" + name
	}
	// A merge request from a fork runs in the fork, and names the project that it is for.
	for _, id := range []string{getenv("GITHUB_REPOSITORY_ID"), getenv("CI_MERGE_REQUEST_PROJECT_ID"), getenv("CI_PROJECT_ID")} {
		if id != "" {
			r.ids = append(r.ids, addressOf(server, "")+"#"+id)
		}
	}
	r.address = addressOf(remote, "")
	return r
}
