package origin_test

import (
	"slices"
	"testing"

	"github.com/testdelta/testdelta/history/origin"
	"github.com/testdelta/testdelta/internal/gittest"
)

func TestWhichClonesShareAMark(t *testing.T) {
	source := gittest.New(t)
	source.Commit("one")
	head := source.Commit("two")
	type setting struct {
		remotes []string // names and URLs, in turn
		env     map[string]string
	}
	shallow := source.Shallow("main")
	marks := func(s setting) []uint64 {
		for i := 0; i < len(s.remotes); i += 2 {
			shallow.Git("remote", "add", s.remotes[i], s.remotes[i+1])
			defer shallow.Git("remote", "remove", s.remotes[i])
		}
		return origin.Detector{Dir: shallow.Dir, Getenv: func(name string) string { return s.env[name] }}.Describe(t.Context()).Repository
	}
	at := func(remotes ...string) setting { return setting{remotes: remotes} }
	github := func(url, name, id, commit string) setting {
		return setting{[]string{"origin", url}, map[string]string{
			"GITHUB_SERVER_URL": "https://example.com", "GITHUB_REPOSITORY": name, "GITHUB_REPOSITORY_ID": id, "GITHUB_SHA": commit,
		}}
	}
	const shop, blog = "https://example.com/acme/shop", "https://example.com/acme/blog"
	for what, c := range map[string]struct {
		a, b setting
		want bool
	}{
		"scp form":        {at("origin", shop), at("origin", "git@Example.com:Acme/shop.git"), true},
		"port":            {at("origin", shop), at("origin", "ssh://git@example.com:2222/acme/shop.git/"), true},
		"credentials":     {at("origin", shop), at("origin", "https://ci:a b%@example.com/acme/shop"), true},
		"a remote's name": {at("origin", shop), at("work", shop), true},
		"a fork":          {at("origin", shop), at("origin", "https://example.com/me/shop", "upstream", shop), true},
		"another path":    {at("origin", shop), at("origin", blog), false},
		"a third remote":  {at("origin", shop, "deploy", "host:site"), at("origin", blog, "deploy", "host:site"), false},
		"a new name":      {github(shop, "acme/shop", "7", head), github(blog, "acme/blog", "7", head), true},
		"a mirror in CI":  {at("origin", shop), github("https://mirror.example.com/1", "acme/shop", "7", head), true},
		"one job, two":    {github(shop, "acme/shop", "7", "other"), github(blog, "acme/shop", "7", "other"), false},
		"a fork's merge request": {
			setting{[]string{"origin", shop}, map[string]string{"CI_PROJECT_ID": "7", "CI_PROJECT_URL": shop}},
			setting{[]string{"origin", blog}, map[string]string{"CI_PROJECT_ID": "8", "CI_PROJECT_URL": blog, "CI_MERGE_REQUEST_PROJECT_ID": "7"}},
			true,
		},
	} {
		a, b := marks(c.a), marks(c.b)
		if got := slices.ContainsFunc(a, func(mark uint64) bool { return slices.Contains(b, mark) }); got != c.want {
			t.Errorf("%s: %x and %x", what, a, b)
		}
	}
	whole := origin.Detector{Dir: source.Dir, Getenv: func(string) string { return "" }}.Describe(t.Context()).Repository
	if len(whole) != 1 || !slices.Contains(marks(at("origin", "file://"+source.Dir)), whole[0]) || len(marks(at())) > 0 {
		t.Errorf("the first commit's mark is %x; a clone from this machine must have it, and one with no remote none", whole)
	}
}
