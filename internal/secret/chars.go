package secret

import (
	"strings"

	"github.com/testdelta/testdelta/internal/failtext"
)

// chars is a set of kinds of byte.
type chars uint16

const (
	lower chars = 1 << iota
	upper
	digit
	dash // and underscore
	dot
	slash // and plus
	equals
	tilde
	blank // space and tab

	letter    = lower | upper
	alnum     = letter | digit
	base64URL = alnum | dash
	base64Std = alnum | slash | equals
	dotted    = base64URL | dot
	anyBase64 = dotted | base64Std | tilde
)

var kinds = func() (k [256]chars) {
	for kind, members := range map[chars]string{
		lower: "abcdefghijklmnopqrstuvwxyz", upper: "ABCDEFGHIJKLMNOPQRSTUVWXYZ", digit: "0123456789",
		dash: "-_", dot: ".", slash: "/+", equals: "=", tilde: "~", blank: " \t",
	} {
		for _, c := range members {
			k[c] = kind
		}
	}
	return k
}()

// at reports whether text has a byte of the set at i, which may be out of range.
func (c chars) at(text string, i int) bool { return 0 <= i && i < len(text) && kinds[text[i]]&c != 0 }

// end returns the end of the bytes of the set that begin at i.
func (c chars) end(text string, i int) int {
	for c.at(text, i) {
		i++
	}
	return i
}

// start returns the start of the bytes of the set that end at i, but goes back no more than limit.
func (c chars) start(text string, i, limit int) int {
	for ; limit > 0 && c.at(text, i-1); limit-- {
		i--
	}
	return i
}

// all reports whether text has only bytes of the set.
func (c chars) all(text string) bool { return c.end(text, 0) == len(text) }

// kindsIn returns the kinds of byte that text has.
func kindsIn(text string) (c chars) {
	for i := range len(text) {
		c |= kinds[text[i]]
	}
	return c
}

// isAt reports whether text has one of the bytes of set at i, which may be out of range.
func isAt(text string, i int, set string) bool {
	return 0 <= i && i < len(text) && strings.IndexByte(set, text[i]) >= 0
}

// cutMark returns the length of the mark at the start of text that says that something was cut out, or 0.
func cutMark(text string) int {
	for _, mark := range [...]string{failtext.Mark, "…", "..."} {
		if strings.HasPrefix(text, mark) {
			return len(mark)
		}
	}
	return 0
}

// afterEscape reports whether the bytes before i are an escape such as \n, %20 or \u003d, or a terminal's colour.
func afterEscape(text string, i int) bool {
	return isAt(text, i-2, `\`) || isAt(text, i-3, "%") || isAt(text, i-6, `\`) && text[i-5] == 'u' ||
		isAt(text, i-1, "m") && digit.at(text, i-2) && isAt(text, digit.start(text, i-1, 3)-1, "[;")
}

func contains(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// endsIn reports whether text ends in one of the suffixes, in any letter case.
func endsIn(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if n := len(text) - len(suffix); n >= 0 && strings.EqualFold(text[n:], suffix) {
			return true
		}
	}
	return false
}

// isOneOf reports whether text is one of the words, in any letter case.
func isOneOf(text string, words ...string) bool {
	for _, word := range words {
		if strings.EqualFold(text, word) {
			return true
		}
	}
	return false
}
