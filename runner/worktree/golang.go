package worktree

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strconv"

	"golang.org/x/mod/modfile"

	"github.com/testdelta/testdelta/runner"
)

// isolateGo makes the folders that go.mod and go.work files name lead to the tree's
// own modules, and still to those outside the checkout.
func (t *Tree) isolateGo(c runner.Command, dir, userWork string) (runner.Command, error) {
	modules := t.files.named("go.mod")
	if len(modules) == 0 {
		return c, nil
	}
	for _, name := range modules {
		if !exists(t.path(path.Join(path.Dir(name), "vendor/modules.txt"))) { // which has the modules, and must match go.mod
			if err := t.moveGoFile(t.path(name), t.user.path(path.Dir(name)), t.path(name)); err != nil {
				return c, err
			}
		}
	}
	work := cmp.Or(userWork, t.findGoWork(dir))
	if work == "" || work == "off" {
		return c, nil
	}
	// The go command looks for it in the folders above, as it did in the checkout.
	from, to := work, filepath.Join(t.temp.Path, "go.work")
	if name, inside := t.user.find(work); inside && t.files.has(name) {
		from, to = t.path(name), t.path(name)
	} else if inside {
		to = t.path(name)
	}
	if sums := read(work + ".sum"); sums != "" && !exists(to+".sum") {
		if err := write(to+".sum", sums); err != nil {
			return c, err
		}
	}
	if userWork != "" {
		c = c.Setenv("GOWORK", to)
	}
	return c, t.moveGoFile(from, filepath.Dir(work), to)
}

// findGoWork returns the user's path of the nearest go.work that the commit has, git ignores, or lies above the checkout.
func (t *Tree) findGoWork(dir string) string {
	for folder := t.user.path(dir); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		file := filepath.Join(folder, "go.work")
		if name, inside := within(t.user.top, file); t.files.has(name) || t.user.ignored.has(name) || !inside && exists(file) {
			return file
		}
	}
	return ""
}

// moveGoFile writes a go.mod or go.work file whose paths were from one of the user's folders.
// One that does not parse is left for the go command to report.
func (t *Tree) moveGoFile(from, userDir, to string) error {
	text := read(from)
	file, err := modfile.ParseLax(from, []byte(text), nil) // for its syntax, which both kinds share
	if err != nil {
		return nil
	}
	changed := from != to
	edit := func(line *modfile.Line, verb string) {
		last := len(line.Token) - 1
		if verb != "use" && (verb != "replace" || last < 1 || line.Token[last-1] != "=>") {
			return
		}
		folder := line.Token[last]
		if unquoted, err := strconv.Unquote(folder); err == nil {
			folder = unquoted
		}
		moved := t.movedPath(userDir, folder, from != to)
		if _, err := os.Stat(filepath.Join(moved, "go.mod")); err != nil && verb == "use" && from != to {
			line.Token = nil // a module that the change adds
		} else if moved != folder {
			line.Token[last], changed = modfile.AutoQuote(moved), true
		}
	}
	for _, statement := range file.Syntax.Stmt {
		switch s := statement.(type) {
		case *modfile.Line:
			edit(s, s.Token[0])
		case *modfile.LineBlock:
			for _, line := range s.Line {
				edit(line, s.Token[0])
			}
		}
	}
	if file.Syntax.Cleanup(); !changed {
		return nil
	}
	return replace(to, string(modfile.Format(file.Syntax)))
}
