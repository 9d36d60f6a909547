// Package readtext holds what the readers of XML and text reports share:
// clean text, durations in any locale, and limits on names and failure text.
package readtext

import (
	"strings"
	"unicode"

	"github.com/testdelta/testdelta/internal/lazy"
)

// ansi matches terminal escape sequences. pytest spells the escape "#x1B".
var ansi = lazy.Regexp(`(?:\x1b|#x1B)\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b\n]*(?:\a|\x1b\\)`)

// Clean returns s as valid UTF-8, without terminal escape sequences and
// without control characters other than tabs and line feeds.
func Clean(s string) string {
	if isClean(s) {
		return s
	}
	if strings.Contains(s, "\x1b") || strings.Contains(s, "#x1B") {
		s = ansi().ReplaceAllLiteralString(s, "")
	}
	return strings.Map(func(r rune) rune { // Map also replaces invalid bytes
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, s)
}

func isClean(s string) bool {
	for i := range len(s) {
		if c := s[i]; c-' ' > '~'-' ' && c != '\n' && c != '\t' || c == '#' {
			return false
		}
	}
	return true
}

// address matches Java's Config@6d06d69c and Python's "at 0x7f3a5c2e1d90".
// The last group tells an email address from Java's form.
var address = lazy.Regexp(`([\w;$]@)[0-9a-f]{5,8}\b(\.\w)?|(\bat 0x)[0-9a-fA-F]{6,16}\b`)

// MaskAddresses replaces the object addresses in a test's name, which differ
// from run to run, with an ellipsis.
func MaskAddresses(name string) string {
	if !strings.Contains(name, "@") && (!strings.Contains(name, " ") || !strings.Contains(name, "at 0x")) { // one byte is found sooner
		return name
	}
	return address().ReplaceAllStringFunc(name, func(match string) string {
		group := address().FindStringSubmatch(match)
		if group[2] != "" {
			return match
		}
		return group[1] + group[3] + "…"
	})
}
