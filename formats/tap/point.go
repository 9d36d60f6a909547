package tap

import (
	"bytes"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/readtext"
)

// point is a test point and the diagnostics that follow it.
//
// Its YAML block is read a line at a time and not by a YAML parser: runners
// write blocks that are not valid, and a block may hold a log of any size.
type point struct {
	testdelta.Result
	children *scope

	inYAML, explained bool // explained: comments that follow are the test's output
	inString          bool // in a quoted value that has lines of its own, as Vitest writes them
	inBlock           bool // in a value after "|" or ">"
	yamlIndent        int
	keyIndent         int
	key               string // of the top-level member being read

	said, stack, at []byte
	location        []byte // of the test itself
	kind            string
	failureType     string // Node.js's
	exited          bool   // the point is a process that ended badly
}

// addLine appends to a text until it is too long to be read, which then shows.
func addLine(to *[]byte, line []byte) {
	if room := failtext.MaxRead + 1 - len(*to); room > 0 {
		*to = append(append(*to, line[:min(len(line), room)]...), '\n')
	}
}

// yaml reads a line of the block.
func (t *point) yaml(indent int, text []byte) {
	key, value, _ := bytes.Cut(text, []byte(":"))
	value = bytes.TrimSpace(value)
	member := t.keyIndent == 0 || indent <= t.keyIndent
	if member {
		t.inBlock = starts(value, "|") || starts(value, ">")
	}
	if !t.inBlock && t.Status.Red() {
		t.inString = starts(value, `"`) && !endsString(value[1:])
		if string(key) == "name" && t.kind == "" && (member || t.key == "error") {
			t.kind = readtext.Clean(string(unquote(value)))
		}
	}
	if member {
		if t.keyIndent = indent; string(key) == "duration_ms" {
			t.Duration = readtext.Seconds(value) / 1000
		}
		if t.key = ""; !t.Status.Red() {
			return
		}
		t.key = string(key)
		if len(bytes.Trim(value, "|>+-")) == 0 {
			return
		}
		if t.key == "message" || t.key == "error" || t.key == "failureType" {
			text = unquote(value)
		}
	}
	t.add(text)
}

// endsString reports whether text has a double quote that is not escaped.
func endsString(text []byte) bool {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return true
		}
	}
	return false
}

// add takes a line of the member being read.
func (t *point) add(text []byte) {
	switch t.key {
	case "message", "error", "errors", "operator", "compare", "expected", "actual", "wanted", "found", "got", "expect", "diff", "data":
		addLine(&t.said, text)
	case "stack":
		addLine(&t.stack, text)
	case "at":
		addLine(&t.at, text)
	case "location":
		addLine(&t.location, text)
	case "failureType":
		t.failureType = string(text)
	case "exitCode", "signal":
		t.exited = true
		addLine(&t.said, text)
	}
}

func unquote(value []byte) []byte {
	if n := len(value); n > 1 && value[0] == value[n-1] && (value[0] == '"' || value[0] == '\'') {
		return value[1 : n-1]
	}
	return value
}

// diagnostic reads a comment, or an indented line such as Mocha's, after a failure.
func (t *point) diagnostic(line []byte) {
	if text := bytes.TrimSpace(line); !t.explained && !starts(text, "Looks like you ") {
		addLine(&t.said, line)
		// Bats quotes the command that failed, and then all that the test printed.
		t.explained = starts(text, "`") && bytes.Contains(text, []byte("' failed"))
	}
}
