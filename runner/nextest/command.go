package nextest

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta/runner"
)

// command is a "cargo nextest run" command taken apart.
type command struct {
	program []string // up to and with "run"
	args    []string // up to "--"
	rest    []string // from "--"
}

// parse returns nil for any other command.
func parse(argv []string) *command {
	if len(argv) < 3 || runner.Program(argv[0]) != "cargo" && runner.Program(argv[0]) != "cargo-nextest" {
		return nil
	}
	at := 1
	for at < len(argv)-2 && (strings.HasPrefix(argv[at], "+") || slices.Contains([]string{"--locked", "--offline", "--frozen", "-q", "--quiet"}, argv[at])) {
		at++
	}
	if argv[at] != "nextest" || argv[at+1] != "run" && argv[at+1] != "r" {
		return nil
	}
	c := &command{program: argv[:at+2], args: slices.Clone(argv[at+2:])}
	if end := slices.Index(c.args, "--"); end >= 0 {
		c.args, c.rest = slices.Clip(c.args[:end]), c.args[end:]
	}
	return c
}

// find returns where the first of some flags that take a value starts and ends, and its value. They are equal if there is none.
func (c *command) find(names ...string) (start, end int, value string) {
	for i, arg := range c.args {
		for _, name := range names {
			value, ok := strings.CutPrefix(arg, name)
			switch {
			case ok && value == "" && i+1 < len(c.args):
				return i, i + 2, c.args[i+1]
			case ok && (strings.HasPrefix(value, "=") || len(name) == len("-E")):
				return i, i + 1, strings.TrimPrefix(value, "=")
			}
		}
	}
	return 0, 0, ""
}

func (c *command) value(names ...string) string {
	_, _, value := c.find(names...)
	return value
}

// drop drops some flags that take a value.
func (c *command) drop(names ...string) {
	for start, end, _ := c.find(names...); start < end; start, end, _ = c.find(names...) {
		c.args = slices.Delete(c.args, start, end)
	}
}

func (c *command) has(flags ...string) bool {
	return slices.ContainsFunc(c.args, func(arg string) bool { return slices.Contains(flags, arg) })
}

// setFilter replaces the user's filters, to which it would only add. A shard of a few tests would be another one.
func (c *command) setFilter(filter string) {
	c.drop("-E", "--filterset", "--filter-expr", "--partition")
	c.args = append(c.args, "-E", filter)
}

func (c *command) argv() []string { return slices.Concat(c.program, c.args, c.rest) }
