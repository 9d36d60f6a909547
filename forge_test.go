package testdelta_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
)

func ExampleForge() {
	forge := testdelta.Forge{Kind: testdelta.GitHub, URL: "https://github.com/acme/shop"} // or a run's Forge
	fmt.Println(forge.FileURL("4f2a9c1", "cart/add (new)_test.go", 12))
	// Output: https://github.com/acme/shop/blob/4f2a9c1/cart/add%20%28new%29_test.go#L12
}

func TestForgeLinks(t *testing.T) {
	const repo = "https://example.com/r"
	for kind, want := range map[testdelta.ForgeKind][3]string{
		testdelta.GitHub:    {"/commit/c1", "/blob/c1/a/b%20c", "#L7"},
		testdelta.GitLab:    {"/-/commit/c1", "/-/blob/c1/a/b%20c", "#L7"},
		testdelta.Bitbucket: {"/commits/c1", "/src/c1/a/b%20c", "#lines-7"},
		testdelta.Gitea:     {"/commit/c1", "/src/commit/c1/a/b%20c", "#L7"},
		testdelta.Azure:     {"/commit/c1", "?path=%2Fa%2Fb%20c&version=GCc1", "&line=7&lineEnd=8&lineStartColumn=1&lineEndColumn=1"},
	} {
		f := testdelta.Forge{Kind: kind, URL: repo, RunPrefix: repo + "/runs/"}
		got := [4]string{f.CommitURL("c1"), f.FileURL("c1", "a/b c", 0), f.FileURL("c1", "a/b c", 7), f.RunURL("9")}
		if got != [4]string{repo + want[0], repo + want[1], repo + want[1] + want[2], repo + "/runs/9"} {
			t.Errorf("%s: %q", kind, got)
		}
		if got := f.CommitURL("") + f.CommitURL("a/../b") + f.RunURL("20260101-120000-abcdef") +
			f.FileURL("", "a", 1) + f.FileURL("c1", "../a", 1) + f.FileURL("c1", "/a", 1) + f.FileURL("c1", ".", 1); got != "" {
			t.Errorf("%s links to what it does not have: %s", kind, got)
		}
	}
	for _, f := range []testdelta.Forge{{}, {URL: repo}, {Kind: testdelta.GitHub, URL: "javascript:x", RunPrefix: "javascript:x"}} {
		if got := f.CommitURL("c1") + f.FileURL("c1", "a", 1) + f.RunURL("9"); got != "" {
			t.Errorf("%+v makes %s", f, got)
		}
	}
}

func TestAPathStaysInItsLink(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		path := "a/b" + rapid.StringMatching(`[^/]*`).Draw(t, "name")
		link := testdelta.Forge{Kind: testdelta.GitHub, URL: "https://example.com/r"}.FileURL("c1", path, 7)
		u, err := url.Parse(link)
		if err != nil || u.Path != "/r/blob/c1/"+path || u.Fragment != "L7" || strings.ContainsAny(link, " \n\"'<>()[]`\\") {
			t.Fatalf("%s: %v", link, err)
		}
	})
}
