package gate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/internal/testgen"
)

// failure is a failure of the test "pay", in parts that a property can change one by one.
type failure struct {
	kind, file       string
	line             int
	text             uint32 // of the line; 0 if the source cannot be read
	wording          string
	actual, expected string
}

// The wordings have only stock words, so that the place counts. They take the actual value and then the expected.
var wordings = []string{
	"got %s, want %s",
	"expected:<%[2]s> but was:<%[1]s>",
	"Not equal: \nexpected: %[2]s\nactual  : %[1]s",
	"Expecting actual:\n  %s\nto be equal to:\n  %s",
	"assert %s == %s",
	"expect(received).toBe(expected)\n\nExpected: %[2]s\nReceived: %[1]s",
	"expected %s to equal %s",
	"Assert.Equal() Failure: Values differ\nExpected: %[2]s\nActual:   %[1]s",
	"assertion `left == right` failed\n  left: %s\n right: %s",
}

var (
	kinds   = rapid.SampledFrom([]string{"", "AssertionError", "java.io.IOException", "panic"})
	files   = rapid.SampledFrom([]string{"cart_test.go", "CartTest.java", "till.spec.ts"})
	numbers = rapid.Map(rapid.IntRange(-999, 99999), func(n int) string { return fmt.Sprint(n) })
	quoted  = rapid.StringMatching(`"[a-z]{1,8}"`)

	volatileForms = []string{
		`127\.0\.0\.1:[1-5][0-9]{4}`, `localhost:[1-5][0-9]{4}`, `\[::1\]:[1-5][0-9]{4}`, `port [0-9]{4}`, `10(\.[12]?[0-9]){3}`,
		`0xc000[0-9a-f]{6}`, `Object@[0-9a-f]{8}`, `[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`, `a[0-9a-f]{39}`,
		`20[23][0-9]-0[1-9]-1[0-9]T1[0-9]:[0-5][0-9]:[0-5][0-9](\.[0-9]{3})?Z`, `17[0-9]{11}`,
		`([1-9]m)?[1-9][0-9]?(\.[0-9]+)?(ms|s)`, `[0-9]{1,4} milliseconds`, `/tmp/[a-zA-Z0-9_]{4,12}/00[1-9]`,
	}
)

func anyFailure(t *rapid.T) failure {
	values := rapid.SampledFrom([]*rapid.Generator[string]{numbers, quoted}).Draw(t, "values")
	return failure{
		kinds.Draw(t, "kind"), files.Draw(t, "file"), rapid.IntRange(1, 99).Draw(t, "line"), rapid.Uint32Range(0, 1).Draw(t, "text"),
		rapid.SampledFrom(wordings).Draw(t, "wording"), values.Draw(t, "actual"), values.Draw(t, "expected"),
	}
}

// run returns a run that has the failure, with one more line if that is not empty.
func (f failure) run(more string) *testdelta.Run {
	run := testgen.Run("pay failed: " + fmt.Sprintf(f.wording, f.actual, f.expected) + "\n" + more)
	run.Results[0].Fingerprint = &testdelta.Fingerprint{Kind: f.kind, Places: []testdelta.Place{{File: f.file, Line: f.line, Text: f.text}}}
	return run
}

// runsOf makes a run for each letter: "." passes, "f" fails, and "r" fails and then passes on a retry.
func runsOf(letters string, fail func() *testdelta.Run) (runs []*testdelta.Run) {
	for _, letter := range letters {
		run := testgen.Run("pay passed")
		switch letter {
		case 'f':
			run = fail()
		case 'r':
			r := fail().Results[0]
			run.Results[0].Retries = []testdelta.Attempt{{Status: r.Status, Message: r.Message, Fingerprint: r.Fingerprint}}
		}
		runs = append(runs, run)
	}
	return runs
}

func other[T comparable](t *rapid.T, g *rapid.Generator[T], than T) T {
	return g.Filter(func(v T) bool { return v != than }).Draw(t, "other")
}

var pasts = rapid.StringMatching(`[.fr]{1,16}`)

