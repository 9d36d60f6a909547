package tap

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/lazy"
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
	yamlIndent        int
	keyIndent         int
	key               string // of the top-level member being read

	said, stack, at []byte
	failureType     string // Node.js's
	exited          bool   // the point is a process that ended badly
}

func addLine(to *[]byte, line []byte) {
	if room := failtext.MaxOwnerless - len(*to); room > 0 {
		*to = append(append(*to, line[:min(len(line), room)]...), '\n')
	}
}

// yaml reads a line of the block.
func (t *point) yaml(indent int, text []byte) {
	if t.keyIndent == 0 || indent <= t.keyIndent {
		key, value, _ := bytes.Cut(text, []byte(":"))
		value = bytes.TrimSpace(value)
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
	switch t.key {
	case "message", "error", "operator", "compare", "expected", "actual", "wanted", "found", "got", "expect", "diff", "data":
		addLine(&t.said, text)
	case "stack":
		addLine(&t.stack, text)
	case "at", "location":
		addLine(&t.at, text)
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

// place matches how Bats, Test::More and node-tap locate a failure.
var place = lazy.Regexp(`(?:in test file|\bat) (\S+?),? line (\d{1,9})|(?s:line: (\d{1,9}).*file: (\S+))`)

// explain turns the diagnostics of a failure into its message, trace and place.
func (t *point) explain() {
	said, stack := readtext.Clean(string(t.said)), readtext.Clean(string(t.stack))
	t.Message = cmp.Or(readtext.Gist(said, -1), t.Message, readtext.Gist(stack, 1))
	if stack == "" && strings.Contains(said, "  at ") {
		stack = said
	}
	t.Trace = failtext.Clip(strings.TrimSpace(stack), failtext.MaxTrace)
	at := readtext.Clean(string(t.at))
	if t.File, t.Line = readtext.Locate(at + stack); t.Line == 0 {
		if m := place().FindStringSubmatch(at + failtext.Excerpt(said)); m != nil {
			t.File = m[1] + m[4]
			t.Line, _ = strconv.Atoi(m[2] + m[3]) // at most nine digits
		}
	}
	switch t.failureType {
	case "testTimeoutFailure", "cancelledByParent", "hookFailed", "uncaughtException", "unhandledRejection":
		t.Status = testdelta.Broken
	}
}
