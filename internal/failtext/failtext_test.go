package failtext

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestAnExcerptIsItsOwnExcerpt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SampledFrom([]string{"\n", " ", "é", "word", strings.Repeat("ü", 120)})
		excerpt := Excerpt(strings.Join(rapid.SliceOf(pieces).Draw(t, "message"), ""))
		if len(excerpt) > ExcerptBytes || !utf8.ValidString(excerpt) || Excerpt(excerpt) != excerpt {
			t.Fatalf("excerpt %q, and of that %q", excerpt, Excerpt(excerpt))
		}
	})
}
