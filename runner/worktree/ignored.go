package worktree

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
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
	missingSymbol = lazy.Regexp(`undefined: |undefined \(type |cannot find symbol|does not exist|[uU]nresolved reference|undefined reference|cannot find (type|value|function) `)
	// scratch matches what runs leave behind, and no test starts from.
	scratch   = lazy.Regexp(`(^|/)(__pycache__|\.testdelta|\.?te?mp|logs?|\.?[a-z_]*cache|\.?coverage|\.idea|\.vscode)(/|$)|\.(log|pyc)$`)
	generated = lazy.Regexp(`(?i)(^|[/._-])(gen|generated)([/._-]|$)`)
)

func lacking(name, namedBy string) string {
	return fmt.Sprintf("it lacks %s, which git ignores and %s needs: give it a setup that makes that", name, namedBy)
}

// doubtIgnored doubts a failure that may come from the lack of an ignored file, such as build output.
// That the project has such files is not enough: the failure, its source or its script must lead to one.
func (t *Tree) doubtIgnored(f *testdelta.Failure) string {
	lacked := t.user.ignored.where(func(name string) bool { return t.lacks(name) != "" })
	text, sources := textOf(f), t.sourcesOf(f)
	dirs := []string{t.commandDir(), "."}
	for _, source := range sources {
		dirs = append(dirs, path.Dir(source))
	}
	if name := cmp.Or(t.lackedPathIn(text, dirs, false), t.lackedModuleIn(text, lacked, dirs)); name != "" {
		return lacking(name, "the failure shows that it")
	}
	for _, name := range lacked {
		compiled := sourceFile().MatchString(name) && !slices.Contains([]string{".py", ".js", ".rb"}, path.Ext(name))
		if f.Ownerless && missingSymbol().MatchString(text) && (compiled || generated().MatchString(name)) {
			return lacking(name, "the build")
		}
		if path.Ext(name) == ".go" && slices.Contains(dirs[2:], path.Dir(name)) { // it is a part of the test's package
			return lacking(name, "its package")
		}
	}
	for _, source := range sources {
		if name := t.lackedPathIn(read(t.path(source)), []string{path.Dir(source), dirs[0], "."}, false); name != "" {
			return lacking(name, source)
		}
	}
	if len(sources) == 0 {
		return t.doubtScripts(f, dirs)
	}
	return ""
}

// doubtScripts looks at the command and the scripts that it names, for a failure that has no source.
func (t *Tree) doubtScripts(f *testdelta.Failure, dirs []string) string {
	line := cmp.Or(strings.Join(t.command.Argv, " "), t.command.Shell)
	// A runner's arguments name its reports, which a rerun does not write.
	if name := t.lackedPathIn(line, dirs, true); name != "" && (f.Ownerless || !outputName().MatchString(name) || t.command.Words() == nil || slices.Contains(t.command.Argv, "-c")) {
		return lacking(name, "the command")
	}
	for _, m := range pathLike().FindAllStringSubmatch(line, -1) {
		script, _ := within(t.Top, absolute(t.command.Dir, m[2]))
		if !t.files.has(script) {
			continue
		}
		text := read(t.path(script))
		if name := t.lackedPathIn(text, append(dirs, path.Dir(script)), !sourceFile().MatchString(script)); name != "" {
			return lacking(name, script)
		}
		if strings.Contains(text, t.user.top) && t.redirector()(text) != text {
			return script + " has the checkout's path in it, so it may have run the changed code"
		}
	}
	return ""
}

func (t *Tree) commandDir() string {
	if dir, inside := within(t.Top, t.command.Dir); inside {
		return dir
	}
	return "."
}

// sourcesOf returns the tracked files in which a failure may have been raised. A report may give only the end of a path.
func (t *Tree) sourcesOf(f *testdelta.Failure) (sources []string) {
	for _, file := range filesOf(f) {
		if name, _ := within(t.Top, absolute(t.command.Dir, file)); t.files.has(name) && filepath.Base(file) != file {
			sources = append(sources, name)
		} else {
			sources = append(sources, t.files.where(func(name string) bool { return strings.HasSuffix("/"+name, "/"+filepath.ToSlash(file)) })...)
		}
	}
	return sources
}

// lacks returns the ignored file or folder that a name leads to, if the checkout has it and the tree does not.
func (t *Tree) lacks(name string) string {
	ignored := t.user.ignored.holding(name)
	switch {
	case ignored == "" || t.isSupplied(name) || t.isBorrowed(name) || scratch().MatchString(name):
		return ""
	case isEmpty(t.path(ignored)) && !isEmpty(t.user.path(ignored)):
		return ignored
	case exists(t.user.path(name)) && !exists(t.path(name)):
		return name
	}
	return ""
}

// lackedPathIn returns what the tree lacks of the paths in a text, which may be from any of some folders.
// A plain word is a path only in quotes on a line about files or, in a shell script, if it names a file.
func (t *Tree) lackedPathIn(text string, dirs []string, isShell bool) string {
	for line := range strings.Lines(text) {
		if comment().MatchString(line) {
			continue
		}
		for _, m := range pathLike().FindAllStringSubmatch(line, -1) {
			isPath := strings.ContainsAny(m[2], `./\`) || m[1] != "" && m[3] != "" && aboutPath().MatchString(line)
			for _, dir := range dirs {
				if !isPath && !isShell {
					break
				}
				name := t.nameOf(dir, m[2], line)
				if name == "" || t.user.ignored.holding(name) == "" {
					continue
				}
				if info, err := os.Stat(t.user.path(name)); (isPath || err == nil && !info.IsDir()) && t.lacks(name) != "" {
					return t.lacks(name)
				}
			}
		}
	}
	return ""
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
