// Package signature reduces failure text to what stays the same each time one
// cause strikes. Histories keep the text and never the signature, so a better
// mask applies to old runs too.
package signature

import (
	"bytes"
	"strings"

	"github.com/testdelta/testdelta/internal/failtext"
)

const masked = '#'

// Of returns the first lines of a message, with its white space folded and each
// volatile part replaced by '#': words with a digit in them (numbers, ports,
// ids, times), dates, random letters, and the names of temporary files.
func Of(message string) string {
	text := failtext.Excerpt(message)
	if failtext.Mute(text) {
		return ""
	}
	out, long := make([]byte, 0, len(text)), len(text) > 100
	for len(text) > 0 {
		n := 0
		for n < len(text) && isWordByte(text[n]) {
			n++
		}
		switch {
		case n == 0 && text[0] <= ' ':
			if n = 1; !bytes.HasSuffix(out, []byte(" ")) {
				out = append(out, ' ')
			}
		case n == 0:
			out, n = append(out, text[0]), 1
		case isUUID(text):
			out, n = mask(out), uuidLength
		case endsInTempFolder(out):
			if out, n = mask(out), strings.IndexAny(text, " \n/\\:'\")"); n < 0 {
				n = len(text)
			}
		case long && (bytes.HasSuffix(out, []byte("...")) || strings.HasPrefix(text[n:], "...")):
			// what is left of a word where a runner cut out the middle of the message
		case volatile(text[:n], text[n:]):
			out = mask(out)
		default:
			out = append(out, text[:n]...)
		}
		text = text[n:]
	}
	return string(out)
}

// Same reports whether two messages have one signature.
func Same(a, b string) bool { return a == b || Of(a) == Of(b) }

// mask adds a '#'. It joins one that is only punctuation away, so that "1.5" and
// "-2" are masked alike, and so are lists of any length.
func mask(out []byte) []byte {
	if before := bytes.TrimRight(out, " .,:-+/_"); len(before) > 0 && before[len(before)-1] == masked {
		return before
	}
	if bytes.HasSuffix(out, []byte(" -")) {
		out = out[:len(out)-1]
	}
	return append(out, masked)
}

func volatile(word, rest string) bool {
	consonants, hex := 0, true
	for i := range len(word) {
		switch c := word[i]; {
		case isDigit(c):
			return true
		case c < 'a' || c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u' || c == 'y':
			if consonants < 5 || c < 'a' {
				consonants = 0
			}
		default:
			consonants++
		}
		hex = hex && word[i]|0x20 <= 'f'
	}
	return consonants >= 5 && word == strings.ToLower(word) || hex && len(word) >= 8 || isDate(word, rest)
}

// isDate reports whether a word is a day's or a month's name in a date.
func isDate(word, rest string) bool {
	const names = "Mon Tue Wed Thu Fri Sat Sun Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
	if len(word) != 3 || word[0] > 'Z' || !strings.Contains(names, word) {
		return false
	}
	rest = strings.TrimLeft(rest, " ,-/")
	return rest != "" && isDigit(rest[0]) || len(rest) > 3 && isDate(rest[:3], rest[3:])
}

const uuidLength = 36

func isUUID(text string) bool {
	return len(text) >= uuidLength && text[8] == '-' && text[13] == '-' && text[18] == '-' && text[23] == '-' &&
		strings.Trim(text[:uuidLength], "0123456789abcdefABCDEF-") == ""
}

func endsInTempFolder(out []byte) bool {
	if n := len(out); n == 0 || out[n-1] != '/' && out[n-1] != '\\' {
		return false
	}
	for _, folder := range []string{"/tmp/", "/T/", "/_temp/", `\Temp\`, `\_temp\`} {
		if bytes.HasSuffix(out, []byte(folder)) {
			return true
		}
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) }
