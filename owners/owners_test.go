package owners

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/gittest"
)

func TestSyntax(t *testing.T) {
	const gitHub = `# a comment
*                 @all
*.py              @python dev@example.com # not @this
tests/pay/        @shop/payments
/apps/            @apps
/apps/free
docs/*            @docs
/app/[id]/pág\ 1/ @pages
[slug]/           @slugs
/c++/             @native
/                 @nobody
!/apps/a.js
/apps/b.js        no-at-sign
`
	const gitLab = `* @admin
!pom.xml
[Docs] @docs, @@maintainer
guide/intro/
README.md @group/sub/team
^[Ruby][2]
*.rb @ruby
!/config/**/*.rb
/config/late.rb @late
[DOCS]
/guide/intro/last.md @last
`
	for _, c := range []struct{ text, path, want string }{
		{gitHub, "a.go", "@all"},
		{gitHub, "x/a.py", "@python dev@example.com"},
		{gitHub, "tests/pay/deep/a.py", "@shop/payments"},
		{gitHub, "lib/tests/pay/a.go", "@all"},
		{gitHub, "apps/free/a.js", ""},
		{gitHub, "apps/a.js", "@apps"},
		{gitHub, "apps/b.js", "@apps"},
		{gitHub, "docs/a.md", "@docs"},
		{gitHub, "docs/deep/a.md", "@all"},
		{gitHub, "app/[id]/pág 1/a.ts", "@pages"},
		{gitHub, "app/i/pág 1/a.ts", "@all"},
		{gitHub, "web/[slug]/a.ts", "@slugs"},
		{gitHub, "c++/a.cc", "@native"},
		{gitLab, "pom.xml", ""},
		{gitLab, "site/guide/intro/a.md", "@admin @docs @@maintainer"},
		{gitLab, "guide/intro/README.md", "@admin @group/sub/team"},
		{gitLab, "guide/intro/last.md", "@admin @last"},
		{gitLab, "guide/intro/a.rb", "@admin @docs @@maintainer @ruby"},
		{gitLab, "config/late.rb", "@admin"},
	} {
		for _, text := range []string{c.text, strings.ReplaceAll(c.text, "\n", "\r\n")} {
			if got := strings.Join(parse("F", text, false).ownersOf(c.path), " "); got != c.want {
				t.Errorf("%s: got %q, want %q", c.path, got, c.want)
			}
		}
	}
	if got := parse("F", gitHub, false).skipped; !slices.Equal(got, []string{"F:11", "F:12", "F:13"}) {
		t.Errorf("skipped %q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[A][1] @a\n!/b\\ c/**/ @d #e\n\\", "b c/é")
	f.Fuzz(func(t *testing.T, text, path string) {
		r := parse("F", text, false)
		for _, owner := range r.ownersOf(path) {
			if !slices.Contains(r.names(), owner) || !strings.Contains(text, owner) {
				t.Errorf("the file does not name %q", owner)
			}
		}
	})
}

var testOfA = &testdelta.Result{ID: testdelta.ID{Name: "a", Scope: "tests/a.py"}}

func TestEachForgeLooksInItsOwnOrder(t *testing.T) {
	for _, name := range []string{"GITHUB_ACTIONS", "GITLAB_CI"} {
		t.Setenv(name, "")
	}
	for remote, places := range map[string][]string{"https://github.com/a/b": gitHubPlaces, "https://gitlab.com/a/b": gitLabPlaces} {
		repo := gittest.New(t)
		repo.Git("remote", "add", "origin", remote)
		dir := filepath.Dir(repo.Write("tests/a.py", ""))
		repo.Commit("one")
		if f := Open(t.Context(), dir); !errors.Is(f.Err(), ErrNoFile) || f.Of(testOfA) != nil || f.Names() != nil {
			t.Errorf("with no file: %v", f.Err())
		}
		for _, place := range slices.Backward(places) {
			repo.Write(place, "/tests/ @"+place)
			if got := Open(t.Context(), dir).Of(testOfA); !slices.Equal(got, []string{"@" + place}) {
				t.Errorf("%s: got %q, want %s", remote, got, place)
			}
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	repo := gittest.New(t)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("* @a\r\n")
	for _, text := range []string{"\ufeff* @a", wide, "# caf\xe9\n*\t@a\n"} {
		repo.Write("CODEOWNERS", text)
		if got := Open(t.Context(), repo.Dir).Of(testOfA); !slices.Equal(got, []string{"@a"}) {
			t.Errorf("%q: got %q", text, got)
		}
	}
	if err := os.Truncate(filepath.Join(repo.Dir, "CODEOWNERS"), maxSize+1); err != nil {
		t.Fatal(err)
	}
	if err := Open(t.Context(), repo.Dir).Err(); err == nil || !strings.Contains(err.Error(), "CODEOWNERS is over the limit") {
		t.Errorf("got %v", err)
	}
}