func TestNoChangeOfKindPlaceOrValueIsExcused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := anyFailure(t)
		now, isNumber := before, before.actual[0] != '"'
		values := map[bool]*rapid.Generator[string]{true: numbers, false: quoted}[isNumber]
		mayInherit := false
		switch rapid.SampledFrom([]string{"kind", "file", "line", "actual", "expected"}).Draw(t, "change") {
		case "kind":
			now.kind = other(t, kinds, now.kind)
		case "file":
			now.file = other(t, files, now.file)
		case "line":
			if now.line += rapid.IntRange(1, 50).Draw(t, "lines"); now.text != 0 {
				now.text++
			} else { // without the source, values that tell failures apart stand for the line
				before.actual, before.expected, now.actual, now.expected = "false", "true", "false", "true"
			}
		case "actual":
			now.actual, mayInherit = other(t, values, now.actual), isNumber
		case "expected":
			now.expected, mayInherit = other(t, values, now.expected), isNumber
		}
		runs := runsOf(pasts.Draw(t, "past"), func() *testdelta.Run { return before.run("") })
		last := now.run("")
		last.Branched = rapid.Bool().Draw(t, "branched")
		if got := check(t, gate.Gate{}, append(runs, last)...).Tests[0]; !got.Blocking && (!mayInherit || got.Verdict != gate.Inherited || !got.Changed) {
			t.Fatalf("%q is %s: %s", got.Message, got.Verdict, got.Reason)
		}
	})
}

func TestAnActualValueThatVariesFreesNoExpectedValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, n := anyFailure(t), 0
		f.expected = "50"
		flake := func() *testdelta.Run {
			n++
			f.actual = fmt.Sprint(20 + n)
			return f.run("")
		}
		runs := runsOf(".f.r.f.f", flake)
		if got := check(t, gate.Gate{}, runs...).Tests[0]; got.Verdict != gate.Flaky {
			t.Fatalf("%q is %s: %s", got.Message, got.Verdict, got.Reason)
		}
		f.expected = other(t, numbers, f.expected)
		if got := check(t, gate.Gate{}, append(runs[:len(runs)-1], flake())...).Tests[0]; !got.Blocking {
			t.Fatalf("%q is %s: %s", got.Message, got.Verdict, got.Reason)
		}
	})
}

