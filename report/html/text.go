package html

import (
	"strconv"
	"strings"

	"github.com/testdelta/testdelta/internal/failtext"
	"github.com/testdelta/testdelta/report/internal/view"
)

// Limits on a page's text, in bytes.
const (
	pageLineBytes    = 300
	pageMessageBytes = failtext.MaxMessage
	pageAddressBytes = 2000
)

// pageLine makes untrusted text one line of bounded length.
func pageLine(s string) string { return view.Sanitize(failtext.Clip(s, pageLineBytes)) }

// pageText is pageLine for text that keeps its lines.
func pageText(s string, limit int) string {
	lines := strings.Split(failtext.Clip(s, limit), "\n")
	for i, line := range lines {
		lines[i] = view.Sanitize(strings.ReplaceAll(line, "\t", "  "))
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// pageAddress returns a link's address, or "" if cleaning would make it another.
func pageAddress(address string) string {
	if len(address) > pageAddressBytes || address != view.Sanitize(address) {
		return ""
	}
	return address
}

// cleanSpans is pageLine for a sentence with links.
func cleanSpans(spans []view.Span) (clean []view.Span) {
	for _, s := range spans {
		text := pageLine(s.Text)
		if strings.HasSuffix(s.Text, " ") {
			text += " "
		}
		if text != "" {
			clean = append(clean, view.Span{Text: text, URL: pageAddress(s.URL)})
		}
	}
	return clean
}

// plain is a sentence with no links.
func plain(text string) []view.Span { return []view.Span{{Text: text}} }

// withCommas writes a count as the script does: 12,345.
func withCommas(n int) string {
	text := strconv.Itoa(n)
	for at := len(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}
