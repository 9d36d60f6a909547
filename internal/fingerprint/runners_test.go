package fingerprint_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/fingerprint"
	"github.com/testdelta/testdelta/internal/trace"
)

// relation says how a failure stands to an earlier one, in the words of testdata/pairs.txt.
func relation(now, before *testdelta.Failure) string {
	p, old := fingerprint.Of(now), fingerprint.Of(before)
	c := p.Continues(old, nil)
	switch flake := p.Resembles(old) && p.Unseen([]*fingerprint.Print{old}) == ""; {
	case c.Differs == "" && !c.Changed && flake:
		return "same"
	case flake:
		return "the same flake, though it has changed"
	case c.Differs == "" && c.Changed:
		return "changed"
	case c.Differs == "":
		return "unchanged, though another flake"
	}
	return "other"
}

// stored returns a failure as a history gives it back.
func stored(f *testdelta.Failure) *testdelta.Failure {
	return &testdelta.Failure{Ownerless: f.Ownerless, Message: fingerprint.StoredMessage(f.Message, f.Ownerless), Fingerprint: new(fingerprint.Stored(f))}
}

// reported returns a failure as a reader of reports gives it.
func reported(text string) *testdelta.Failure {
	f := trace.Failure{Trace: text}
	if message, rest, ok := strings.Cut(text, "\n--\n"); ok {
		f = trace.Failure{Message: message, Trace: rest}
	}
	r := testdelta.Result{ID: testdelta.ID{Suite: "shop.CartTest", Name: "pay"}, Status: testdelta.Failed}
	trace.Explain(&r, f)
	return new(r.Failure())
}

var choice = regexp.MustCompile(`«([^¦]*)¦([^»]*)»`)

func TestFailuresInEachRunnersWords(t *testing.T) {
	data, err := os.ReadFile("testdata/pairs.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, pair := range strings.Split(strings.ReplaceAll(string(data), "\r", ""), "\n== ")[1:] {
		title, text, _ := strings.Cut(pair, "\n")
		want, _, _ := strings.Cut(title, ":")
		before, now := reported(choice.ReplaceAllString(text, "$1")), reported(choice.ReplaceAllString(text, "$2"))
		if got, kept := relation(now, before), relation(stored(now), stored(before)); got != want || kept != want {
			t.Errorf("%s: got %s, and %s once stored\n%q\n%+v", title, got, kept, now.Message, now.Fingerprint)
		}
	}
}
