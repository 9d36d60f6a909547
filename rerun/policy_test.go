package rerun_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/rerun"
)

// outcomes are what a try may give, by a letter. F is the first run's failure.
var outcomes = map[byte]testdelta.Failure{
	'F': {Status: testdelta.Failed, Message: "the cart has 3 items"},
	'V': {Status: testdelta.Failed, Message: "the cart has 4 items"},
	'X': {Status: testdelta.Failed, Message: "nobody is logged in"},
	'L': {Status: testdelta.Broken, Ownerless: true, Message: "a.go:1: unused variable"},
	'M': {Status: testdelta.Broken, Ownerless: true, Message: "a.go:1: missing return"},
	'_': {Status: testdelta.Broken, Ownerless: true},
	'.': {Status: testdelta.Passed},
	's': {Status: testdelta.Skipped},
	'?': {Status: testdelta.Unknown},
}

// player gives the outcomes of one side. A script is the letters of its tries, of which the last
// repeats. Three scripts with spaces between them are for all tests, the group and the test alone.
func player(script string) func(testdelta.Extent) testdelta.Failure {
	scripts := strings.Fields(script)
	return func(e testdelta.Extent) testdelta.Failure {
		s := &scripts[int(e)%len(scripts)]
		letter := (*s)[0]
		if len(*s) > 1 {
			*s = (*s)[1:]
		}
		return outcomes[letter]
	}
}

// play makes the tries that the policy asks for, and returns its verdict and the case with those tries.
func play(t rapid.TB, c rerun.Case, try func(rerun.Step) testdelta.Failure) (rerun.Decision, rerun.Case) {
	for len(c.Tries) < 150 {
		d := rerun.Decide(c)
		if d.Verdict != "" {
			return d, c
		}
		if d.Next.AtBase && c.NoBase != "" {
			t.Fatalf("it asks a base that cannot answer, after %s", spell(c.Tries))
		}
		c.Tries = append(c.Tries, testdelta.Try{AtBase: d.Next.AtBase, Extent: d.Next.Extent, Failure: try(d.Next)})
	}
	t.Fatalf("no verdict after %s", spell(c.Tries))
	return rerun.Decision{}, c
}

// spell writes each try as a letter: a, g or o for all tests, the group or only the test. It is a capital at the base.
func spell(tries []testdelta.Try) string {
	letters := make([]byte, len(tries))
	for i, try := range tries {
		if letters[i] = "ago"[try.Extent]; try.AtBase {
			letters[i] = "AGO"[try.Extent]
		}
	}
	return string(letters)
}

// made returns earlier tries. Each is a letter of spell's, and that of its outcome.
func made(text string) (tries []testdelta.Try) {
	for word := range strings.FieldsSeq(text) {
		at := strings.IndexByte("agoAGO", word[0])
		tries = append(tries, testdelta.Try{AtBase: at >= 3, Extent: testdelta.Extent(at % 3), Failure: outcomes[word[1]]})
	}
	return tries
}

