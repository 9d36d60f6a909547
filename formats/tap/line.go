package tap

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/readtext"
)

const maxName = 4 << 10

func trimEnd(line []byte) []byte {
	for len(line) > 0 && line[len(line)-1] <= ' ' {
		line = line[:len(line)-1]
	}
	return line
}

func starts(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

func startsFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && text[0]|0x20 == prefix[0]|0x20 && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}

func isVersion(text []byte) bool { return startsFold(text, "TAP version 1") && len(text) == 14 }

func isBail(text []byte) bool { return startsFold(text, "Bail out!") }

// cutNumber takes a whole word of up to nine digits from the start of text.
func cutNumber(text []byte) (n int, rest []byte, ok bool) {
	i := 0
	for ; i < min(len(text), 9) && text[i]-'0' <= 9; i++ {
		n = n*10 + int(text[i]-'0')
	}
	if i == 0 || i < len(text) && text[i] > ' ' && text[i] != '#' {
		return 0, text, false
	}
	return n, bytes.TrimSpace(text[i:]), true
}

func parsePlan(text []byte) (n int, ok bool) {
	if !starts(text, "1..") {
		return 0, false
	}
	n, rest, ok := cutNumber(text[3:])
	return n, ok && (len(rest) == 0 || rest[0] == '#')
}

// cutPoint splits "not ok 3 - name". The number is 0 if there is none.
func cutPoint(text []byte) (passed bool, number int, rest []byte, ok bool) {
	if passed = !starts(text, "not "); !passed {
		text = text[4:]
	}
	if !starts(text, "ok") || len(text) > 2 && text[2] > ' ' || starts(text, "ok  \t") { // the last is Go's
		return false, 0, nil, false
	}
	number, rest, _ = cutNumber(bytes.TrimSpace(text[2:]))
	return passed, number, rest, true
}

// describe reads the description and the directives of a test point.
func (t *point) describe(text []byte) {
	for i := len(text); ; {
		if i = bytes.LastIndexByte(text[:i], '#'); i < 0 {
			break
		}
		if (i == 0 || text[i-1] <= ' ') && t.directive(text[i+1:]) {
			text = trimEnd(text[:i])
		}
	}
	t.Name = string(text)
	if strings.Contains(t.Name, `\`) {
		t.Name = strings.NewReplacer(`\\`, `\`, `\#`, "#").Replace(t.Name)
	}
	t.Name = failtext.Clip(readtext.MaskAddresses(readtext.Clean(t.Name)), maxName)
}

// directive applies what follows a "#", if that is a directive.
func (t *point) directive(after []byte) bool {
	text := bytes.TrimSpace(after)
	word, reason, _ := bytes.Cut(text, []byte(" "))
	switch {
	case t.Status.Red() && len(text) == len(after): // "#todo" in a name must not excuse a failure
		return false
	case starts(text, "time=") && len(reason) == 0:
		t.Duration = readtext.Seconds(text[len("time="):])
		return true
	case starts(text, "timeout after ") && t.Status.Red():
		t.Status, t.Message = testdelta.Broken, "timed out"
		return true
	}
	if !isSkip(string(word)) {
		return false
	}
	t.Status, t.Message = testdelta.Skipped, strings.TrimLeft(string(reason), "- ")
	return true
}

// isSkip reports whether a word is SKIP or TODO, with any suffix. Some runners do not escape
// a "#" in a name, so a longer word that is not in capitals, such as "todos", is neither.
func isSkip(word string) bool {
	if strings.HasPrefix(word, "SKIP") || strings.HasPrefix(word, "TODO") {
		return true
	}
	if end := strings.IndexFunc(word, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		word = word[:end]
	}
	return slices.Contains([]string{"skip", "skipped", "skipping", "todo"}, strings.ToLower(word))
}

// cutTiming takes the " in 12ms" of "bats --timing" off the name.
func (t *point) cutTiming() {
	if i := strings.LastIndex(t.Name, " in "); i > 0 && strings.HasSuffix(t.Name, "ms") {
		if d := t.Name[i+len(" in "):]; strings.TrimLeft(d, "0123456789") == "ms" {
			t.Name, t.Duration = t.Name[:i], readtext.Seconds([]byte(d))
		}
	}
}

// proveTime matches what cutPoint leaves of "ok  44 ms ( 0.00 usr ... CPU)", from "prove --timer".
var proveTime = lazy.Regexp(`^(?:<1 )?m?s(?: \(.* CPU\))?$`)

// isVerdict reports whether a passed test point is prove's verdict on the file s.
func (s *scope) isVerdict(number int, text []byte) bool {
	return s.name != "" && (number == 0 && len(text) == 0 || s.planned && s.count >= s.plan && proveTime().Match(text))
}

// proveHeader returns the file of a line such as "t/cart.t ....", from "prove -v".
// With --timer, the time of day comes first.
func proveHeader(text []byte) (file string, ok bool) {
	if n := len("[05:27:25] "); len(text) > n && text[0] == '[' && starts(text[n-2:], "] ") {
		text = text[n:]
	}
	name, dots, _ := bytes.Cut(text, []byte(" "))
	if !bytes.HasSuffix(name, []byte(".t")) || !starts(dots, "..") || len(bytes.Trim(dots, ".")) > 0 {
		return "", false
	}
	if name[0] == '/' {
		name = name[bytes.LastIndexByte(name, '/')+1:]
	}
	return readtext.Clean(string(name)), true
}
