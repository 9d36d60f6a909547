package failtext_test

import (
	"cmp"
	"testing"

	"github.com/testdelta/testdelta/internal/failtext"
)

func TestWithoutColors(t *testing.T) {
	for text, want := range map[string]string{
		"got [31m3[39m, not 4":             "got 3, not 4",
		"[[1;33m1[0m] took [5ms] of x[5m]": "[1] took [5ms] of x[5m]",
		"?[31mred?[0m":                     "red",
		"[31mwhy?[0m":                      "why?",
		"\ufffd[2ma&amp#27;[22m":           "a",
		"rows[31] took [5ms], then [0ms]":  "",
		"rate(x[5m]) / rate(x[22m])":       "",
		"from [0m, 5m] to [10m":            "",
		`got "\e[31mred\e[0m"`:             "",
	} {
		if got := failtext.WithoutColors(text); got != cmp.Or(want, text) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
