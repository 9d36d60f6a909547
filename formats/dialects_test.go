package formats_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats"
)

const failure = `<failure message="got 3"/>`

func testCase(name, attrs, body string) string {
	return `<testcase classname="shop.Cart" name="` + name + `" ` + attrs + `>` + body + `</testcase>`
}

func named(name string, cases ...string) string {
	return `<testsuite name="` + name + `">` + strings.Join(cases, "") + `</testsuite>`
}

// describe loads files, and joins what show says of each result.
func describe(t *testing.T, l formats.Loader, files map[string]string, show func(*testdelta.Result) string) string {
	t.Helper()
	inFolder(t, files)
	run, _ := load(t, l, ".")
	var shown []string
	for i := range run.Results {
		shown = append(shown, show(&run.Results[i]))
	}
	return strings.Join(shown, ", ")
}

func scopeOf(r *testdelta.Result) string { return r.Scope }

func attempts(r *testdelta.Result) string {
	text := r.Name
	for _, a := range r.Retries {
		text += " " + a.Status.String() + " then"
	}
	return text + " " + r.Status.String()
}

func TestRepeatsAsRetries(t *testing.T) {
	pays, adds, fails := testCase("pays", "", ""), testCase("adds", "", ""), testCase("pays", "", failure)
	teardown, setup := testCase("executionError", "", failure), testCase("initializationError", "", failure)
	in := func(file, body string) string { return testCase("pays", `file="`+file+`"`, body) }
	for name, c := range map[string]struct{ first, rerun, want string }{
		"the class ran again":      {named("s", pays, teardown, pays), "", "pays passed then passed, executionError broken then passed"},
		"it did not":               {named("s", pays, teardown), "", "pays passed, executionError broken"},
		"part of it did":           {named("s", adds, pays, teardown, pays), "", "adds passed, pays passed then passed, executionError broken"},
		"it failed again":          {named("s", pays, teardown, pays, teardown), "", "pays passed then passed, executionError broken then broken"},
		"it was only skipped":      {named("s", pays, teardown, testCase("pays", "", "<skipped/>")), "", "pays passed, executionError broken"},
		"a method cannot start":    {named("s", setup, pays), "", "initializationError broken, pays passed"},
		"a rerun's suite":          {named("unit", fails), named("unit (retry 1)", pays), "pays failed then passed"},
		"other suites around it":   {named("all", named("shop.Cart", fails)), named("some", named("shop.Cart", pays)), "pays failed then passed"},
		"two of those in a report": {named("chrome", named("shop.Cart", fails)) + named("firefox", named("shop.Cart", pays)), "", "pays failed, pays passed"},
		"another suite":            {named("chrome", fails), named("firefox", pays), "pays failed, pays passed"},
		"two files of a report":    {named("s", in("cart/a.js", failure), in("a.js", "")), "", "pays failed, pays passed"},
		"two suites of a report":   {named("chrome", fails) + named("firefox", pays), "", "pays failed, pays passed"},
		"less of the file's path":  {named("s", in("cart/a.js", failure)), named("s", in("a.js", "")), "pays failed then passed"},
		"no file at first":         {named("s", fails), named("s", in("a.js", "")), "pays failed then passed"},
		"either of two files":      {named("s", in("a.js", failure), in("b.js", "")), named("s", pays), "pays failed, pays passed, pays passed"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := describe(t, formats.Loader{RepeatsAreRetries: true}, map[string]string{"1": c.first, "2": c.rerun}, attempts); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAttemptsAndEchoes(t *testing.T) {
	const first, second, tenth, last = "t/test_attempts/attempt_1.xml", "t/test_attempts/attempt_2.xml", "t/test_attempts/attempt_10.xml", "t/test.xml"
	pays, adds, fails := testCase("pays", "", ""), testCase("adds", "", ""), testCase("pays", "", failure)
	crash := named("t", `<testcase name="t" status="run"><error message="exited with error code 139"/></testcase>`)
	unloaded := func(module string) string {
		return `<testcase classname="" name="test_cart"><error message="collection failure">test_cart.py:1: in &lt;module&gt;&#10;E no module ` + module + `</error></testcase>`
	}
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"Bazel's last decides": {map[string]string{first: named("s", adds, fails), last: named("s", testCase("adds", "", failure), pays)},
			"adds failed, pays failed then passed"},
		"by number": {map[string]string{second: named("s", fails), tenth: named("s", testCase("pays", "", "<error/>")), last: named("s", pays)},
			"pays failed then broken then passed"},
		"a crash, then a pass":    {map[string]string{first: crash, last: named("s", pays)}, "pays passed, t broken then passed"},
		"a failure, then a crash": {map[string]string{first: named("s", fails), last: crash}, "t broken, pays failed"},
		"not run again":           {map[string]string{first: named("s", fails), last: named("s", adds)}, "adds passed, pays failed"},
		"skipped at last":         {map[string]string{first: named("s", fails), last: named("s", testCase("pays", "", "<skipped/>"))}, "pays failed"},
		"no last attempt":         {map[string]string{first: named("s", fails), "u/test.xml": named("s", pays)}, "pays failed, pays passed"},
		"a skipped retry in CTRF": {map[string]string{"r": `{"reportFormat": "CTRF", "results": {"tests": [
			{"name": "a", "status": "skipped", "retryAttempts": [{"status": "failed"}, {"status": "skipped"}]}]}}`}, "a failed"},
		"two methods that cannot start": {map[string]string{"1": named("s", strings.Repeat(testCase("initializationError", "", failure), 2))},
			"initializationError broken, initializationError broken"},
		"each worker's error": {map[string]string{"1": named("pytest", unloaded("tax"), unloaded("tax"), adds, unloaded("vat")), "2": named("pytest", unloaded("tax"), pays)},
			"test_cart broken, adds passed, test_cart broken, pays passed"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := describe(t, formats.Loader{}, c.files, attempts); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestGlobsFollowLinks(t *testing.T) {
	inFolder(t, map[string]string{"work/web/test.xml": suite("web"), "cache/logs/cart/test.xml": suite("cart")})
	for link, to := range map[string]string{"work/logs": "../cache/logs", "work/all": "../cache", "work/web/up": "..", "work/again": ".", "work/gone": "nowhere"} {
		if err := os.Symlink(to, link); err != nil {
			t.Skip(err)
		}
	}
	for pattern, want := range map[string]string{
		"work/**/test.xml": "cart web", "work/**/logs/**/*.xml": "cart", "work/l*/*/test.xml": "cart",
		"work/**/{web,cart}/test.xml": "cart web", "{work/web,none}/**": "web cart", "**/cart": "cart",
	} {
		if _, got := load(t, formats.Loader{}, pattern); got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

func TestLocate(t *testing.T) {
	report := func(class, trace string) string {
		return `<testsuite><testcase classname="` + class + `" name="a"><failure>` + trace + `</failure></testcase></testsuite>`
	}
	java := report("shop.CartTest", "\tat shop.CartTest.pays(CartTest.java:21)")
	files := map[string]string{
		"api/go.mod": "module example.com/shop", "api/cart/a_test.go": "", "api/till/a_test.go": "", "spec/a_spec.rb": "", "till/spec/a_spec.rb": "",
		"core/src/shop/CartTest.java": "", "core/src/old/CartTest.java": "", "web/src/shop/CartTest.java": "",
		"a.xml": report("example.com/shop/cart", "    a_test.go:7: got 3"), "b.xml": report("c", "gone.py:3: got 3"), "c.xml": java,
		"core/target/r.xml": java, "till/out/r.xml": report("spec.a_spec", "./spec/a_spec.rb:9:in 'block'"), "web/target/r.xml": java,
	}
	got := describe(t, formats.Loader{Locate: true}, files, func(r *testdelta.Result) string { return fmt.Sprint(r.File, " for ", r.Fingerprint.Places[0].File) })
	want := []string{
		"api/cart/a_test.go for a_test.go", "gone.py for gone.py", "CartTest.java for CartTest.java", "core/src/shop/CartTest.java for CartTest.java",
		"till/spec/a_spec.rb for ./spec/a_spec.rb", "web/src/shop/CartTest.java for CartTest.java",
	}
	if d := cmp.Diff(want, strings.Split(got, ", ")); d != "" {
		t.Error(d)
	}
}

func TestLocationsAreWholeAndInTheProject(t *testing.T) {
	junit := func(trace string) string {
		return named("s", testCase("pays", "", `<failure message="got 3">`+trace+`</failure>`))
	}
	const own = "\n\tat shop.Cart.pays(CartTest.java:7)"
	for report, want := range map[string]string{
		junit("\tat app//org.junit.jupiter.api.AssertionUtils.fail(AssertionUtils.java:38)" + own):      "CartTest.java",
		junit("\tat org.mockito.internal.MockitoCore.verify(MockitoCore.java:140)" + own):               "CartTest.java",
		junit("Error: got 3\n    at Context.pay (test/gift cards/a.js:7:43)"):                           "test/gift cards/a.js",
		junit("Error: got 3\n    at test/gift cards/a.js:7:43"):                                         "test/gift cards/a.js",
		junit("Error: got 3\n ❯ test/gift cards/a.ts:7:43"):                                             "test/gift cards/a.ts",
		junit("got 3\n./spec/gift cards/a_spec.rb:7:in `block'"):                                        "./spec/gift cards/a_spec.rb",
		junit("def test_a():\n&gt;   assert 0\nE   assert 0\n\ngift cards/test_a.py:7: AssertionError"): "gift cards/test_a.py",
		junit("Traceback (most recent call last):\n  File \"gift cards/a.py\", line 7, in a\nError"):    "gift cards/a.py",
		junit(`   at Shop.Cart.Pays() in C:\gift cards\Cart.cs:line 7`):                                 `C:\gift cards\Cart.cs`,
		junit("got 3\n\n/ci/gift cards/CartTest.php:7"):                                                 "/ci/gift cards/CartTest.php",
		junit("/ci/gift cards/a.cc:7\nExpected equality"):                                               "/ci/gift cards/a.cc",
		junit("/ci/gift cards/a.cc:7: Failure"):                                                         "/ci/gift cards/a.cc",
		"1..1\nnot ok 1 a\n# (in test file test/gift cards.bats, line 7)\n":                             "test/gift cards.bats",
		"1..1\nnot ok 1 - a\n#   Failed test 'at least'\n#   at t/gift cards.t line 7.\n":               "t/gift cards.t",
		"1..1\nnot ok 1 - a\n  ---\n  at:\n    line: 7\n    file: gift cards/a.js\n  ...\n":             "gift cards/a.js",
	} {
		if run, _ := load(t, formats.Loader{Stdin: strings.NewReader(report)}, "-"); run.Results[0].File != want || run.Results[0].Line != 7 {
			t.Errorf("%q: got %s:%d, want %s:7", report, run.Results[0].File, run.Results[0].Line, want)
		}
	}
}
