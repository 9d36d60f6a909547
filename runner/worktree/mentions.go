package worktree

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
)

var (
	pathLike  = lazy.Regexp(`(["'` + "`" + `]?)((?:[A-Za-z]:\\)?[\w@.+/\\-]*\w/?)(["'` + "`" + `]?)`)
	aboutPath = lazy.Regexp(`(?i)join|path|dir|file|open|read|stat|exist|resolve|import|require|embed`)
	comment   = lazy.Regexp(`^\s*(#|// |/?\*)`)
	// missingName captures what a compiler or a loader could not find.
	missingName = lazy.Regexp(`(?i)(?:no module named|cannot import name|cannot find (?:module|package)|failed to (?:load url|resolve (?:import|entry for package))` +
		`|cannot load such file --|provid(?:es|ing) package|not found for module|unresolved import) ["'` + "`" + `]?([\w@./\\-]+)` +
		`|package ([\w./-]+) (?:is not in std|does not exist)|([\w./-]+)'?: (?:no such file|no matching files|(?:command )?not found)`)
)

// lackedPathIn returns what the tree lacks of the paths in a text, which may be from any of some folders.
func (t *Tree) lackedPathIn(text string, dirs []string, isShell bool) string {
	return t.lacksAny(t.ignoredPathsIn(text, dirs, isShell))
}

// lackedPathOf does the same for a source file, which it reads once for all its failures.
func (t *Tree) lackedPathOf(source string) string {
	key := [2]string{source, t.commandDir()}
	if _, ok := t.mentions[key]; !ok {
		t.mentions[key] = t.ignoredPathsIn(read(t.path(source)), []string{path.Dir(source), t.commandDir(), "."}, false)
	}
	return t.lacksAny(t.mentions[key])
}

func (t *Tree) lacksAny(names []string) string {
	for _, name := range names {
		if lacked := t.lacks(name); lacked != "" {
			return lacked
		}
	}
	return ""
}

// ignoredPathsIn returns the ignored paths that a text names. A plain word is a path only
// in quotes on a line about files or, in a shell script, if it names a file.
func (t *Tree) ignoredPathsIn(text string, dirs []string, isShell bool) (names []string) {
	for line := range strings.Lines(text) {
		if comment().MatchString(line) {
			continue
		}
		for _, m := range pathLike().FindAllStringSubmatch(line, -1) {
			isPath := strings.ContainsAny(m[2], `./\`) || m[1] != "" && m[3] != "" && aboutPath().MatchString(line)
			for i := 0; i < len(dirs) && (isPath || isShell); i++ {
				if name := t.nameOf(dirs[i], m[2], line); name != "" && t.user.ignored.holding(name) != "" && (isPath || isFile(t.user.path(name))) {
					names = append(names, name)
				}
			}
		}
	}
	return names
}

// nameOf returns the name of a path in a line, be it into the tree or the checkout, or "".
func (t *Tree) nameOf(dir, target, line string) string {
	for _, top := range []string{t.Top, t.user.top} {
		if before, rest, ok := strings.Cut(top, " "); ok && strings.Contains(line, before+" ") { // the path was cut at a space
			if tail := rest[strings.LastIndex(rest, " ")+1:]; strings.HasPrefix(target, tail+"/") {
				target = top + target[len(tail):]
			}
		}
		if name, inside := within(top, target); inside {
			return name
		}
	}
	if before, _, _ := strings.Cut(line, target); strings.HasSuffix(before, "}") || strings.HasSuffix(before, ")") || strings.HasSuffix(before, "$") {
		_, target, _ = strings.Cut(target, "/") // what follows a variable, as in $ROOT/dist
	}
	if name := path.Join(dir, filepath.ToSlash(target)); target != "" && !filepath.IsAbs(target) && filepath.IsLocal(name) {
		return name
	}
	return ""
}

// lackedModuleIn returns what the tree lacks of the modules and files that a text reports as missing.
func (t *Tree) lackedModuleIn(text string, lacked files, dirs []string) string {
	for _, m := range missingName().FindAllStringSubmatch(strings.NewReplacer(t.Top, "", t.user.top, "").Replace(text), -1) {
		missing := cmp.Or(m[1:]...)
		parts := strings.FieldsFunc(missing, func(r rune) bool { return r == '.' || r == '/' || r == '\\' })
		for _, name := range lacked {
			if stem, _, _ := strings.Cut(path.Base(name), "."); slices.Contains(parts, stem) {
				return name
			}
		}
		// A package of the workspace says in its manifest where its built files are.
		for _, dir := range dirs {
			pkg := t.user.nodePackage(dir, nodePackageName().FindString(missing))
			if manifest := path.Join(pkg, "package.json"); pkg != "" && t.files.has(manifest) {
				if name := t.lackedPathIn(read(t.path(manifest)), []string{pkg}, false); name != "" {
					return name
				}
			}
		}
	}
	return ""
}

var nodePackageName = lazy.Regexp(`^(@[^/]+/)?[^/]+`)
