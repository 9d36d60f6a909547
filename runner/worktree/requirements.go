package worktree

import (
	"path"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
)

var (
	listsRequirements = lazy.Regexp(`(^|/)([\w.-]*(requirements|constraints)[\w./-]*\.(txt|in)|(uv|poetry|pdm|Pipfile)\.lock|pylock[\w.]*\.toml|Pipfile|environment\.ya?ml` +
		`|pyproject\.toml|setup\.(py|cfg))$`)
	aboutRequirements = lazy.Regexp(`(?i)^(\[.*|[\w-]*)(dependenc|require)`)
	aboutDocs         = lazy.Regexp(`(^|[/_-])docs?[/_.-]`)
	// ownVersion matches the version of the project itself in uv's lock file.
	ownVersion = lazy.Regexp(`version = ".*"\r?\n(source = \{ (editable|virtual))`)
)

// changedRequirements returns a file that asks for other Python packages in the tree than in the checkout, or "".
func (t *Tree) changedRequirements() string {
	for _, name := range union(t.files, t.user.tracked).where(listsRequirements().MatchString) {
		if !aboutDocs().MatchString(name) && requirementsIn(t.path(name)) != requirementsIn(t.user.path(name)) {
			return name
		}
	}
	return ""
}

// requirementsIn returns the lines of a file that may name packages. In a project's
// settings, those are the sections and the values whose names speak of requirements.
func requirementsIn(file string) string {
	var kept []string
	ending := path.Ext(file)
	inSection, inValue, indent := ending != ".py" && ending != ".cfg" && !strings.HasSuffix(file, "pyproject.toml"), false, 0
	wholeFile := inSection
	for line := range strings.Lines(ownVersion().ReplaceAllString(read(file), "$1")) {
		text := strings.TrimSpace(line)
		depth := len(line) - len(strings.TrimLeft(line, " \t"))
		switch {
		case text == "" || text[0] == '#':
			continue
		case wholeFile:
		case line[0] == '[':
			inSection, inValue = aboutRequirements().MatchString(text), false
		case !inValue || depth <= indent && strings.Contains(text, "=") && !strings.ContainsAny(text[:1], `"'`):
			inValue, indent = aboutRequirements().MatchString(text), depth
		}
		if inSection || inValue {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n")
}
