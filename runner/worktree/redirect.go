package worktree

import (
	"cmp"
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
			if value = redirect(value); strings.EqualFold(name, "PATH") {
				value = t.withOwnFoldersFirst(value)
			}
			if value != c.Getenv(name) {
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

// withOwnFoldersFirst puts the tree's folder before each borrowed one on a PATH, for the programs that a setup builds.
func (t *Tree) withOwnFoldersFirst(list string) string {
	var folders []string
	for _, folder := range strings.Split(list, string(os.PathListSeparator)) {
		if name, inside := t.user.find(folder); inside && t.borrowed[name] {
			folders = append(folders, t.path(name))
		}
		folders = append(folders, folder)
	}
	return strings.Join(folders, string(os.PathListSeparator))
}

// movedPath returns what a path in a file of the project must be in the tree. It was from one of the
// user's folders. A relative one within the checkout stays, unless an absolute one is asked for.
func (t *Tree) movedPath(userDir, target string, mustBeAbsolute bool) string {
	full := absolute(userDir, target)
	if _, inTree := within(t.Top, full); inTree { // it has been moved before
		return target
	}
	name, inside := t.user.find(full)
	_, plain := within(t.user.top, full)
	switch {
	case !inside:
		return full
	case plain && !filepath.IsAbs(target) && !mustBeAbsolute:
		return target
	}
	return t.path(name)
}

// moveLink makes a tracked link lead to the tree in place of the checkout, or still to what is outside.
func (t *Tree) moveLink(link string) error {
	target, err := os.Readlink(link)
	name, _ := within(t.Top, link)
	if moved := t.movedPath(t.user.path(path.Dir(name)), target, false); err == nil && moved != target {
		return cmp.Or(os.Remove(link), os.Symlink(moved, link))
	}
	return nil // it may be outside a sparse checkout, or a plain file where there are no links
}

// editText edits a command's shell line and each of its arguments.
func editText(c runner.Command, edit func(string) string) runner.Command {
	c.Shell, c.Argv = edit(c.Shell), slices.Clone(c.Argv)
	for i, word := range c.Argv {
		c.Argv[i] = edit(word)
	}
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

// runs reports whether a command is a plain call of one of some programs.
func runs(c runner.Command, programs ...string) bool {
	words := c.Words()
	return len(words) > 0 && slices.Contains(programs, runner.Program(words[0]))
}
