package node

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/testdelta/testdelta/internal/realpath"
)

// Flags of the package managers that name the package's folder, and those that run a script in other packages.
var (
	folderFlags    = []string{"--prefix", "--cwd", "--dir", "-C"}
	workspaceFlags = []string{"--workspace", "--workspaces", "-w", "-ws", "--ws", "--recursive", "-r", "--filter", "-F"}
)

// packageManager follows a call of npm, Yarn or pnpm.
func (s *script) packageManager(dir, name string, args []string) {
	s.usesYarn = s.usesYarn || name == "yarn"
	own := args[:len(args)-len(afterFlags(args, folderFlags...))]
	if end := slices.Index(args, "--"); name == "npm" && end >= 0 { // npm takes its flags from anywhere
		own = args[:end]
	} else if name == "npm" {
		own = args
	}
	if hasFlag(own, workspaceFlags...) {
		return
	}
	for i, arg := range own {
		if flag, value, joined := strings.Cut(arg, "="); slices.Contains(folderFlags, flag) && joined {
			dir = realpath.From(dir, value)
		} else if slices.Contains(folderFlags, flag) && i+1 < len(own) {
			dir = realpath.From(dir, own[i+1])
		}
	}
	args = afterFlags(args, folderFlags...)
	switch {
	case startsWith(args, "exec", "x", "dlx"):
		s.command(dir, afterFlags(args[1:], "-p", "--package"))
		return
	case startsWith(args, "run", "run-script"):
		args = afterFlags(args[1:], folderFlags...)
	case name != "yarn" && startsWith(args, "test", "t", "tst"):
		args = slices.Concat([]string{"test"}, args[1:])
	case name == "npm":
		return
	}
	if len(args) == 0 {
		return
	}
	if p := readPackage(dir); p.Scripts[args[0]] != "" {
		from := len(s.runners)
		s.runScript(p, args[0])
		if last := len(s.runners) - 1; last >= from && !s.continues {
			passed := slices.DeleteFunc(slices.Clone(args[1:]), func(arg string) bool { return arg == "--" })
			s.runners[last].args = slices.Concat(s.runners[last].args, passed)
		}
	} else if name != "npm" { // the others also run the programs of dependencies
		s.command(dir, args)
	}
}

// runAll follows npm-run-all, whose arguments are patterns of scripts.
func (s *script) runAll(dir string, args []string) {
	p, asPath := readPackage(dir), strings.NewReplacer(":", "/")
	for _, arg := range args {
		for name := range p.Scripts {
			if matches, _ := doublestar.Match(asPath.Replace(arg), asPath.Replace(name)); matches { // a bad pattern matches nothing
				s.runScript(p, name)
			}
		}
	}
	s.otherStep() // it may run them in any order, or all at once
}

func (s *script) runScript(p manifest, name string) {
	s.scripts++
	s.setsOptions = s.setsOptions || p.setsOptions
	for _, name := range []string{"pre" + name, name, "post" + name} {
		if text := p.Scripts[name]; text != "" {
			s.line(p.dir, text)
		}
	}
}

// manifest is a package.json.
type manifest struct {
	Scripts     map[string]string
	dir         string
	setsOptions bool // its .npmrc replaces NODE_OPTIONS
}

// readPackage reads the package around a folder. One that cannot be read has no scripts.
func readPackage(dir string) (p manifest) {
	for ; p.dir != dir; p.dir, dir = dir, filepath.Dir(dir) {
		if text, err := os.ReadFile(filepath.Join(dir, "package.json")); err == nil {
			_ = json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &p)
			settings, _ := os.ReadFile(filepath.Join(dir, ".npmrc"))
			p.dir, p.setsOptions = dir, bytes.Contains(settings, []byte("node-options"))
			break
		}
	}
	return p
}