func TestDecide(t *testing.T) {
	const introduced, inherited, flaky, unproven = gate.Introduced, gate.Inherited, gate.Flaky, gate.Unproven
	type C = rerun.Case
	lint, silent, whole := outcomes['L'], outcomes['_'], new(testdelta.WithAll)
	times := strings.Repeat
	often := times(".FF", 50)
	for _, c := range []struct {
		name       string
		given      C
		here, base string
		verdict    gate.Verdict
		why        string // how the reason ends
		tries      string // see spell; a long list is left out
	}{
		// It keeps failing here.
		{"a regression", C{}, "F", ".", introduced, "failed 6 of 6 here, 0 of 3 at the base", "gGGGoooo"},
		{"a standing failure", C{}, "F", "F", inherited, "failed 2 of 2 here, 4 of 4 at the base", "gGGGG"},
		{"a standing failure with another number", C{}, "F", "V", inherited, "4 of 4 at the base", "gGGGG"},
		{"a standing failure in a shared process", C{WholeBase: true}, "F", "F", inherited, "4 of 4 at the base", "gGGGA"},
		{"a silent test that the base fails in another way", C{Failure: testdelta.Failure{Status: testdelta.Failed}}, "F", "X", introduced, "it has no message", "gGGGoooo"},
		{"an earlier pass at the base", C{Tries: made("gF G. GF GF")}, "F", "F", introduced, "only at times at the base", "gGGGoooooo"},
		{"a base that fails at times, in a hurry", C{Hurry: true}, "F", "F.", introduced, "only at times at the base", "gGGo"},
		{"the base fails only for lack of another test", C{WholeBase: true}, "F", ". F F", introduced, "it fails only at times at the base", "gGGGAoooooo"},
		{"red in a new way", C{}, "F", "X", introduced, "", "gGGGoooo"},
		{"red in two ways", C{}, "X", "F", introduced, "it fails in more ways than one here", "gGGGoooo"},
		{"a flake that now always fails", C{}, "F", "F.", introduced, "failed 8 of 8 here, 1 of 3 at the base; it fails only at times at the base", "gGGGoooooo"},
		{"a known flake that now always fails", C{KnownFlake: true}, "F", ".", introduced, "0 of 3 at the base", "gGGGoooo"},
		{"a new test", C{}, "F", "?", introduced, "failed 3 of 3 here, and is not run at the base", "gGo"},
		{"a test that the base skips", C{}, "F", "s", introduced, "is not run at the base", "gGo"},
		{"a test that moved", C{MayHaveMoved: true}, "F", "F ? ?", inherited, "4 of 4 at the base", "gGAAAA"},
		{"the base runs it only at times", C{}, "F", "F?", unproven, "the base does not always run this test", "gGGAAAA"},
		{"spoiled in its group", C{}, "F F .", ".", introduced, "it passes alone, so another test breaks it", "gGGGogggg"},
		{"spoiled by another group", C{}, "F . .", ".", introduced, "it passes with its own group, so another test breaks it", "ggggggggggaAa"},
		{"spoiled at the base too", C{}, "F . .", "F . .", inherited, "1 of 1 at the base", "ggggggggggaA"},
		{"no base", C{NoBase: "there is none"}, "F", "?", unproven, "failed 3 of 3 here; there is none", "go"},
		{"a regression in a hurry", C{Hurry: true}, "F", ".", introduced, "failed 3 of 3 here, 0 of 1 at the base", "gGo"},
		{"a standing failure in a hurry", C{Hurry: true}, "F", "F", inherited, "2 of 2 at the base", "gGG"},
		{"no rerun runs it", C{}, "?", ".", unproven, "the rerun did not run this test", "ga"},
		{"reruns skip it", C{}, "s", ".", unproven, "the rerun did not run this test", "ga"},
		{"only the whole command runs it", C{}, "F ? ?", ".", introduced, "0 of 3 at the base", "gaAAAaaaa"},
		// No test owns it.
		{"an old finding", C{Failure: lint, Narrowest: whole}, "L", "L", inherited, "failed 1 of 1 here, 1 of 1 at the base", "A"},
		{"a new finding", C{Failure: lint, Narrowest: whole}, "L", ".", introduced, "0 of 1 at the base", "Aa"},
		{"another finding", C{Failure: lint, Narrowest: whole}, "L", "M", introduced, "", "Aa"},
		{"a finding that goes away", C{Failure: lint, Narrowest: whole}, ".", ".", flaky, "not even with all tests", "Aaa"},
		{"silence on both sides", C{Failure: silent, Narrowest: whole}, "_", "_", unproven, "it has no text to compare with the base's", "Aa"},
		{"silence that the base lacks", C{Failure: silent, Narrowest: whole}, "_", ".", introduced, "0 of 1 at the base", "Aa"},
		{"a finding of a check that the base lacks", C{Failure: lint, Narrowest: whole}, "L", "?", introduced, "is not run at the base", "Aa"},
		{"a finding that the base has at times", C{Failure: lint, Narrowest: whole, Tries: made("A. AL")}, "L", "L", introduced, "only at times at the base", "AAa"},
		// It passes here.
		{"a known flake", C{KnownFlake: true}, ".", ".", flaky, "failed 1 of 2 here", "g"},
		{"a new test that passes again", C{New: true}, ".", ".", introduced, "a new test that is flaky", "g"},
		{"the same, beside a moved file", C{New: true, MayHaveMoved: true, Tries: made("gF G? g.")}, ".", ".", introduced, "a new test that is flaky", "gGg"},
		{"a flaky test that the base lacks", C{}, often, "?", introduced, "a new test that is flaky", "ggoO"},
		{"a flaky test that moved", C{MayHaveMoved: true}, often, "F ? ?", flaky, "1 of 1 at the base", "ggoOA"},
		{"an outage that ends before the base is tried", C{}, "F.", ".", flaky, "to be the likely cause", ""},
		{"it never comes back", C{}, ".", ".", flaky, "it never failed again, not even with all tests", times("g", 10) + "a"},
		{"the same, in a large suite", C{Tests: 5000}, ".", ".", flaky, "not even with all tests", "ggggg" + times("o", 25) + "a"},
		{"the same, in a process of its own", C{Tests: 5000, Isolated: true}, ".", ".", flaky, "not even with all tests", times("g", 10) + "a"},
		{"the same, with only its group", C{Tests: 5000, Narrowest: new(testdelta.WithGroup)}, ".", ".", flaky, "not even with all tests", times("g", 10) + "a"},
		{"the same, with only the whole command", C{Narrowest: whole}, ".", ".", flaky, "not even with all tests", "aaaaa"},
		{"the same, in a hurry", C{Hurry: true}, ".", ".", flaky, "not even with all tests", "ga"},
		{"an old flake", C{}, ".FF.", "F", flaky, "1 of 1 at the base", "ggoO"},
		{"a flake that the base has with another value", C{}, often, "V", introduced, "a new flake", ""},
		{"a new flake", C{}, often, ".", introduced, "a new flake", "ggoOOOOOOoOOoOOoOoOOOo"},
		{"a frequent failure that the base has not been asked about", C{Tries: made("g. " + times("oF ", 30))}, "F", ".", introduced, "a new flake", ""},
		{"a new flake of the whole of a small suite", C{Narrowest: whole}, often, ".", introduced, "a new flake", "aaAAAAaAAaAAaAAa"},
		{"a new flake of the whole of a large suite", C{Narrowest: whole, Tests: 5000}, often, ".", introduced, "a new flake", "aaAAAAaAAa"},
		{"a flake of its group in a hurry", C{Hurry: true, Tries: made("g. gF")}, often, ".", introduced, "a new flake", "ggGGGGgGGg"},
		{"a rare flake in a hurry", C{Hurry: true, Tries: made("g. gF " + times("g. ", 20))}, ".", ".", flaky, "to be the likely cause", times("g", 22) + "G"},
		{"a new flake in a hurry", C{Hurry: true, Narrowest: whole}, "F.F", ".", introduced, "a new flake", ""},
		{"a hurry does not excuse a frequent failure", C{Hurry: true, Narrowest: whole}, "F.F.F", ".", introduced, "a new flake", ""},
		{"an unlikely new flake in a hurry", C{Hurry: true}, "F. . .", ".", flaky, "to be the likely cause", ""},
		{"a rare flake", C{}, ".F.", ".", flaky, "it fails too rarely for the change to be the likely cause", ""},
		{"it comes and goes, with no base", C{NoBase: "there is none"}, ".F", "?", unproven, "there is none", "gg"},
		{"it wrote what it expects", C{Wrote: "a.snap"}, ".", ".", unproven, "it passed only after the first run wrote a.snap", times("g", 10) + "aG"},
		{"a known flake that wrote what it expects", C{Wrote: "a.snap", KnownFlake: true}, ".", ".", unproven, "wrote a.snap", "gG"},
		{"it wrote what it expects, with no base", C{Wrote: "a.snap", KnownFlake: true, NoBase: "none"}, ".", ".", unproven, "wrote a.snap", "g"},
		{"it wrote that at the base too", C{Wrote: "a.snap"}, ".", "F", flaky, "1 of 1 at the base", times("g", 10) + "aG"},
		{"it fails again despite what it wrote", C{Wrote: "a.snap"}, ".F.", ".", flaky, "to be the likely cause", ""},
		// The budget is spent.
		{"no time at all", C{OutOfTime: true}, "F", ".", unproven, "failed 1 of 1 here; the budget ran out", ""},
		{"time for one try on each side", C{OutOfTime: true, Tries: made("gF G.")}, "F", ".", introduced, "the budget ran out before more tries", "gG"},
		{"no time, after a pass here", C{OutOfTime: true, Tries: made("gF G. g.")}, "F", ".", unproven, "the budget ran out", "gGg"},
		{"no time to try it here", C{OutOfTime: true, Tries: made("G.")}, "F", ".", unproven, "the budget ran out", "G"},
		{"no time to try the base", C{OutOfTime: true, Tries: made("gF")}, "F", ".", unproven, "the budget ran out", "g"},
		{"no time, after a failure at the base", C{OutOfTime: true, Tries: made("gF G. GF")}, "F", ".", unproven, "the budget ran out", "gGG"},
		{"just enough time", C{OutOfTime: true, KnownFlake: true, Tries: made("g.")}, ".", ".", flaky, "failed 1 of 2 here", "g"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.given.Failure.Status == testdelta.Unknown {
				c.given.Failure = outcomes['F']
			}
			sides := map[bool]func(testdelta.Extent) testdelta.Failure{false: player(c.here), true: player(c.base)}
			d, after := play(t, c.given, func(s rerun.Step) testdelta.Failure { return sides[s.AtBase](s.Extent) })
			if tries := spell(after.Tries); d.Verdict != c.verdict || !strings.HasSuffix(d.Reason, c.why) || c.tries != "" && tries != c.tries {
				t.Errorf("got %s after %s: %s\nwant %s after %s: …%s", d.Verdict, tries, d.Reason, c.verdict, c.tries, c.why)
			}
			if want := c.base == "V" && d.Verdict == inherited; d.Changed != want {
				t.Errorf("Changed is %v", d.Changed)
			}
		})
	}
}
