package verify

import (
	"context"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/testdelta/testdelta"
)

// goTest is a "go test" command taken apart, so that it can be run on other packages.
type goTest struct {
	program         string
	flags, packages []string
}

// Flags of go test that take a value, which may be the next argument, and those that take none.
const (
	valueFlags = " asmflags bench benchtime count covermode coverpkg coverprofile cpu exec gcflags ldflags mod modfile" +
		" overlay p parallel pgo run shuffle skip tags timeout toolexec vet "
	plainFlags = " a asan benchmem buildvcs cover fullpath json msan race short trimpath v "
)

// parseGoTest returns nil for any other command, and for one with a flag whose form it does not know.
func parseGoTest(argv []string) *goTest {
	if len(argv) < 2 || strings.TrimSuffix(filepath.Base(argv[0]), ".exe") != "go" || argv[1] != "test" {
		return nil
	}
	g := &goTest{program: argv[0]}
	for rest := argv[2:]; len(rest) > 0; rest = rest[1:] {
		name, _, hasValue := strings.Cut(strings.TrimLeft(rest[0], "-"), "=")
		takesValue := strings.Contains(valueFlags, " "+name+" ")
		switch {
		case !strings.HasPrefix(rest[0], "-"):
			g.packages = append(g.packages, rest[0])
		case name == "json", name == "failfast": // one standing failure would hide the rest
		case takesValue && !hasValue && len(rest) > 1:
			g.flags, rest = append(g.flags, rest[0]+"="+rest[1]), rest[1:]
		case takesValue && hasValue, strings.Contains(plainFlags, " "+name+" "):
			g.flags = append(g.flags, rest[0])
		default:
			return nil
		}
	}
	return g
}

// command returns the command for some packages. Later flags win over the user's.
func (g *goTest) command(packages []string, flags ...string) []string {
	return slices.Concat([]string{g.program, "test", "-json"}, g.flags, flags, packages)
}

func (g *goTest) has(flag string) bool {
	return slices.ContainsFunc(g.flags, func(f string) bool { return strings.HasPrefix(strings.TrimLeft(f, "-"), flag+"=") })
}

// existing returns those of some packages that a work tree has.
func (g *goTest) existing(ctx context.Context, dir string, packages []string, t *task) ([]string, error) {
	argv := []string{g.program, "list", "-e", "-f", "{{if .Dir}}{{.ImportPath}}{{end}}"}
	for _, flag := range g.flags {
		if name := strings.TrimLeft(flag, "-"); strings.HasPrefix(name, "tags=") || strings.HasPrefix(name, "mod") {
			argv = append(argv, flag)
		}
	}
	said, err := output(ctx, dir, append(argv, packages...), "", t)
	listed := strings.Fields(said)
	return slices.DeleteFunc(slices.Clone(packages), func(p string) bool { return !slices.Contains(listed, p) }), err
}

// reproduce returns the command that shows a failure again, from the folder of the given prefix.
func (t *task) reproduce(r *testdelta.Result, prefix string) string {
	line := t.Run
	if t.goTest != nil && r.ID != t.id() {
		argv := slices.Concat([]string{t.goTest.program, "test"}, t.goTest.flags, []string{r.Suite})
		if !strings.HasPrefix(r.Name, "(") {
			argv = append(argv, "-run", "^"+strings.ReplaceAll(regexp.QuoteMeta(r.Name), "/", "$/^")+"$")
		}
		line = commandLine(argv)
	} else if line == "" {
		line = commandLine(t.argv)
	}
	if dir, err := filepath.Rel(path.Clean(prefix), path.Clean(t.dir)); err == nil && dir != "." {
		return commandLine([]string{"cd", dir}) + " && " + line
	}
	return line
}
