package fingerprint

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// splitter splits lines into wording and values.
type splitter struct {
	volatile bool    // see [Print.HasVolatile]
	values   []value // of all the lines
	words    int     // in the wording of the last line
	heading  hash    // the wording of the last line with words, if it ends in a colon
	// onWord, if set, is called with each word of the wording and of the strings.
	onWord func(string)
}

// The marks that stand in a line's wording for what was taken out.
const (
	markVolatile = 1 + iota
	markNumber
	markString
)

// split splits the next line of a failure. It reports false for one that has nothing to compare.
func (s *splitter) split(text string) (line, bool) {
	rest, newEntry := cutGoEntry(withoutCut(text)) // its place is compared by itself
	if newEntry {
		if s.heading = 0; rest == "" {
			return line{}, false
		}
	}
	first := len(s.values)
	s.words = 0
	wording := s.scan(rest, true)
	// A line of values alone is known by its heading, which says whether they are expected or actual.
	switch {
	case s.words == 0:
		wording = wording.number(s.heading.short())
	case strings.HasSuffix(rest, ":"):
		s.heading = wording
	default:
		s.heading = 0
	}
	return line{wording.short(), s.values[first:len(s.values):len(s.values)], text}, true
}

// scan returns the hash of a text's wording, and adds its values to s.values.
// White space does not count. Nor does the length of a list of numbers.
func (s *splitter) scan(text string, outermost bool) hash {
	wording, last := newHash(), byte(0) // last is the previous mark, if only separators have followed it
	mark := func(m byte) {
		if m != last {
			wording = wording.byte(m)
		}
		last = m
	}
	unclosed := "" // the quotes that the rest of the text does not close
	for i := 0; i < len(text); {
		c := text[i]
		if n := blank(text[i:]); n > 0 {
			if i += n; !outermost && last == 0 { // in a string, blanks are part of the value
				wording = wording.byte(c)
			}
			continue
		}
		if n := volatileAt(text, i); n > 0 {
			// A log's time stamp or an address in memory says nothing of the world outside the test.
			atStart := wording == newHash() || wording == newHash().byte(markVolatile)
			s.volatile = s.volatile || !atStart && c != '@' && !strings.HasPrefix(text[i:], "0x")
			i += n
			mark(markVolatile)
			continue
		}
		if n := max(positionAt(text, i), checkoutAt(text, i)); n > 0 {
			i += n
			continue
		}
		// The minus that starts a line of a diff is no sign of the id or the date after it.
		if n := numberAt(text, i); n > 0 && (c != '-' || volatileAt(text, i+1) == 0) {
			s.addNumber(text[i:i+n], last == markNumber)
			i += n
			mark(markNumber)
			continue
		}
		if outermost && opensQuote(text, i) && strings.IndexByte(unclosed, c) < 0 {
			if n := quoteLength(text[i:]); n > 0 {
				wording, last = wording.byte(s.addQuoted(text[i+1:i+n-1])), 0
				i += n
				continue
			}
			unclosed += text[i : i+1]
		}
		if last != 0 && (c == ',' || last == markVolatile && strings.IndexByte(".:-/_", c) >= 0) {
			i++
			continue
		}
		n := s.readWord(text[i:], outermost)
		i, wording, last = i+n, wording.text(text[i:i+n]), 0
	}
	return wording
}

// readWord returns the length of the word that starts a text, or else of its first character.
func (s *splitter) readWord(text string, outermost bool) int {
	n := letters(text)
	if n == 0 {
		var r rune
		if r, n = utf8.DecodeRuneInString(text); !unicode.IsLetter(r) {
			return n
		}
	}
	if outermost {
		s.words++
	}
	if s.onWord != nil {
		s.onWord(text[:n])
	}
	return n
}

func (s *splitter) addNumber(number string, inList bool) {
	sum := newHash()
	if inList {
		sum, s.values = sum.number(uint32(s.values[len(s.values)-1])), s.values[:len(s.values)-1]
	}
	s.values = append(s.values, numberValue(sum, number))
}

func numberValue(list hash, number string) value { return value(list.text(number).short() &^ 1) }

// addQuoted adds the values of a quoted text, and returns its mark. A string is two
// values, its wording and its numbers, so that varying numbers do not free the words.
func (s *splitter) addQuoted(text string) byte {
	number := strings.TrimSuffix(text, "L") // Hamcrest's longs
	if n := numberAt(number, 0); n > 0 && n == len(number) && volatileAt(text, 0) == 0 {
		s.addNumber(text, false)
		return markNumber
	}
	first, numbers := len(s.values), newHash()
	wording := s.scan(text, false)
	for _, v := range s.values[first:] {
		numbers = numbers.number(uint32(v))
	}
	s.values = append(s.values[:first], value(wording.short()|1), value(numbers.short()|1))
	return markString
}

// blank returns the length of the white space at the start of text. go-cmp mixes in no-break spaces on purpose.
func blank(text string) int {
	switch {
	case text[0] <= ' ':
		return 1
	case strings.HasPrefix(text, "\u00a0"):
		return len("\u00a0")
	}
	return 0
}

func opensQuote(text string, i int) bool {
	switch text[i] {
	case '"', '`':
		return true
	case '\'':
		return i == 0 || !isWordByte(text[i-1]) || text[i-1] == 'b' && (i == 1 || !isWordByte(text[i-2])) // Python's b'…'
	case '<':
		return i+1 < len(text) && !strings.ContainsAny(text[i+1:i+2], " =-")
	}
	return false
}

// quoteLength returns the length of the quoted string at the start of text, with its quotes, or 0.
func quoteLength(text string) int {
	open, depth := text[0], 1
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case open == '<' && c == '<':
			depth++
		case open == '<':
			if c == '>' && text[i-1] != '-' && text[i-1] != '=' {
				if depth--; depth == 0 {
					return i + 1
				}
			}
		case c == '\\' && open != '`':
			i++
		case c == open && (open != '\'' || i+1 == len(text) || !isWordByte(text[i+1])):
			return i + 1
		}
	}
	return 0
}

// numberAt returns the length of the number at text[i], with its sign, fraction and exponent, or 0.
func numberAt(text string, i int) int {
	end := i
	if end < len(text) && text[end] == '-' && (i == 0 || !isWordByte(text[i-1])) {
		end++
	}
	n := digits(text[end:])
	if n == 0 {
		return 0
	}
	if strings.HasPrefix(text[end:], "0x") {
		return end + 2 + hexDigits(text[end+2:]) - i
	}
	for end += n; end+1 < len(text) && text[end] == '.' && isDigit(text[end+1]); {
		end += 1 + digits(text[end+1:])
	}
	if end+2 < len(text) && text[end]|0x20 == 'e' && (text[end+1] == '+' || text[end+1] == '-') && isDigit(text[end+2]) {
		end += 2 + digits(text[end+2:])
	}
	return end - i
}
