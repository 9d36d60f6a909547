package failtext

import (
	"slices"
	"strings"

	"github.com/testdelta/testdelta/internal/lazy"
)

// colorCode matches what is left of a colour code when XML cannot hold its escape character:
// what stands for that character, the numbers, and what would make them a duration in brackets.
var colorCode = lazy.Regexp(`(\\(?:e|033|x1[bB]|u001[bB])|\x{fffd}|␛|\?|&(?:amp)?#(?:27|x1[bB]);)?\[(\d{1,3}(?:;\d{1,3}){0,9})m(s?\])?`)

// resets are the codes that end a colour or a style.
var resets = []string{"[0m", "[00m", "[22m", "[23m", "[24m", "[27m", "[39m", "[49m"}

// WithoutColors drops the colour codes that have lost their escape character. It does so only
// if one code starts a colour and a later one ends it. A code that a quoted string spells out stays.
func WithoutColors(text string) string {
	if !strings.Contains(text, "[") || !slices.ContainsFunc(resets, func(reset string) bool { return strings.Contains(text, reset) }) {
		return text
	}
	var (
		codes          [][]int
		started, ended bool
		allAsked       = true // a question mark stands for the escape only if every code has one
	)
	for _, m := range colorCode().FindAllStringSubmatchIndex(text, -1) {
		reset, tail := slices.Contains(resets, text[m[4]-1:m[5]+1]), text[m[5]+1:m[1]]
		if text[m[0]] == '\\' || tail == "s]" || tail == "]" && !reset {
			continue
		}
		started, ended = started || !reset, ended || started && reset
		codes, allAsked = append(codes, m), allAsked && text[m[0]] == '?'
	}
	if !ended {
		return text
	}
	var b strings.Builder
	end := 0
	for _, m := range codes {
		if text[m[0]] == '?' && !allAsked {
			m[0]++
		}
		b.WriteString(text[end:m[0]])
		end = m[5] + len("m")
	}
	return b.String() + text[end:]
}
