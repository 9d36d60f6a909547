package gotest_test

import (
	"strings"
	"testing"

	"github.com/testdelta/testdelta/internal/failtext"
)

const race = "A>==================; A>WARNING: DATA RACE; A>Write at 0x1 by goroutine 8:; A>  p.Add(); A>      /p/cart.go:60 +0x4; A>==================; "

func TestARaceIsKnownToEveryTestThatItFails(t *testing.T) {
	const detected = ">    testing.go:1: race detected during execution of test; "
	results := read(t, stream("run A; run B; "+race+"A"+detected+"fail A; B"+detected+"fail B; run C; C"+detected+"fail C; >FAIL; fail"))
	for i, line := range []int{60, 60, 1} { // C started after that race
		if r := results[i]; r.Fingerprint.Kind != "data race" || r.Line != line {
			t.Errorf("%s: kind %q at line %d", r.Name, r.Fingerprint.Kind, r.Line)
		}
	}
}

func TestARaceThatWasNotKeptCannotBeCompared(t *testing.T) {
	results := read(t, stream("run A; A>WARNING: DATA RACE; A>"+strings.Repeat("x", failtext.MaxText)+
		"; pass A; run B; B>    testing.go:1: race detected during execution of test; fail B; >FAIL; fail"))
	if got := results[1].Fingerprint.Lines; got != failtext.Mark {
		t.Errorf("the lines are %q", got)
	}
}

func TestAnErrorAmidALongLogIsKept(t *testing.T) {
	log := strings.Repeat("A>{; A>    "+strings.Repeat("printed ", 200)+"; ", 1200)
	r := read(t, stream("run A; "+log+"A>no line end    a_test.go:3: first; A>        of two; "+log+"A>    a_test.go:4: second; fail A; >FAIL; fail"))[0]
	if r.Message != "first\n    of two\na_test.go:4: second" || r.Fingerprint.Lines != "" || len(r.Fingerprint.Places) != 2 {
		t.Errorf("got %.200q and %.200v", r.Message, r.Fingerprint)
	}
}

func TestPrintedTextCountsOnlyIfNothingElseTellsTheFailure(t *testing.T) {
	results := read(t, stream("run A; A>spec one failed; fail A; run B; B>starting; run B/c; fail B/c; fail B; >FAIL; fail"))
	if a, b := results[0], results[1]; a.Message != "" || a.Fingerprint.Lines != "spec one failed" || b.Fingerprint.Lines != "" {
		t.Errorf("got %q, %+v and %+v", a.Message, a.Fingerprint, b.Fingerprint)
	}
}

func TestARetryKeepsItsFingerprint(t *testing.T) {
	r := read(t, stream("start; run A; A>    a_test.go:3: late; fail A; >FAIL; fail; start; run A; pass A; pass"))[0]
	if r.Fingerprint != nil || r.Retries[0].Fingerprint.Places[0].Line != 3 {
		t.Errorf("got %+v", r)
	}
}
