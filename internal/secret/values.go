package secret

import "strings"

// value is what a name is set to, as in `name=value` or `"name": ["value"]`.
type value struct {
	span
	text string
	// sign is the byte that joins name and value: '=', ':', ',' in a pair, '>' in XML, or ' ' after an option.
	sign   byte
	spaced bool // around the sign
	quoted bool
	cut    bool
}

const quotes = "\"'`"

// valueStart passes from the end of a name to the start of its value, or to the quote that opens it.
func valueStart(text string, i int) (v value, ok bool) {
	quote := quoteAt(text, i)
	if i += len(quote); quote != "" && isAt(text, i, "]") {
		i++
	}
	sign := spaceEnd(text, i)
	rest := text[sign:]
	switch {
	case strings.HasPrefix(rest, "=="), strings.HasPrefix(rest, "::"):
		return v, false
	case strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, "->"), strings.HasPrefix(rest, ":="):
		v.sign, v.start = ':', sign+2
	case quote != "" && strings.HasPrefix(rest, "value="):
		v.sign, v.start = ':', sign+len("value=")
	case isAt(rest, 0, "=:"), quote != "" && isAt(rest, 0, ","), sign == i && isAt(rest, 0, ">"):
		v.sign, v.start = rest[0], sign+1
	default:
		return v, false
	}
	after := v.start
	if v.start = spaceEnd(text, after); v.sign == ':' && isAt(text, v.start, "_") {
		v.start++ // Go's subtests have these for spaces
	}
	v.spaced = sign > i || v.start > after
	v.start = afterTypes(text, v.start)
	for _, opener := range [...]string{"[]string{", "[", "Some("} {
		if strings.HasPrefix(text[v.start:], opener) && cutMark(text[v.start:]) == 0 {
			v.start = spaceEnd(text, v.start+len(opener))
		}
	}
	if isAt(text, v.start, "bu") && quoteAt(text, v.start+1) != "" {
		v.start++ // Python's bytes
	}
	return v, true
}

// afterTypes passes over what testify's diffs put before a string, such as `(string) (len=32) `
// or, for a header, `([]string) (len=1) {` and a line with that. If there is none, it returns i.
func afterTypes(text string, i int) int {
	if !isAt(text, i, "(") {
		return i
	}
	near := text[i:min(len(text), i+128)]
	types, _, quoted := strings.Cut(near, `"`)
	if !quoted || !strings.HasSuffix(types, ") ") {
		return i
	}
	first, second, _ := strings.Cut(types, "\n")
	if !strings.Contains(first, "(len=") || strings.Contains(first, ",") ||
		second != "" && (!strings.HasPrefix(first, "([]string)") || strings.Contains(second, "\n")) {
		return i
	}
	return i + len(types)
}

func spaceEnd(text string, i int) int { return blank.end(text[:min(len(text), i+64)], i) }

// quoteAt returns the quote at i, with the backslashes that escape it, if there is one.
func quoteAt(text string, i int) string {
	end := i
	for end < i+7 && isAt(text, end, `\`) {
		end++
	}
	if isAt(text, end, quotes) {
		return text[i : end+1]
	}
	if strings.HasPrefix(text[i:], "&quot;") {
		return "&quot;"
	}
	return ""
}

// read finds the end of a value whose start is known.
func (v *value) read(text string) {
	quote := quoteAt(text, v.start)
	v.start += len(quote)
	if v.quoted = quote != ""; v.quoted {
		if isAt(text, v.start, " ,)]}") { // the quote closes something instead
			v.end = v.start
			return
		}
		v.end = closingQuote(text, v.start, quote)
	}
	if !v.quoted || v.end < 0 {
		v.end = wordEnd(text, v.start)
	}
	v.text = text[v.start:v.end]
	v.cut = cutMark(text[v.end:]) > 0 || strings.Contains(v.text, "...")
}

// closingQuote returns where a quoted text ends on its line, or -1.
func closingQuote(text string, i int, quote string) int {
	for ; i < len(text) && text[i] != '\n'; i++ {
		if strings.HasPrefix(text[i:], quote) && !isAt(text, i-1, `\`) {
			return i
		}
	}
	return -1
}

// wordEnd returns the end of a value without quotes. Punctuation is part of it,
// as in a password, but not at its end or before the next name.
func wordEnd(text string, start int) int {
	end := start
	for end < len(text) && !endsWord(text, end) {
		end++
	}
	return start + len(strings.TrimRight(text[start:end], ".,:;&)]}>"))
}

func endsWord(text string, i int) bool {
	switch c := text[i]; c {
	case ',', ';', '&':
		name := (base64URL | dot | blank).end(text[:min(len(text), i+32)], i+1)
		return name > i+1 && isAt(text, name, "=:") || quoteAt(text, i) != "" || strings.HasPrefix(text[i:], "&amp;")
	case '<':
		return isAt(text, i+1, "/")
	case '\\':
		return quoteAt(text, i) != "" || isAt(text, i+1, "nrt")
	case '.':
		return false
	default:
		return c <= ' ' || isAt(text, i, quotes) || !alnum.at(text, i) && cutMark(text[i:]) > 0
	}
}

// atLeast reports whether a value has n bytes, or may have had before it was cut.
func (v *value) atLeast(n int) bool { return len(v.text) >= n || v.cut && len(v.text) >= minMarked }

// generated reports whether a value is one random word of at least n bytes.
func (v *value) generated(n int) bool {
	return v.atLeast(n) && !placeholder(v.text) && !contains(v.text, " ", "(", "[", "://", mask) && !isPath(v.text) && random(v.text)
}

// unusual reports whether a value has at least n bytes, and is no ordinary word, number or path.
func (v *value) unusual(n int) bool {
	return v.atLeast(n) && !placeholder(v.text) && !plain(v.text) && !isPath(v.text) && !isCode(v.text) &&
		(len(v.text) >= minInName || !(digit | dot | dash).all(v.text))
}

// isPath tells a path from base64 that begins with a slash.
func isPath(text string) bool {
	return (isAt(text, 0, "/") || strings.HasPrefix(text, "./") || strings.HasPrefix(text, "~/")) &&
		(strings.ContainsAny(text, ".-_") || kindsIn(text)&upper == 0 || wordy(text))
}

// isCode reports whether a text begins as a call or an index does, such as "read(file".
func isCode(text string) bool {
	end := dotted.end(text, 0)
	return end > 2 && isAt(text, end, "([") && plain(text[:end])
}
