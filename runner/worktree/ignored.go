package worktree

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/lazy"
)

var (
	missingSymbol = lazy.Regexp(`undefined: |undefined \(type |cannot find symbol|does not exist|[uU]nresolved reference|undefined reference|cannot find (type|value|function) `)
	// scratch matches what runs leave behind, and no test starts from.
	scratch   = lazy.Regexp(`(^|/)(__pycache__|\.testdelta|\.?te?mp|logs?|\.?[a-z_]*cache|\.?coverage|\.idea|\.vscode)(/|$)|\.(log|pyc)$`)
	generated = lazy.Regexp(`(?i)(^|[/._-])(gen|generated)([/._-]|$)`)
)

func lacking(name, namedBy string) string {
	return fmt.Sprintf("it lacks %s, which git ignores and %s refers to: give it a setup that makes that", name, namedBy)
}

// doubtIgnored doubts a failure that may come from the lack of an ignored file, such as build output.
// That the project has such files is not enough: the failure, its source or its script must lead to one.
func (t *Tree) doubtIgnored(f *testdelta.Failure) string {
	lacked := t.user.ignored.where(func(name string) bool { return t.lacks(name) != "" })
	text, sources := fingerprint.FullText(f), t.sourcesOf(f)
	dirs := []string{t.commandDir(), "."}
	for _, source := range sources {
		dirs = append(dirs, path.Dir(source))
	}
	if name := cmp.Or(t.lackedPathIn(text, dirs, false), t.lackedModuleIn(text, lacked, dirs)); name != "" {
		return lacking(name, "the failure")
	}
	for _, name := range lacked {
		compiled := sourceFile().MatchString(name) && !slices.Contains([]string{".py", ".js", ".rb"}, path.Ext(name))
		if f.Ownerless && missingSymbol().MatchString(text) && (compiled || generated().MatchString(name)) {
			return lacking(name, "the failure")
		}
		if path.Ext(name) == ".go" && slices.Contains(dirs[2:], path.Dir(name)) { // it is a part of the test's package
			return lacking(name, "the test's package")
		}
	}
	for _, source := range sources {
		if name := t.lackedPathOf(source); name != "" {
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
			end := "/" + filepath.ToSlash(file)
			sources = append(sources, t.files.where(func(name string) bool { return name == end[1:] || strings.HasSuffix(name, end) })...)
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
