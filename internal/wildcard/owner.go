package wildcard

import (
	"slices"
	"strings"
)

// Owners returns a function that reports whether one of some owners fits one of
// the patterns. Letter case and a leading @ do not count.
func Owners(patterns ...string) func(owners []string) bool {
	plain := func(name string) string { return strings.ToLower(strings.TrimPrefix(name, "@")) }
	var matchers []func(string) bool
	for _, pattern := range patterns {
		matchers = append(matchers, Matcher(plain(pattern)))
	}
	return func(owners []string) bool {
		return slices.ContainsFunc(owners, func(owner string) bool {
			return slices.ContainsFunc(matchers, func(fits func(string) bool) bool { return fits(plain(owner)) })
		})
	}
}
