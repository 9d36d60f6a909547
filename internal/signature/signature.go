// Package signature reduces failure text to what stays the same each time one
// cause strikes. Histories keep the text and never the signature, so a better
// mask applies to old runs too.
package signature

import (
	"strings"

	"github.com/testdelta/testdelta/internal/failtext"
)

// Of returns the first lines of a message with its volatile parts replaced by
// '#': every word that has a digit in it, which covers numbers, ports, ids and times.
func Of(message string) string {
	text := failtext.Excerpt(message)
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		end := i
		for end < len(text) && isWordByte(text[end]) {
			end++
		}
		switch word := text[i:end]; {
		case word == "":
			out = append(out, text[i])
			end++
		case strings.ContainsAny(word, "0123456789"):
			out = append(out, '#')
		default:
			out = append(out, word...)
		}
		i = end
	}
	return string(out)
}

// Same reports whether two messages have one signature.
func Same(a, b string) bool { return a == b || Of(a) == Of(b) }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9'
}
