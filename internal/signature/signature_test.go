package signature

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSame(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"dial tcp 127.0.0.1:40001: refused", "dial tcp 127.0.0.1:51234: refused", true},
		{"timed out waiting for cart", "timed out waiting for till", false},
		{"got 3, want 4", "nil map", false},
	} {
		if Same(c.a, c.b) != c.same {
			t.Errorf("%q and %q: signatures %q and %q", c.a, c.b, Of(c.a), Of(c.b))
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
