package worktree

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/runner"
)

// outputName matches the usual names of what builds and tests write.
var outputName = lazy.Regexp(`(?i)^[._]?(dist|build|out|output|target|obj|lib|gen|generated|artifacts|tmp|temp|logs?)([-_.].*)?$` +
	`|-build|report|result|cover|junit|\.(out|log|xml|prof)$`)

// borrow reports whether a path is to an ignored tool or cache, which commands use where it is.
// Build output is none, since it holds the changed code.
func (t *Tree) borrow(name string) bool {
	ignored := t.user.ignored.holding(name)
	if ignored == "" || t.isSupplied(name) || outputName().MatchString(path.Base(ignored)) || t.isOwnProgram(name) {
		return false
	}
	t.borrowed[name] = true
	return true
}

// isBorrowed reports whether a file is a part of a tool that commands use in the checkout.
func (t *Tree) isBorrowed(name string) bool {
	ignored := t.user.ignored.holding(name)
	for tool := range t.borrowed {
		if ignored != "" && t.user.ignored.holding(tool) == ignored && !t.isOwnProgram(name) {
			return true
		}
	}
	return ignored != "" && strings.Contains(name, "/site-packages/")
}

func (t *Tree) isSupplied(name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if t.supplied[name] || path.Base(name) == "node_modules" {
			return true
		}
	}
	return false
}

// isOwnProgram reports whether a file is named as a program built from the project would be.
func (t *Tree) isOwnProgram(name string) bool {
	if !isFile(t.user.path(name)) {
		return false
	}
	program := strings.TrimSuffix(runner.Program(name), ".test")
	return program == filepath.Base(t.Top) || slices.ContainsFunc(t.files, func(file string) bool {
		ending := path.Ext(file)
		return slices.Contains([]string{".go", ".rs", ".c", ".cc", ".cpp", ".zig"}, ending) &&
			(path.Base(path.Dir(file)) == program || path.Base(file) == program+ending)
	})
}

// findTool returns the user's path for a relative one to a tool that is ignored or lies
// outside the checkout, such as bin/lint or ../venv/bin/pytest.
func (t *Tree) findTool(dir, program string) string {
	name := path.Join(dir, filepath.ToSlash(program))
	parts := strings.Split(path.Dir(name), "/")
	if filepath.Base(program) == program || filepath.IsAbs(program) || !exists(t.user.path(name)) || exists(t.path(name)) ||
		!slices.Contains(parts, "bin") && !slices.Contains(parts, "Scripts") {
		return program
	}
	if filepath.IsLocal(name) && t.borrow(name) || !filepath.IsLocal(name) && !slices.ContainsFunc(parts, outputName().MatchString) && !t.isOwnProgram(name) {
		return t.user.path(name)
	}
	return program
}

var firstWords = lazy.Regexp(`(^\s*|[;&|\n]\s*)([\w.-]+(?:/[\w.-]+)+)`)

// findTools does as findTool with each program of a shell line.
func (t *Tree) findTools(dir, line string) string {
	return firstWords().ReplaceAllStringFunc(line, func(match string) string {
		m := firstWords().FindStringSubmatch(match)
		if tool := t.findTool(dir, m[2]); tool != m[2] {
			return m[1] + runner.Command{Argv: []string{tool}}.String()
		}
		return match
	})
}
