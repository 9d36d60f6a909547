package testdelta_test

import (
	"regexp"
	"testing"

	"github.com/testdelta/testdelta"
)

func TestAMaskReachesASuiteThatRepeatsTheName(t *testing.T) {
	names := testdelta.Names{Masks: []*regexp.Regexp{regexp.MustCompile(`port \d+`)}}
	for suite, want := range map[string]string{"opens port 8080": "opens …", "port 443 rules": "port 443 rules"} {
		got := names.Of(testdelta.ID{Suite: suite, Name: "opens port 8080"})
		if got.Suite != want || got.Name != "opens …" {
			t.Errorf("%q: got the suite %q and the name %q", suite, got.Suite, got.Name)
		}
	}
}
