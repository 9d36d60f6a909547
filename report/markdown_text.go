package report

import (
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
	"github.com/testdelta/testdelta/report/internal/view"
)

// Untrusted text enters Markdown only through this file, and only as code or as
// ordinary words. Escaping is not enough: GitHub and GitLab look for mentions and
// references in the rendered text, and leave only code alone.

// backticks returns a run of backticks that is longer than any in s.
func backticks(s string, least int) string {
	longest, run := 0, 0
	for i := range len(s) {
		if run++; s[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", max(longest+1, least))
}

// codeSpan makes s inline code, or nothing if it is blank.
func codeSpan(s string) string {
	if s = strings.TrimSpace(view.SanitizeClip(s, view.MaxLineBytes)); s == "" {
		return ""
	}
	ticks := backticks(s, 1)
	if len(ticks) > 1 {
		s = " " + s + " "
	}
	return ticks + s + ticks
}

// wordOrQuote splits a sentence at spaces, except within quotes.
var wordOrQuote = lazy.Regexp(`"(\\.|[^"\\])*"\S*|\S+`)

// ordinaryWord matches a word or a number that means nothing to Markdown.
var ordinaryWord = lazy.Regexp(`^\(?(\pL+(['-]\pL+)*|[+-]?\d+(\.\d+)?(%|[nµm]?s|[mhd])?|→)[,.;:)]{0,2}$`)

// prose keeps the ordinary words of a sentence and makes code of the rest. Do not use it at the
// start of a line or a list item, where "1." would start a list.
func prose(s string) string {
	var parts, asCode []string
	for _, word := range wordOrQuote().FindAllString(view.SanitizeClip(s, 2*view.MaxLineBytes), -1) {
		if ordinaryWord().MatchString(word) {
			parts, asCode = append(parts, codeSpan(strings.Join(asCode, " ")), word), nil
		} else {
			asCode = append(asCode, word)
		}
	}
	return view.Join(" ", append(parts, codeSpan(strings.Join(asCode, " ")))...)
}

// codeBlock puts the first limit lines of text in a code block within a list item. The indent
// also stops GitLab from taking a line for a quick action, such as /close.
func codeBlock(text string, limit int) string {
	body := strings.Join(view.SanitizeLines(text, limit), "\n  ")
	if body == "" {
		return ""
	}
	fence := backticks(body, 3)
	return "  " + fence + "text\n  " + body + "\n  " + fence + "\n"
}
