package fingerprint

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// failureLines yields the lines of some texts that are not blank, without stack
// frames and dumps of threads. Those differ from one strike of a failure to the next.
func failureLines(texts ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		inThreads, inGoroutine := false, false
		for _, text := range texts {
			for raw := range strings.Lines(text) {
				l := strings.TrimSpace(raw)
				inThreads = inThreads && !strings.HasPrefix(l, "Caused by: ") || isThread(l)
				inGoroutine = inGoroutine && l != "" || strings.HasPrefix(l, "goroutine ") && strings.HasSuffix(l, "]:")
				if l != "" && !inThreads && !inGoroutine && !isFrame(l) && !yield(l) {
					return
				}
			}
		}
	}
}

// isThread knows the line that starts a thread in a dump of the JVM.
func isThread(l string) bool {
	return strings.HasPrefix(l, `"`) && (strings.Contains(l, " prio=") || strings.Contains(l, `" Id=`))
}

func isFrame(l string) bool {
	if strings.HasPrefix(l, "Error Trace:") || positionIn(l) && !strings.ContainsAny(l, " \t") { // testify
		return true
	}
	name, place, ok := strings.Cut(l, "(")
	return ok && strings.HasPrefix(name, "at ") && strings.Count(strings.TrimSpace(name), " ") == 1 &&
		strings.HasSuffix(place, ")") && strings.ContainsAny(name, ".<")
}

// splitter splits lines into wording and values.
type splitter struct {
	volatile bool    // see [Print.Circumstantial]
	room     []value // shared by the lines
	// onWord, if set, is called with each word of the wording and of the strings.
	onWord func(string)
}

// The marks that stand in a line's wording for what was taken out.
const (
	markVolatile = 1 + iota
	markNumber
	markString
)

// split reports false for a line that has nothing to compare.
func (s *splitter) split(text string) (line, bool) {
	rest := withoutCut(text)
	// Go starts each entry with its place, which is compared by itself.
	if end := strings.Index(rest, ": "); end > 0 && strings.Contains(rest[:end], ".go:") && !strings.Contains(rest[:end], " ") {
		rest = rest[end+2:]
	} else if strings.HasSuffix(rest, ":") && strings.Contains(rest, ".go:") && !strings.Contains(rest, " ") {
		return line{}, false
	}
	first := len(s.room)
	wording := s.scan(rest, true)
	return line{wording.short(), s.room[first:len(s.room):len(s.room)], text}, true
}

// scan returns the hash of a text's wording, and adds its values to s.room.
// White space does not count. Nor does the length of a list of numbers.
func (s *splitter) scan(text string, outermost bool) hash {
	wording, last := newHash(), byte(0) // last is the mark before, if only a separator follows it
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
			leading := wording == newHash() || wording == newHash().byte(markVolatile)
			s.volatile = s.volatile || !leading && c != '@' && !strings.HasPrefix(text[i:], "0x")
			i += n
			mark(markVolatile)
			continue
		}
		if n := max(positionAt(text, i), checkoutAt(text, i)); n > 0 {
			i += n
			continue
		}
		if n := numberAt(text, i); n > 0 {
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
		n := max(letters(text[i:]), 1)
		if s.onWord != nil && (isLetter(c) || c >= utf8.RuneSelf) {
			s.onWord(text[i : i+n])
		}
		i, wording, last = i+n, wording.text(text[i:i+n]), 0
	}
	return wording
}

func (s *splitter) addNumber(number string, inList bool) {
	sum := newHash()
	if inList {
		sum, s.room = sum.number(uint32(s.room[len(s.room)-1])), s.room[:len(s.room)-1]
	}
	s.room = append(s.room, value(sum.text(number).short()&^1))
}

// addQuoted adds the values of a quoted text, and returns its mark. A string is two
// values, its wording and its numbers, so that varying numbers do not free the words.
func (s *splitter) addQuoted(text string) byte {
	if n := numberAt(text, 0); n > 0 && n == len(text) && volatileAt(text, 0) == 0 {
		s.addNumber(text, false)
		return markNumber
	}
	first, numbers := len(s.room), newHash()
	wording := s.scan(text, false)
	for _, v := range s.room[first:] {
		numbers = numbers.number(uint32(v))
	}
	s.room = append(s.room[:first], value(wording.short()|1), value(numbers.short()|1))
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

// withoutCut shortens a long line of which a runner cut out the very middle. Which
// words survive near the cut depends on the width of every number before them, so
// only the outer ones count.
func withoutCut(text string) string {
	const longLine, near, firstWords, lastWords = 100, 8, 6, 3
	if len(text) < longLine {
		return text
	}
	from := len(text)/2 - near
	at := strings.Index(text[from:from+2*near], "...")
	if at < 0 {
		return text
	}
	// The words that touch the dots are pieces.
	head, tail := strings.Fields(text[:from+at+1]), strings.Fields(text[from+at+2:])
	if before, after := head[len(head)-1], tail[0]; before == "." && after == "." ||
		strings.Contains(before, "'") && strings.Contains(after, "'") || strings.Contains(before, "<") && strings.Contains(after, ">") {
		return text // an ellipsis of the message's own, or a shortened value
	}
	head, tail = head[:min(len(head)-1, firstWords)], tail[max(len(tail)-lastWords, 1):]
	return strings.Join(head, " ") + " ... " + strings.Join(tail, " ")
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

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isLetter(c byte) bool   { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) }
func isHex(c byte) bool      { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

// leading counts the bytes at the start of text that pass a test.
func leading(text string, test func(byte) bool) int {
	n := 0
	for n < len(text) && test(text[n]) {
		n++
	}
	return n
}

func digits(text string) int    { return leading(text, isDigit) }
func letters(text string) int   { return leading(text, isLetter) }
func hexDigits(text string) int { return leading(text, isHex) }
