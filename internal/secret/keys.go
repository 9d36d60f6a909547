package secret

import "strings"

// keyRules find the bodies of private keys. Between a body's lines may stand
// escaped line ends, quotes, a diff's signs or a log's prefixes.
var keyRules = []rule{
	{anchor: "PRIVATE KEY", find: findPEM},
	{anchor: "PRIVATE_KEY-----", find: findPEM},                                                           // in the name of a Go subtest
	{anchor: "Private-Lines:", find: func(in input, at span) []span { return keyLines(in.text, at.end) }}, // PuTTY
}

const (
	minKeyLine = 16
	maxKeyGap  = 128     // between two lines, which leaves room for an encrypted key's headers
	maxKey     = 8 << 10 // how far back a key that lost its start is followed
)

func findPEM(in input, at span) []span {
	text := in.text
	from := max(at.start-32, 0)
	label := text[from:at.start]
	begin, end := strings.LastIndex(label, "BEGIN"), strings.LastIndex(label, "END")
	switch {
	case begin > end:
		after := at.start + len("PRIVATE KEY")
		if strings.HasPrefix(text[after:], " BLOCK") {
			after += len(" BLOCK")
		}
		return keyLines(text, after)
	case end >= 0:
		return keyLinesBefore(text, from+end)
	}
	return nil
}

// nextWord returns the next stretch of base64 from i on, without the letter of an escape before it.
func nextWord(text string, i, limit int) span {
	for i < limit && (!base64Std.at(text, i) || isAt(text, i-1, `\`) && isAt(text, i, "nrt")) {
		i++
	}
	if i >= limit {
		return span{i, i}
	}
	end := base64Std.end(text, i)
	for strings.HasPrefix(text[end:], `\/`) { // as some write JSON
		end = base64Std.end(text, end+1)
	}
	return span{i, end}
}

func isKeyLine(word string) bool {
	return len(word) >= minKeyLine && !wordy(word) && (kindsIn(word)&letter == letter || len(word) >= 60 && kindsIn(word)&upper != 0)
}

// keyLines finds the lines of a key from i to its END line, or for as long as they go on.
func keyLines(text string, i int) (found []span) {
	var (
		last = i
		gap  int  // letters and digits since the last line
		tail span // the longest word since then, which before END is the short last line
	)
	for {
		word := nextWord(text, i, min(len(text), last+maxKeyGap))
		content := text[word.start:word.end]
		cut := cutMark(text[word.end:]) > 0
		switch {
		case content == "", content == "BEGIN":
			return found
		case content == "END":
			if found != nil && tail.end-tail.start > 1 {
				found = addLine(found, tail, gap-(tail.end-tail.start))
			}
			return found
		case isKeyLine(content), len(content) > long, cut && len(content) >= minMarked && !plain(content):
			found, last, gap, tail = addLine(found, word, gap), word.end, 0, span{}
		default:
			if gap += len(content); len(content) > tail.end-tail.start {
				tail = word
			}
		}
		i = word.end
	}
}

// addLine joins a line to the one before, unless words stand between them. One letter is pytest's "E".
func addLine(found []span, line span, gap int) []span {
	if n := len(found); n > 0 && gap <= 1 {
		found[n-1].end = line.end
		return found
	}
	return append(found, line)
}

// keyLinesBefore finds the lines that lead up to an END line at end, for a key whose start was cut off.
func keyLinesBefore(text string, end int) []span {
	from := max(end-maxKey, 0)
	if n := strings.LastIndex(text[from:end], "PRIVATE"); n >= 0 {
		from += n
	}
	first, last := -1, 0
	for word := nextWord(text, from, end); word.end > word.start; word = nextWord(text, word.end, end) {
		if isKeyLine(text[word.start:word.end]) && (word.end-word.start >= 60 || first < 0 && cutBefore(text, word.start)) {
			if first < 0 || word.start-last >= maxKeyGap {
				first = word.start
			}
			last = word.end
		}
	}
	if first < 0 || end-last >= 2*maxKeyGap {
		return nil
	}
	return keyLines(text, first)
}

func cutBefore(text string, i int) bool { return i == 0 || endsIn(text[:i], "...", "…", "…]") }
