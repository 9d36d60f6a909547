package fingerprint

import (
	"strings"
	"sync"
)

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

// wordSet returns a function that reports whether a list of words holds one.
func wordSet(list string) func(word string) bool {
	set := sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
		return set
	})
	return func(word string) bool { return set()[word] }
}

// fits reports whether text starts with a form, in which 9 stands for a digit and x for a hexadecimal one.
func fits(text, form string) bool {
	if len(text) < len(form) {
		return false
	}
	for i := range len(form) {
		if c := text[i]; form[i] == '9' && !isDigit(c) || form[i] == 'x' && !isHex(c) || form[i] != '9' && form[i] != 'x' && c != form[i] {
			return false
		}
	}
	return true
}
