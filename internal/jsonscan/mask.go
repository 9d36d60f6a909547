package jsonscan

import (
	"cmp"
	"slices"
	"strings"
)

// Masker returns a replacer that hides each of the secret values, the longest first, so that no
// message repeats them. It reorders values.
func Masker(values []string) *strings.Replacer {
	slices.SortFunc(values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	pairs := make([]string, 0, 2*len(values))
	for _, value := range values {
		pairs = append(pairs, value, "***")
	}
	return strings.NewReplacer(pairs...)
}
