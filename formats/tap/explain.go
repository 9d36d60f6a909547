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
	"github.com/testdelta/testdelta/internal/trace"
)

var (
	// wordedPlace matches how Bats, Test::More and node-tap locate a failure.
	wordedPlace = lazy.Regexp(`(?m)(?:(?:in test file|^[#\s]*at) (.+?\.\w+)|\bat (\S+?)),? line (\d{1,9})|(?s:line: (\d{1,9}).*file: )(\S.*)`)
	// bareFrame matches a frame as Node.js lists it, without the "at".
	bareFrame = lazy.Regexp(`(?m)^(?:at )?(.*(?::\d+:\d+\)?|\((?:<anonymous>|index \d+)\)))$`)
)

// explain turns the diagnostics of a failure into its message, trace, place and fingerprint.
func (t *point) explain() {
	said, stack := cleanText(t.said), bareFrame().ReplaceAllString(cleanText(t.stack), "at $1")
	f := trace.Failure{
		Type: t.kind, Message: cmp.Or(trace.Gist(said, -1), t.Message, trace.Gist(stack, 1)),
		Trace: stack, Place: place(t.at, failtext.Excerpt(said)),
	}
	if stack == "" && strings.Contains(said, "  at ") {
		f.Trace = said
	}
	switch t.failureType {
	case "testTimeoutFailure", "cancelledByParent", "hookFailed", "uncaughtException", "unhandledRejection":
		t.Status = testdelta.Broken
	}
	if t.Ownerless {
		t.Status = testdelta.Broken
	}
	declared := place(t.location, "")
	t.File, t.Line = declared.File, declared.Line
	trace.Explain(&t.Result, f)
}

func cleanText(text []byte) string {
	return readtext.Clean(failtext.Clip(string(text), failtext.MaxRead))
}

// place reads a member such as "at: cart.js:12:3", or else looks in what the test said.
func place(member []byte, said string) (p testdelta.Place) {
	_, value, _ := bytes.Cut(member, []byte(":"))
	if p = trace.Position(cleanText(unquote(bytes.TrimSpace(value)))); p.Line > 0 {
		return p
	}
	if m := wordedPlace().FindStringSubmatch(cleanText(member) + said); m != nil {
		p.File = m[1] + m[2] + string(unquote([]byte(m[5])))
		p.Line, _ = strconv.Atoi(m[3] + m[4]) // at most nine digits
	}
	return p
}
