package origin

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/lazy"
)

// site is what a CI system says of its web pages. Each part may be empty.
type site struct {
	kind testdelta.ForgeKind
	// repository is a web address or a remote's URL. runs is the address of a run, up to its id.
	repository, runs string
}

// forge completes a site from the checkout's remote.
func (s site) forge(ctx context.Context, tree checkout) testdelta.Forge {
	if s.repository == "" && tree.hasGit {
		s.repository, _ = tree.Run(ctx, "ls-remote", "--get-url", "origin") // which asks no server
	}
	var f testdelta.Forge
	if u := webAddress(s.repository); u != nil {
		u.Path, u.RawQuery = strings.TrimSuffix(strings.TrimRight(u.Path, "/"), ".git"), ""
		if f.Kind = cmp.Or(s.kind, kindOf(u)); f.Kind != "" {
			f.URL = u.String()
		}
	}
	if u := webAddress(s.runs); u != nil {
		f.RunPrefix = u.String()
	}
	return f
}

// shortSSH matches git's short form of an SSH URL, user@host:path.
var shortSSH = lazy.Regexp(`^(?:[^/]*@)?([^/:@]+):/?([^/][^@]*)$`)

// webAddress turns a remote's URL into a web address with no credentials. It returns nil if there is none.
func webAddress(remote string) *url.URL {
	u, err := url.Parse(shortSSH().ReplaceAllString(remote, "ssh://$1/$2"))
	// An @ in the path is the end of a password that held a slash.
	if err != nil || !strings.Contains(u.Host, ".") && !strings.HasPrefix(u.Scheme, "http") || u.Host == "" || strings.Contains(u.Path, "@") {
		return nil
	}
	web := &url.URL{Scheme: u.Scheme, Host: strings.ToLower(u.Host), Path: u.Path, RawQuery: u.RawQuery}
	switch u.Scheme {
	case "http", "https":
	case "ssh", "git", "git+ssh":
		host := strings.ToLower(u.Hostname())
		web.Scheme, web.Host = "https", strings.TrimPrefix(strings.TrimPrefix(host, "ssh."), "altssh.")
		if name, _, alias := strings.Cut(web.Host, ".com-"); alias { // github.com-work, from an SSH configuration
			web.Host = name + ".com"
		}
		if p := strings.Split(web.Path, "/"); len(p) == 5 && p[1] == "v3" && kindOf(web) == testdelta.Azure {
			web.Host, web.Path = "dev.azure.com", strings.Join([]string{"", p[2], p[3], "_git", p[4]}, "/")
		}
	default:
		return nil
	}
	if web.Path == "" {
		return nil
	}
	return web
}

// kindOf knows the public services, and servers that are named after their software.
func kindOf(u *url.URL) testdelta.ForgeKind {
	host := u.Hostname()
	switch first, _, _ := strings.Cut(host, "."); {
	case first == "github", strings.HasSuffix(host, ".ghe.com"):
		return testdelta.GitHub
	case first == "gitlab":
		return testdelta.GitLab
	case host == "bitbucket.org":
		return testdelta.Bitbucket
	case first == "gitea", first == "forgejo", host == "codeberg.org":
		return testdelta.Gitea
	case host == "dev.azure.com", strings.HasSuffix(host, ".visualstudio.com"), strings.Contains(u.Path, "/_git/"):
		return testdelta.Azure
	}
	return ""
}
