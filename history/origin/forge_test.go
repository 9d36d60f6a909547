package origin_test

import (
	"testing"

	"github.com/testdelta/testdelta"
)

func TestTheForgeOfARemote(t *testing.T) {
	p := newProject(t)
	p.Commit("one")
	github := testdelta.Forge{Kind: testdelta.GitHub, URL: "https://github.com/acme/shop"}
	azure := testdelta.Forge{Kind: testdelta.Azure, URL: "https://dev.azure.com/acme/My%20Shop/_git/shop"}
	for remote, want := range map[string]testdelta.Forge{
		"https://me:hunter2@GitHub.com/acme/shop.git/?token=t#x": github,
		"git@github.com:acme/shop.git":                           github,
		"git@github.com-work:acme/shop":                          github,
		"ssh://git@ssh.github.com:443/acme/shop.git":             github,
		"https://acme@dev.azure.com/acme/My%20Shop/_git/shop":    azure,
		"git@ssh.dev.azure.com:v3/acme/My%20Shop/shop":           azure,
		"http://gitlab.example.com:8080/a/b/c.git":               {Kind: testdelta.GitLab, URL: "http://gitlab.example.com:8080/a/b/c"},
		"git@bitbucket.org:acme/shop.git":                        {Kind: testdelta.Bitbucket, URL: "https://bitbucket.org/acme/shop"},
		"git://codeberg.org/acme/shop":                           {Kind: testdelta.Gitea, URL: "https://codeberg.org/acme/shop"},

		"https://git.example.com/acme/shop":          {},
		"https://gitlab.me:12/34@example.com/a/shop": {},
		"github:acme/shop":                           {},
		"https://github.com":                         {},
		"file://github.com/acme/shop":                {},
		"/srv/github.com/shop":                       {},
		`C:\github.com\shop`:                         {},
	} {
		p.Git("config", "remote.origin.url", remote)
		if got := p.run(p.Repo, "").Forge; got != want {
			t.Errorf("%s: got %+v, want %+v", remote, got, want)
		}
	}
}
