package readtext

import (
	"strings"
	"testing"
	"time"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/internal/failtext"
)

func TestSeconds(t *testing.T) {
	for text, ms := range map[string]time.Duration{
		"0.5": 500, "0,5": 500, "1,234.5": 1_234_500, "1.234,5": 1_234_500, "1\u202f234,5": 1_234_500, "1,000,000": 1e9,
		"1.5E-2": 15, "12ms": 12, "\t2\n": 2000, "": 0, "-1": 0, "NaN": 0, "1e300": 0, "soon": 0,
	} {
		if got := Seconds([]byte(text)); got != ms*time.Millisecond {
			t.Errorf("Seconds(%q) = %v, want %v", text, got, ms*time.Millisecond)
		}
	}
}

func check(t *testing.T, f func(string) string, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := f(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestClean(t *testing.T) {
	check(t, Clean, map[string]string{
		"\x1b[1;31mred\x1b[0m": "red", "#x1B[31m#1": "#1", "a\r\n\tb\x00": "a\n\tb", "é\xff": "é\ufffd",
	})
}

func TestMaskAddresses(t *testing.T) {
	check(t, MaskAddresses, map[string]string{
		"[1] Config@6d06d69c": "[1] Config@…", "<Cart at 0x7f3a5c2e1d90>": "<Cart at 0x…>",
		"ann@facade.example": "ann@facade.example", "reads at 0x10": "reads at 0x10",
	})
}

func TestPileBoundsNamesAndTraces(t *testing.T) {
	var pile Pile
	long := strings.Repeat("n", MaxName)
	for _, end := range []string{"a", "b"} {
		pile.Add(testdelta.Result{ID: testdelta.ID{Name: long + end}, Trace: strings.Repeat("t", MaxTraces)})
	}
	got := pile.All()
	if a, b := got[0].Name, got[1].Name; a == b || len(a) > MaxName || Name(a) != a {
		t.Errorf("the names are %q and %q", a, b)
	}
	if got[0].Trace == "" || got[1].Trace != "" {
		t.Error("only the first trace fits the limit")
	}
}

func TestLinesPastTheBudgetLeaveAMark(t *testing.T) {
	budget := Budget{lines: MaxLines - 1}
	first, second := &testdelta.Fingerprint{Lines: "a"}, &testdelta.Fingerprint{Lines: "b"}
	budget.Spend(&testdelta.Result{Fingerprint: first, Retries: []testdelta.Attempt{{Fingerprint: second}}})
	if first.Lines != "a" || second.Lines != failtext.Mark {
		t.Errorf("the lines are %q and %q", first.Lines, second.Lines)
	}
}

func TestAPileKeepsItsOrderHoweverWrongItsGuess(t *testing.T) {
	for _, bytesEach := range []int{0, 1, 20, 100} {
		source := strings.NewReader(strings.Repeat(" ", 1<<20))
		var p Pile
		p.Expect(source)
		for i := range 40_000 {
			_, _ = source.Read(make([]byte, bytesEach))
			p.Add(testdelta.Result{Line: i})
		}
		all := p.All()
		for i := range 40_000 {
			if all[i].Line != i || len(all) != 40_000 {
				t.Fatalf("%d bytes each: result %d of %d is number %d", bytesEach, i, len(all), all[i].Line)
			}
		}
	}
}
