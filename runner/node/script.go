package node

import (
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/testdelta/testdelta/internal/realpath"
	"github.com/testdelta/testdelta/runner"
)

// script is what a command does, as far as its text and its package's scripts show.
type script struct {
	runners []call
	// continues is set if a step follows a runner, so that the exit status may not be the runner's.
	continues bool
	// setsOptions is set if NODE_OPTIONS may be replaced on the way to a runner.
	setsOptions bool
	// setsVariables is set if a step may give a runner variables, or flags for Node.
	setsVariables bool
	// usesYarn is set if Yarn runs a step. It puts its own node first on the PATH, before any shim.
	usesYarn bool
	// scripts counts the package scripts that were called by name, and lines all the shell lines.
	scripts, lines int
}

// call is a step that starts a test runner.
type call struct {
	tool
	name, dir string
	args      []string
}

// maxLines bounds the shell lines that are followed, since scripts may call each other.
const maxLines = 200

func analyze(c runner.Command) *script {
	s := new(script)
	if dir := dirOf(c); len(c.Argv) > 0 {
		s.command(dir, c.Argv)
	} else {
		s.line(dir, c.Shell)
	}
	return s
}

func (s *script) controllable() bool {
	return !s.setsOptions || !s.usesYarn && runtime.GOOS != "windows"
}

// otherStep notes a step that is no runner.
func (s *script) otherStep() { s.continues = s.continues || len(s.runners) > 0 }

// line follows a shell line.
func (s *script) line(dir, text string) {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if s.lines++; err != nil || s.lines > maxLines {
		s.otherStep()
		return
	}
	s.noteOptions(text)
	s.statements(dir, file.Stmts...)
}

// noteOptions looks for what replaces NODE_OPTIONS. Adding to it does no harm.
func (s *script) noteOptions(text string) {
	s.setsOptions = s.setsOptions || strings.Contains(text, "NODE_OPTIONS=") && !strings.Contains(strings.ReplaceAll(text, "${", "$"), "$NODE_OPTIONS")
}

// statements follows some statements, and returns the folder that they end in.
func (s *script) statements(dir string, all ...*syntax.Stmt) string {
	for _, statement := range all {
		switch c := statement.Cmd.(type) {
		case *syntax.BinaryCmd:
			dir = s.statements(dir, c.X, c.Y)
		case *syntax.Block:
			dir = s.statements(dir, c.Stmts...)
		case *syntax.Subshell:
			s.statements(dir, c.Stmts...)
		case *syntax.CallExpr:
			words := make([]string, len(c.Args))
			for i, arg := range c.Args {
				words[i] = literal(arg.Parts)
			}
			s.setsVariables = s.setsVariables || len(c.Assigns) > 0
			if s.command(dir, words); len(words) == 2 && words[0] == "cd" {
				dir = realpath.From(dir, words[1])
			}
		default: // a runner in a loop or a condition is not looked for
			s.setsVariables = true
			s.otherStep()
		}
		if statement.Background || statement.Negated {
			s.otherStep()
		}
	}
	return dir
}

// literal returns a word's text. What the shell would expand becomes "$".
func literal(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(literal(part.Parts))
		default:
			text.WriteString("$")
		}
	}
	return text.String()
}

// command follows one program with its arguments.
func (s *script) command(dir string, words []string) {
	if s.otherStep(); len(words) == 0 {
		return
	}
	name, args := programOf(words[0]), words[1:]
	if t, ok := tools[name]; ok && t.runsTests(args) {
		s.runners = append(s.runners, call{t, name, dir, args})
		return
	}
	s.setsVariables = s.setsVariables || slices.Contains([]string{"env", "cross-env", "dotenv", "xvfb-run", "node", "source", "."}, name)
	switch name {
	case "npm", "yarn", "pnpm":
		s.packageManager(dir, name, args)
	case "npm-run-all", "run-s", "run-p":
		s.runAll(dir, args)
	case "sh", "bash":
		if len(args) > 1 && args[0] == "-c" {
			s.scripts += 2 // flags do not reach the line
			s.line(dir, args[1])
		}
	case "env", "cross-env":
		for ; len(args) > 0 && strings.Contains(args[0], "="); args = args[1:] {
			s.noteOptions(args[0])
		}
		s.command(dir, args)
	case "npx":
		s.command(dir, afterFlags(args, "-p", "--package"))
	case "node":
		if args = afterFlags(args, "-r", "--require", "--import", "--loader"); len(args) > 0 && strings.Contains(args[0], "node_modules") {
			s.command(dir, args)
		}
	case "c8", "nyc", "dotenv", "xvfb-run": // too many of their flags take a value to list them
		if i := slices.IndexFunc(args, func(arg string) bool { return slices.Contains(knownPrograms(), programOf(arg)) }); i >= 0 {
			s.command(dir, args[i:])
		}
	}
}

func knownPrograms() []string {
	return []string{"jest", "vitest", "mocha", "_mocha", "playwright", "npm", "yarn", "pnpm", "npx", "node", "env", "cross-env"}
}

// programOf returns the name of a program that is given as "jest", "jest@30" or "node_modules/jest/bin/jest.js".
func programOf(word string) string {
	name, _, _ := strings.Cut(runner.Program(word), "@")
	return strings.TrimPrefix(strings.TrimSuffix(strings.TrimSuffix(name, ".js"), ".mjs"), "_")
}

// afterFlags drops the flags at the start of some arguments, of which those named take a value.
func afterFlags(args []string, withValue ...string) []string {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if slices.Contains(withValue, args[0]) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}
