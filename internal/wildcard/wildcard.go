// Package wildcard matches test names. Names are full of brackets, braces and
// slashes, so unlike in a file glob only * and ? are special.
package wildcard

import (
	"regexp"
	"strings"
)

// Matcher returns a function that reports whether a whole text fits the
// pattern, in which * stands for any characters and ? for one.
func Matcher(pattern string) func(string) bool {
	if !strings.ContainsAny(pattern, "*?") {
		return func(text string) bool { return text == pattern }
	}
	expr := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "?")))
	return regexp.MustCompile(`(?s)^` + expr + `$`).MatchString
}