func TestNoVolatilePartAltersAVerdict(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, letters := anyFailure(t), pasts.Draw(t, "past")+"f"
		around := rapid.SampledFrom([]string{"from %s", "from %s: no answer", `from "%s"`, "from (%s), twice"}).Draw(t, "around")
		volatile := rapid.StringMatching(rapid.SampledFrom(volatileForms).Draw(t, "form"))
		fixed := volatile.Draw(t, "fixed")
		judge := func(part func() string) string {
			got := check(t, gate.Gate{}, runsOf(letters, func() *testdelta.Run { return f.run(fmt.Sprintf(around, part())) })...).Tests[0]
			return fmt.Sprint(got.Verdict, got.Changed, got.Reason)
		}
		if want, got := judge(func() string { return fixed }), judge(func() string { return volatile.Draw(t, "part") }); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

func TestAPlaceIsKnownByItsText(t *testing.T) {
	stock := failure{kind: "AssertionFailedError", file: "CartTest.java", wording: wordings[1], actual: "false", expected: "true"}
	at := func(line int, text uint32) *testdelta.Run {
		stock.line, stock.text = line, text
		return stock.run("")
	}
	for _, c := range []struct {
		was, text uint32
		line      int
		same      bool
	}{{0, 0, 41, true}, {0, 0, 77, false}, {5, 5, 40, true}, {5, 6, 41, false}} {
		for letters, verdict := range map[string]gate.Verdict{".f.f.": gate.Flaky, ".f": gate.Inherited} {
			runs := append(runsOf(letters, func() *testdelta.Run { return at(41, c.was) }), at(c.line, c.text))
			if got := check(t, gate.Gate{}, runs...).Tests[0]; (got.Verdict == verdict) != c.same || got.Blocking == c.same {
				t.Errorf("%+v after %s: %s (%s)", c, letters, got.Verdict, got.Reason)
			}
		}
	}
}

func TestAStringMayDifferOnceItHas(t *testing.T) {
	for states, want := range map[string]gate.Verdict{
		"a b": gate.Introduced, "a a b": gate.Introduced, "a b c": gate.Inherited, "a b b b c": gate.Inherited,
		"a . b c":                             gate.Introduced,
		"a" + strings.Repeat(" b", 23) + " c": gate.Inherited,
		"a" + strings.Repeat(" b", 24) + " c": gate.Introduced,
	} {
		var runs []string
		for state := range strings.FieldsSeq(states) {
			if runs = append(runs, fmt.Sprintf("a failed: the cart is %q", state)); state == "." {
				runs[len(runs)-1] = "a passed"
			}
		}
		if got := check(t, gate.Gate{Detector: never}, story(strings.Join(runs, " | "))...).Tests[0]; got.Verdict != want {
			t.Errorf("%s: got %s (%s)", states, got.Verdict, got.Reason)
		}
	}
}

func TestARunWithNamesakesShowsNoStringThatVaried(t *testing.T) {
	runs := story(`a failed: is "a", a failed: is "x" | a failed: is "b" | a failed: is "c"`)
	if got := check(t, gate.Gate{}, runs...).Tests[0]; got.Verdict != gate.Introduced {
		t.Errorf("got %s (%s)", got.Verdict, got.Reason)
	}
}

func TestOneMoreFailingRowIsIntroduced(t *testing.T) {
	rows := func(countries string) *testdelta.Run {
		var lines []string
		for country := range strings.FieldsSeq(countries) {
			lines = append(lines, fmt.Sprintf("tax_test.go:20: Tax(%q) = 0, want 19", country))
		}
		return testgen.Run("tax failed: " + strings.Join(lines, "\n"))
	}
	const seven = "at be cz de dk es fi"
	for countries, want := range map[string]bool{seven: true, seven[3:]: true, seven + " fr": false, seven[3:] + " fr": false} {
		if o := check(t, gate.Gate{}, rows(seven), rows(countries)); o.Passed() != want {
			t.Errorf("%s: %s", countries, o.Tests[0].Reason)
		}
	}
}

func TestARedTestThatMoved(t *testing.T) {
	// in reads results such as "cart failed: why" as those of the test "pay" in that suite.
	in := func(text string) []*testdelta.Run {
		runs := story(text)
		for _, run := range runs {
			for i := range run.Results {
				r := &run.Results[i]
				r.Suite, r.Name = r.Name, "pay"
				r.File, r.Line = r.Suite+"_test.go", 7
			}
		}
		return runs
	}
	for text, want := range map[string]string{
		"cart failed: no tax | till failed: no tax":                                            "inherited",
		"cart failed: no tax | till failed: no cash":                                           "introduced",
		"cart passed | till failed":                                                            "introduced",
		"cart failed: no tax | till failed: no tax, cart failed: no tax":                       "introduced inherited",
		"cart failed: no tax | till failed: no tax, bag failed: no tax":                        "inherited introduced",
		"cart failed: no tax, till passed | till failed: no tax":                               "introduced",
		"a failed: no tax, b failed: no cash | c failed: no cash, d failed: no tax":            "inherited inherited",
		"a failed: no tax, b failed: no cash | c failed: no cash, d failed: no cash, e failed": "inherited introduced introduced",
	} {
		if got := verdicts(check(t, gate.Gate{}, in(text)...).Tests); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}

	runs := in("cart failed: got 3 | till failed: got 4")
	if got := check(t, gate.Gate{}, runs...).Tests[0]; !got.Changed || got.Since.ID != "r0" || !strings.HasSuffix(got.Reason, "in cart") {
		t.Errorf("changed %t, since %v: %s", got.Changed, got.Since, got.Reason)
	}
	for _, reported := range []bool{true, false} {
		if runs[0].Results[0].Judgement = (&testdelta.Judgement{Reported: reported}); check(t, gate.Gate{}, runs...).Passed() != reported {
			t.Errorf("reported %t: the gate says otherwise", reported)
		}
	}

	runs = in("cart failed: no tax | bag passed | till failed: no tax")
	if runs[1].Partial = true; check(t, gate.Gate{}, runs...).Passed() {
		t.Error("a failure was inherited from a run before the baseline")
	}

	runs = in("cart failed: no tax | till failed: no tax")
	names := testdelta.Names{Renames: []testdelta.Rename{{From: testdelta.ID{Suite: "cart"}, To: testdelta.ID{Suite: "till"}}}}
	if o, err := (gate.Gate{}).Check(runs[1], names.PastOf(runs[0])); err != nil || !o.Passed() {
		t.Errorf("after a rename: %v, %v", o.Violations, err)
	}
}

func BenchmarkNamesakes(b *testing.B) {
	runs := make([]*testdelta.Run, 6)
	for i := range runs {
		results := make([]string, 20_000)
		for n := range results {
			if results[n] = fmt.Sprintf("pay failed: row %d: got %d", n, i); i%2 == 0 && i < 4 {
				results[n] = "pay passed"
			}
		}
		runs[i] = testgen.Run(results...)
	}
	for b.Loop() {
		check(b, gate.Gate{}, runs...)
		check(b, gate.Gate{}, runs[:4]...)
	}
}

func TestAnAbsoluteSuiteUnderAnotherCheckout(t *testing.T) {
	for text, want := range map[string]string{
		"a/x failed: no tax, b/x passed | a/x failed: no tax, b/x passed":           "inherited",
		"a/x failed: no tax, b/x passed | a/x passed, b/x failed: no tax":           "introduced",
		"x failed: no tax, y passed | x passed, y failed: no tax":                   "introduced",
		"x failed: no tax, y passed | y failed: no tax, x failed: no tax":           "introduced inherited",
		"x failed: no tax, y failed: no cash | x failed: no cash, y failed: no tax": "introduced introduced",
		"x failed: no tax, y passed | z failed: no tax, y passed":                   "inherited",
		"a/x failed: no tax, b/x passed | c/x failed: no tax, b/x passed":           "inherited",
		"x failed: no tax | x failed: no tax, z failed: no tax":                     "inherited introduced",
	} {
		for _, top := range []string{"/ci/%d/", `C:\ci\%d\`} {
			runs := story(text)
			for n, run := range runs {
				for i := range run.Results {
					r := &run.Results[i]
					r.Suite, r.Name = fmt.Sprintf(top, n)+r.Name, "pay"
				}
			}
			red := slices.DeleteFunc(check(t, gate.Gate{}, runs...).Tests, func(t *gate.Test) bool { return !t.Status.Red() })
			if got := verdicts(red); got != want {
				t.Errorf("%q under %s: got %s, want %s", text, top, got, want)
			}
		}
	}
}

func TestNamesakesAreToldApartByTheFilesTheyFailIn(t *testing.T) {
	tree := []string{"a/src/x.js", "b/src/x.js"}
	for text, want := range map[string]string{
		"a/src/x.js failed, b/src/x.js passed | b/src/x.js failed":                    "introduced",
		"a/src/x.js failed | b/src/x.js failed":                                       "introduced",
		"a/src/x.js failed, b/src/x.js passed | a/src/x.js failed":                    "inherited",
		"old/src/x.js failed, b/src/x.js passed | a/src/x.js failed":                  "inherited",
		"a/src/x.js failed, b/src/x.js failed | b/src/x.js failed, a/src/x.js failed": "inherited inherited",
		"y.js failed, z.js failed | z.js failed, y.js failed":                         "inherited inherited",
	} {
		runs := story(text)
		for n, run := range runs {
			for i := range run.Results {
				r := &run.Results[i]
				if r.Status.Red() {
					place := testdelta.Place{File: fmt.Sprintf("/ci/%d/%s", n, r.Name), Line: 7}
					r.Message, r.Fingerprint = "no tax", &testdelta.Fingerprint{Places: []testdelta.Place{place}, FilesOfName: tree}
				}
				r.Name = "pay"
			}
		}
		if got := verdicts(check(t, gate.Gate{}, runs...).Tests); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
