package worktree

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/runner"
)

var globCharacters = lazy.Regexp(`[][*?\\]`)

// keptVariables are about the user or the process, even where they name a folder of the checkout.
var keptVariables = lazy.Regexp(`^(HOME|USERPROFILE|PWD|OLDPWD|TMPDIR|TMP|TEMP|_|GIT_.*|)$`)

// redirectCommand returns a command that runs in a folder of the tree, and whose paths lead there.
func (t *Tree) redirectCommand(c runner.Command, dir string) runner.Command {
	redirect := t.redirector()
	for _, pair := range slices.Concat(os.Environ(), c.Env) {
		if name, value, _ := strings.Cut(pair, "="); !keptVariables().MatchString(name) && value == c.Getenv(name) {
			if value = redirect(value); value != c.Getenv(name) {
				c = c.Setenv(name, value)
			}
		}
	}
	c.Argv = slices.Clone(c.Argv)
	if len(c.Argv) > 0 && filepath.Base(c.Argv[0]) == c.Argv[0] { // it may be a link on PATH, as npm link makes
		if program, err := exec.LookPath(c.Argv[0]); err == nil && !strings.HasPrefix(program, t.user.top) && redirect(program) != program {
			c.Argv[0] = program
		}
	}
	for i, word := range c.Argv {
		if c.Argv[i] = redirect(word); i == 0 {
			c.Argv[0] = t.findTool(dir, c.Argv[0])
		} else if c.Argv[i-1] == "-c" {
			c.Argv[i] = t.findTools(dir, c.Argv[i])
		}
	}
	c.Dir, c.Shell, c.Redirect = t.path(dir), t.findTools(dir, redirect(c.Shell)), redirect
	return c
}

// redirector returns a function that makes the absolute paths in a text lead to the tree, in place of the checkout.
func (t *Tree) redirector() func(string) string {
	// A path ends at a space, but for one in the checkout's own path.
	starts := []string{regexp.QuoteMeta(t.user.top), regexp.QuoteMeta(filepath.ToSlash(t.user.top))}
	for dir := os.Getenv("PWD"); filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if name, _ := t.user.find(dir); name == "." {
			starts = append(starts, regexp.QuoteMeta(dir))
		}
	}
	start := strings.Join(starts, "|")
	if runtime.GOOS == "windows" {
		start = "(?i:" + start + ")"
	}
	paths := regexp.MustCompile(`(^|[^\w./\\~})*-]|file://|:-|(?:^|\s)-[A-Za-z])((?:` + start + `|/[\w.])[^\s"'` + "`" + `:;,=|&<>()]*)`)
	return func(text string) string {
		return paths.ReplaceAllStringFunc(text, func(match string) string {
			m := paths.FindStringSubmatch(match)
			return m[1] + t.redirectPath(m[2])
		})
	}
}

// redirectPath returns the tree's path for one into the checkout, and any other as it is.
func (t *Tree) redirectPath(target string) string {
	name, inside := t.user.find(target)
	first, _, _ := strings.Cut(name, "/")
	switch {
	case !inside || first == ".git" || strings.HasPrefix(target, "/dev/") || strings.HasPrefix(target, "/proc/"):
		return target
	case path.Dir(t.user.top) == "/" && !exists(t.user.path(first)) && !exists(t.path(first)) && !strings.ContainsAny(first, "*?[$"):
		return target // in a checkout at /app, "/app/login" is more likely part of a URL
	case t.borrow(name):
		return target
	}
	if parent := path.Dir(name); t.user.ignored.holding(parent) != "" && exists(t.user.path(parent)) && !t.isSupplied(name) {
		_ = os.MkdirAll(t.path(parent), 0o777) // for a report; the command says if it cannot write there
	}
	if strings.HasSuffix(target, "/") {
		return t.path(name) + "/"
	}
	return t.path(name)
}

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
	if info, err := os.Stat(t.user.path(name)); err != nil || info.IsDir() {
		return false
	}
	program := strings.TrimSuffix(runner.Program(name), ".test")
	return program == filepath.Base(t.Top) || slices.ContainsFunc(t.files, func(file string) bool {
		ending := path.Ext(file)
		return slices.Contains([]string{".go", ".rs", ".c", ".cc", ".cpp", ".zig"}, ending) &&
			(path.Base(path.Dir(file)) == program || path.Base(file) == program+ending)
	})
}

// findTool returns the user's path for a relative one to an ignored tool, such as bin/lint.
func (t *Tree) findTool(dir, program string) string {
	name := path.Join(dir, filepath.ToSlash(program))
	if filepath.Base(program) != program && !filepath.IsAbs(program) && filepath.IsLocal(name) &&
		exists(t.user.path(name)) && !exists(t.path(name)) && strings.Contains("/"+name, "bin/") && t.borrow(name) {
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

// runs reports whether a command is a plain call of one of some programs.
func runs(c runner.Command, programs ...string) bool {
	words := c.Words()
	return len(words) > 0 && slices.Contains(programs, runner.Program(words[0]))
}
