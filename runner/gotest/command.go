package gotest

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta/runner"
)

// command is a "go test" command taken apart, so that it can be run on other packages.
type command struct {
	program  []string // up to and with "test"
	flags    []string // each with its value, after "="
	packages []string
	args     []string // for the test binary, from -args or from a flag that go does not know
}

// Flags of go test that take a value, which may be the next argument, and those that take none.
const (
	valueFlags = " C asmflags bench benchtime blockprofile blockprofilerate buildmode compiler count covermode coverpkg coverprofile" +
		" cpu cpuprofile exec fuzz fuzzminimizetime fuzztime gccgoflags gcflags installsuffix ldflags list memprofile memprofilerate" +
		" mod modfile mutexprofile mutexprofilefraction o outputdir overlay p parallel pgo pkgdir run shuffle skip tags timeout" +
		" toolexec trace vet "
	plainFlags = " a artifacts asan benchmem buildvcs c cover failfast fullpath json linkshared modcacherw msan n race short trimpath v work x "
)

// parse returns nil for any other command than go test.
func parse(argv []string) *command {
	if len(argv) < 2 || runner.Program(argv[0]) != "go" || argv[1] != "test" {
		return nil
	}
	c := &command{program: argv[:2]}
	for rest := argv[2:]; len(rest) > 0; rest = rest[1:] {
		name := nameOf(rest[0])
		takesValue := strings.Contains(valueFlags, " "+name+" ")
		switch {
		case !strings.HasPrefix(rest[0], "-"):
			c.packages = append(c.packages, rest[0])
		case takesValue && !strings.Contains(rest[0], "=") && len(rest) > 1:
			c.flags, rest = append(c.flags, rest[0]+"="+rest[1]), rest[1:]
		case takesValue || strings.Contains(plainFlags, " "+name+" "):
			c.flags = append(c.flags, rest[0])
		default: // go takes no package after this
			c.args = rest
			return c
		}
	}
	return c
}

func nameOf(flag string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimLeft(flag, "-"), "test."), "=")
	return name
}

// value returns a flag's last value, which is "true" if it stands alone.
func (c *command) value(name string) string {
	for _, flag := range slices.Backward(c.flags) {
		if _, value, hasValue := strings.Cut(flag, "="); nameOf(flag) == name && hasValue {
			return value
		} else if nameOf(flag) == name {
			return "true"
		}
	}
	return ""
}

func (c *command) drop(names ...string) {
	c.flags = slices.DeleteFunc(c.flags, func(flag string) bool { return slices.Contains(names, nameOf(flag)) })
}

// set adds a flag. It wins over the user's, and over GOFLAGS.
func (c *command) set(flag string) {
	c.drop(nameOf(flag))
	c.flags = append(c.flags, flag)
}

func (c *command) argv() []string { return slices.Concat(c.program, c.flags, c.packages, c.args) }
