package view

import (
	"strings"
	"unicode"

	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/internal/words"
)

// escapeCode matches a terminal's control sequences and operating system commands.
var escapeCode = lazy.Regexp(`\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\))`)

// isControl reports whether r moves a terminal's cursor, ends a line or turns text around.
func isControl(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff' || r == '\u2028' || r == '\u2029'
}

// StripControls removes escape sequences and control characters from s, but for tabs and line feeds.
func StripControls(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && r != '\n' && isControl(r) {
			return -1
		}
		return r
	}, stripEscapes(s))
}

// stripEscapes removes a terminal's escape sequences from s.
func stripEscapes(s string) string {
	if !strings.Contains(s, "\x1b") {
		return s
	}
	return escapeCode().ReplaceAllString(s, "")
}

// Sanitize makes untrusted text one line that neither a terminal nor a CI system
// takes for a command.
func Sanitize(s string) string {
	if isPlain(s) {
		return strings.TrimRight(s, " ")
	}
	s = strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~':
			return r
		case unicode.IsSpace(r):
			return ' '
		case isControl(r):
			return -1
		}
		return r
	}, stripEscapes(s))
	s = strings.ReplaceAll(s, "##[", "## [")       // GitHub Actions and Azure Pipelines
	s = strings.ReplaceAll(s, "##vso[", "## vso[") // Azure Pipelines
	s = strings.ReplaceAll(s, "##teamcity[", "## teamcity[")
	if strings.HasPrefix(strings.TrimLeft(s, " "), "::") {
		s = strings.Replace(s, "::", ": :", 1)
	}
	return strings.TrimRight(s, " ")
}

// isPlain reports whether s is printable ASCII with no part of a CI command, as most names are.
func isPlain(s string) bool {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '#' || c == ':' {
			return false
		}
	}
	return true
}

// SanitizeClip is [Sanitize] cut to about limit bytes. It sanitizes again after cutting, because
// the marker added at the cut could complete a command.
func SanitizeClip(s string, limit int) string { return Sanitize(failtext.Clip(Sanitize(s), limit)) }

// SanitizeLines returns the first limit lines of text that are not blank, each sanitized and
// shortened, and then a line that counts the rest.
func SanitizeLines(text string, limit int) []string {
	return firstLines(text, limit, func(line string) string { return SanitizeClip(line, MaxLineBytes) })
}

// firstLines returns at most limit lines of text that are not blank, each
// cleaned, and then one that counts the rest.
func firstLines(text string, limit int, clean func(string) string) []string {
	var lines []string
	more := 0
	for line := range strings.Lines(text) {
		switch {
		case strings.TrimSpace(line) == "":
		case len(lines) < limit:
			lines = append(lines, clean(line))
		default:
			more++
		}
	}
	if more > 0 {
		lines = append(lines, "… "+words.Count(more, "more line"))
	}
	return lines
}
