package testdelta_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"
)

var (
	codeBlock   = regexp.MustCompile("(?s)```.*?```")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	link        = regexp.MustCompile(`\]\(([^):\s]+)\)`) // a colon would make it a URL
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

// prose returns a file's text without its blocks of code.
func prose(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return codeBlock.ReplaceAllString(string(data), "")
}

// anchors returns the names that GitHub gives a page's headings.
func anchors(text string) (names []string) {
	for _, h := range heading.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, "README.md", "CHANGELOG.md", "CONTRIBUTING.md") {
		for _, l := range link.FindAllStringSubmatch(prose(t, page), -1) {
			file, anchor, _ := strings.Cut(l[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(prose(t, target)), anchor) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}

func TestTheArchitectureListsTheDependencies(t *testing.T) {
	mod, err := modfile.Parse("go.mod", []byte(prose(t, "go.mod")), nil)
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(prose(t, "docs/architecture.md"), "## Dependencies")
	hostOrVersion := regexp.MustCompile(`^github.com/|/v\d+$`)
	var direct []string
	for _, r := range mod.Require {
		if r.Indirect {
			continue
		}
		name := hostOrVersion.ReplaceAllString(r.Mod.Path, "")
		if direct = append(direct, name); !strings.Contains(section, "`"+name+"`") {
			t.Errorf("docs/architecture.md does not say what %s is for", name)
		}
	}
	for _, row := range regexp.MustCompile("(?m)^\\| `(.*?)`").FindAllStringSubmatch(section, -1) {
		if !slices.Contains(direct, row[1]) {
			t.Errorf("docs/architecture.md lists %s, which go.mod does not require directly", row[1])
		}
	}
}
