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
func codeSpan(s string) string { return wholeCodeSpan(view.SanitizeClip(s, view.MaxLineBytes)) }

// wholeCodeSpan is [codeSpan] for text that must not be shortened.
func wholeCodeSpan(s string) string {
	if s = strings.TrimSpace(view.Sanitize(s)); s == "" {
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
var ordinaryWord = lazy.Regexp(`^\(?(\pL+(['-]\pL+)*|[+-]?\d+(\.\d+)?(%|[nµm]?s|[mhd])?|\d{4}-\d\d-\d\d|→)[,.;:)]{0,2}$`)

// prose keeps the ordinary words of a sentence and makes code of the rest. Do not use it at the
// start of a line or a list item, where "1." would start a list.
func prose(s string) string {
	var parts, asCode []string
	for _, word := range wordOrQuote().FindAllString(view.SanitizeClip(s, 2*view.MaxLineBytes), -1) {
		if ordinaryWord().MatchString(word) {
			parts, asCode = append(parts, phrase(asCode), word), nil
		} else {
			asCode = append(asCode, word)
		}
	}
	return view.Join(" ", append(parts, phrase(asCode))...)
}

// phrase makes words code, but for the comma or semicolon that the sentence has after them.
func phrase(words []string) string {
	text := strings.Join(words, " ")
	if code := strings.TrimRight(text, ",;"); code != "" {
		return codeSpan(code) + text[len(code):]
	}
	return codeSpan(text)
}

// webAddress matches an address that cannot end a link early.
var webAddress = lazy.Regexp(`^https?://[\w.:/%~=&?#+$@,-]+$`)

// mdLink makes Markdown a link, if there is an address for it.
func mdLink(markdown, address string) string {
	if address = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20").Replace(address); markdown == "" || !webAddress().MatchString(address) {
		return markdown
	}
	return "[" + markdown + "](" + address + ")"
}

// linkedProse is [prose] for a sentence with links.
func linkedProse(spans []view.Span) string {
	var b strings.Builder
	for i, s := range spans {
		text := s.Text
		if i > 0 { // what follows a link may start with the sentence's own comma
			text = strings.TrimLeft(text, ",;:.")
			b.WriteString(s.Text[:len(s.Text)-len(text)])
		}
		written := mdLink(prose(text), s.URL)
		if i > 0 && strings.HasPrefix(text, " ") {
			b.WriteByte(' ')
		}
		b.WriteString(written)
		if i < len(spans)-1 && written != "" && strings.HasSuffix(text, " ") {
			b.WriteByte(' ')
		}
	}
	return b.String()
}

// account matches the name of a user or a team.
var account = lazy.Regexp(`^@[a-zA-Z0-9]+([./_-][a-zA-Z0-9]+)*$`)

// mdPeople lists owners or authors. As code, they are not notified.
func mdPeople(people []string, mention bool) string {
	var list []string
	for _, name := range people[:min(len(people), view.MaxListed)] {
		if !mention || !account().MatchString(name) {
			name = codeSpan(name)
		}
		list = append(list, name)
	}
	return view.Join(" ", list...)
}

// codeBlock puts the first limit lines of text in a code block within a list item. The indent
// also stops GitLab from taking a line for a quick action, such as /close.
func codeBlock(indent, text string, limit int) string {
	body := strings.Join(view.SanitizeLines(text, limit), "\n"+indent)
	if body == "" {
		return ""
	}
	fence := backticks(body, 3)
	return indent + fence + "text\n" + indent + body + "\n" + indent + fence + "\n"
}
