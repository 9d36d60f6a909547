package testdelta

import (
	"fmt"
	"io/fs"
	"net/url"
	"strings"
)

// ForgeKind is the software that hosts a repository, which decides the form of its addresses.
type ForgeKind string

// The kinds of forge.
const (
	GitHub    ForgeKind = "github"
	GitLab    ForgeKind = "gitlab"
	Bitbucket ForgeKind = "bitbucket" // the cloud service
	Gitea     ForgeKind = "gitea"     // and Forgejo
	Azure     ForgeKind = "azure"
)

// Forge makes links to a repository's web pages and to its CI runs. A method returns
// the empty string if it cannot make its link, as all do for the zero value.
type Forge struct {
	Kind ForgeKind
	// URL is the repository's web address, with no credentials and no final slash.
	URL string
	// RunPrefix is the address of a CI run, up to the number at its end.
	RunPrefix string
}

// forgePaths has what goes before a commit's id, in the address of the commit and of a file, and before a line's number.
var forgePaths = map[ForgeKind]struct{ commit, file, line string }{
	GitHub:    {"/commit/", "/blob/", "#L"},
	GitLab:    {"/-/commit/", "/-/blob/", "#L"},
	Bitbucket: {"/commits/", "/src/", "#lines-"},
	Gitea:     {"/commit/", "/src/commit/", "#L"},
	Azure:     {commit: "/commit/"},
}

// CommitURL returns the address of a commit.
func (f Forge) CommitURL(commit string) string {
	paths, known := forgePaths[f.Kind]
	if !known || !isWeb(f.URL) || !madeOf(commit, "0123456789abcdefABCDEF") {
		return ""
	}
	return f.URL + paths.commit + commit
}

// FileURL returns the address of a file's line at a commit, or of the whole file for line 0.
// The path starts at the top of the repository, and has slashes.
func (f Forge) FileURL(commit, path string, line int) string {
	if f.CommitURL(commit) == "" || !fs.ValidPath(path) || path == "." {
		return ""
	}
	if f.Kind == Azure {
		address := f.URL + "?path=" + strings.ReplaceAll(url.QueryEscape("/"+path), "+", "%20") + "&version=GC" + commit
		if line > 0 {
			address += fmt.Sprintf("&line=%d&lineEnd=%d&lineStartColumn=1&lineEndColumn=1", line, line+1)
		}
		return address
	}
	paths := forgePaths[f.Kind]
	address := f.URL + paths.file + commit + "/" + strings.ReplaceAll(url.PathEscape(path), "%2F", "/")
	if line > 0 {
		address += fmt.Sprint(paths.line, line)
	}
	return address
}

// RunURL returns the address of the CI run with an [Info.ID]. An id that is no number has none.
func (f Forge) RunURL(id string) string {
	if !isWeb(f.RunPrefix) || !madeOf(id, "0123456789") {
		return ""
	}
	return f.RunPrefix + id
}

func isWeb(address string) bool {
	return strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://")
}

func madeOf(text, characters string) bool { return text != "" && strings.Trim(text, characters) == "" }
