package fingerprint

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
)

func TestSame(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"dial tcp 127.0.0.1:40001: refused", "dial tcp 127.0.0.1:51234: refused", true},
		{"timed out waiting for cart", "timed out waiting for till", false},
		{"got 3, want 4", "nil map", false},
		{"got -3.5 after 1m2s", "got  12 after 900ms", true},
		{"id abcdefab-1234-abcd-abcd-0123456789ab lost", "id 01234567-abcd-4321-9999-abcdefabcdef lost", true},
		{"Mon, 3 Feb 2026 10:00:01 late", "Sat, 14 Mar 2026 09:59:59 late", true},
		{"no /tmp/tmpabc_de/state", "no /tmp/pytest-of-ci/state", true},
		{"no /tmp/x/state", "no /tmp/x/lock", false},
		{"pod web-xwkdz died", "pod web-9sg4t died", true},
		{"no HTTPClient", "no XMLStream", false},
		{"May not be empty", "Mar not be empty", false},
	} {
		if Of(&testdelta.Failure{Message: c.a}).Resembles(Of(&testdelta.Failure{Message: c.b})) != c.same {
			t.Errorf("%q and %q: want same %t", c.a, c.b, c.same)
		}
	}
}

func TestNewLines(t *testing.T) {
	before := "a.go:3:1: undefined: x1\nA.cs(3,4): error CS1002\nFAIL shop 0.31s\n"
	now := "a.go:9:2: undefined: x1\r\n\na.go:12:2: undefined: x1\nb.go:1:1: undefined: x2\nA.cs(7,1): error CS1002\nFAIL shop 1m2.5s"
	if d := cmp.Diff([]string{"a.go:12:2: undefined: x1", "b.go:1:1: undefined: x2"}, NewLines(now, before)); d != "" {
		t.Error(d)
	}
}
