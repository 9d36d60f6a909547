package secret

import "strings"

// long is the length past which a text without spaces is taken for no word or name.
const long = 256

// wordy reports whether a text is mostly words, in camel case or with anything between them.
func wordy(text string) bool {
	if len(text) > long {
		return false
	}
	var inWords, others, breaks int
	for i := 0; i < len(text); {
		end := pieceEnd(text, i)
		switch piece := text[i:end]; {
		case !alnum.at(text, i):
		case len(piece) > 1 && upper.all(piece) && (lower.at(text, i-1) || lower.at(text, end+1) && upper.at(text, end)):
			others += len(piece) / 2 // an acronym in camel case, or chance
		case isWord(piece):
			inWords += len(piece)
		case !alnum.at(text, i-1) && !alnum.at(text, end) && len(piece) <= 4: // as in "http_401"
		default:
			others, breaks = others+len(piece), breaks+1
		}
		i = end
	}
	return inWords > 0 && inWords >= 2*others+3*breaks
}

// pieceEnd returns the end of the word, the number or the other byte at i.
func pieceEnd(text string, i int) int {
	switch {
	case digit.at(text, i):
		return digit.end(text, i)
	case !letter.at(text, i):
		return i + 1
	case !upper.at(text, i) || !upper.at(text, i+1):
		return lower.end(text, i+1)
	}
	end := upper.end(text, i)
	if lower.at(text, end) {
		end-- // that capital begins the next word
	}
	return end
}

// isWord reports whether a piece of text could be spoken.
func isWord(piece string) bool {
	if len(piece) <= 2 {
		return isOneOf(piece, "an", "as", "at", "be", "by", "do", "id", "if", "in", "is", "it", "my", "no", "of", "on", "or", "to", "up")
	}
	if len(piece) > 15 || !letter.at(piece, 0) {
		return false
	}
	var vowels, consonants, rare int
	for i := range len(piece) {
		switch piece[i] | 0x20 {
		case 'a', 'e', 'i', 'o', 'u', 'y':
			vowels, consonants = vowels+1, 0
			continue
		case 'j', 'q', 'x', 'z':
			rare++
		}
		if consonants++; consonants > 4 {
			return false
		}
	}
	return vowels*6 >= len(piece) && rare*4 <= len(piece)
}

// plain reports whether a text is words and nothing else, as a name in code or a piece of a sentence is.
func plain(text string) bool {
	if !(letter | dash | dot | slash).all(text) {
		return false
	}
	return wordy(text) || len(text) <= minInName && lower.all(text[min(1, len(text)):])
}

// random reports whether a text looks generated. Names made of words and short ids, such as "tls-cert-7d9f8", do not.
func random(text string) bool {
	if wordy(text) {
		return false
	}
	if kindsIn(text)&letter == letter {
		return true
	}
	for i := 0; i < len(text); i++ {
		start := i
		if i = alnum.end(text, i); i-start > 10 {
			return true
		}
	}
	return false
}

// placeholder reports whether a text stands for a value that is absent, unknown or already hidden.
func placeholder(text string) bool {
	if strings.Trim(text, "*xX.") == "" || isOneOf(text, "null", "nil", "none", "undefined", "true", "false", "redacted", "filtered", "hidden") {
		return true
	}
	name := strings.Trim(text, "$%<>{}[]()")
	switch text[0] {
	case '$':
		return isAt(text, 1, "{(") || (upper | dash).all(name)
	case '%', '<', '{', '[':
		return plain(name) || strings.Trim(name, "*") == ""
	}
	return false
}

// complaint reports whether a word says what is wrong with a field, or what type it has.
func complaint(word string) bool {
	return contains(strings.ToLower(word), "required", "invalid", "valid", "missing", "empty", "blank", "short", "long", "length",
		"weak", "match", "incorrect", "wrong", "expired", "error", "string", "unset")
}

func isUUID(text string) bool {
	return len(text) == 36 && text[8] == '-' && text[13] == '-' && text[18] == '-' && text[23] == '-'
}
