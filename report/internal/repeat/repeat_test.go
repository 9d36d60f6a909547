package repeat_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/report/internal/repeat"
)

func failure(suite, name, file, trace string) *testdelta.Result {
	return &testdelta.Result{ID: testdelta.ID{Suite: suite, Name: name}, Status: testdelta.Failed, File: file, Line: 7, Trace: trace}
}

func TestCommandOfEachRunner(t *testing.T) {
	commands := repeat.For([]string{
		"a/target/surefire-reports/TEST-shop.CartTest.xml", "a/target/failsafe-reports/TEST-shop.CartIT.xml", `app\build\test-results\unit\TEST-shop.TillTest.xml`,
	})
	for want, r := range map[string]*testdelta.Result{
		`go test example.com/shop -run '^TestTax$/^a.b$'`:                                failure("example.com/shop", "TestTax/a'b", "", ""),
		`go test example.com/shop -run '^$' -bench '^BenchmarkSum$'`:                     failure("example.com/shop", "BenchmarkSum", "", ""),
		`pytest 'tests/test_cart.py::TestTax::test_rate[2-3]'`:                           failure("tests.test_cart.TestTax", "test_rate[2-3]", "tests/test_cart.py", "E   assert 2 == 3"),
		`pytest 'tests/test_cart.py::test_rate[f(x)-gr\xf6\xdfe]'`:                       failure("tests.test_cart", `test_rate[f(x)-gr\xf6\xdfe]`, "tests/test_cart.py", "E   KeyError"),
		`npx jest cart.test.js -t '.1 costs \$5 \(a.b\)$'`:                               failure("cart", "-1 costs $5 (a|b)", "src/cart.test.js", "at jest-circus/run.js"),
		`pytest tests/test_cart.py::test_rate`:                                           failure("tests.test_cart", "test_rate[it's]", "lib/tax.py", "E   KeyError"),
		`mvn test '-Dtest=shop.CartTest#adds' '-Dsurefire.failIfNoSpecifiedTests=false'`: failure("shop.CartTest", "adds", "", "at shop.CartTest.adds(CartTest.java:7)"),
		`mvn verify '-Dit.test=shop.CartIT' '-Dit.failIfNoSpecifiedTests=false'`:         failure("shop.CartIT", "adds an item", "", ""),
		`./gradlew -p app unit --tests shop.TillTest.opens`:                              failure("shop.TillTest", "opens()", "app/src/test/TillTest.java", ""),
		`npx jest cart.test.js -t 'cart adds$'`:                                          failure("cart", "cart adds", "src/cart.test.js", "at jest-circus/run.js"),
		`npx vitest run cart.test.ts -t 'cart.*adds$'`:                                   failure("src/cart.test.ts", "cart > adds", "", "Error\n ❯ src/cart.test.ts:7"),
		`npx mocha --grep 'cart adds$'`:                                                  failure("cart", "cart adds", "", "at Context.<anonymous>"),
		`npx playwright test cart.spec.ts --grep adds`:                                   failure("cart.spec.ts", "[firefox] adds", "", ""),
		`bundle exec rspec spec/cart_spec.rb:7`:                                          failure("spec.cart_spec", "Cart adds", "./spec/cart_spec.rb", ""),
		`dotnet test --filter 'FullyQualifiedName~Shop.CartTests.Adds'`:                  failure("Shop.CartTests", "Adds(n: 3)", "CartTests.cs", ""),
		`cargo test --workspace cart::adds`:                                              failure("shop", "cart::adds", "src/cart.rs", ""),
		"":                                                                               failure("shop.OtherTest", "adds", "OtherTest.java", ""),
	} {
		if got := commands.Of(r); got != want {
			t.Errorf("%s:\n got %s\nwant %s", r.ID, got, want)
		}
	}
}

func TestShellFindsOnlyWordsInACommand(t *testing.T) {
	pieces := []string{"a", " ", "'", `"`, "$HOME", "$(x)", "`", ";", "&", "|", ">", "\n", "\\", "%", "!", "-", "##[", "’", "*"}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5), func(s []string) string { return strings.Join(s, "") })
	rapid.Check(t, func(t *rapid.T) {
		r := failure(rapid.SampledFrom([]string{"example.com/shop", "test_cart", "shop.Cart"}).Draw(t, "suite"),
			rapid.SampledFrom([]string{"", "TestA/", "test_a["}).Draw(t, "start")+text.Draw(t, "name"),
			text.Draw(t, "file")+rapid.SampledFrom([]string{".go", ".py", ".test.js", "_spec.rb", ".cs"}).Draw(t, "type"), "E   jest-circus")
		for _, command := range []string{repeat.Commands{}.Of(r), repeat.History(r.Name)} {
			words, err := shell.Fields(command, func(string) string { return "expanded" })
			if err != nil || strings.Join(words, " ") != strings.ReplaceAll(command, "'", "") || strings.ContainsAny(command, "\"`;&|>\n%!’") ||
				strings.Contains(command, `\\`) || strings.Contains(command, `\'`) { // fish acts on these
				t.Fatalf("%s gives %q, %v", command, words, err)
			}
		}
	})
}

func TestAPatternMatchesItsOwnTest(t *testing.T) {
	pieces := strings.Split(`a, ,-,#,'," ,$,(,),[,],{,},|,\,.,*,***,?,+,^, > ,é,›,✓,@,~,`+"`", ",")
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6).Draw(t, "name"), "")
		words, err := shell.Fields(repeat.Commands{}.Of(failure("cart", name, "cart.test.js", "at jest-circus/run.js")), nil)
		if err != nil || len(words) != 5 {
			t.Fatalf("the command is %q, %v", words, err)
		}
		if ok, err := regexp.MatchString("^"+words[4], name); !ok || strings.HasPrefix(words[4], "-") {
			t.Fatalf("%s does not select %q: %v", words[4], name, err)
		}
	})
}

func TestOurCommandsTakeUsualNames(t *testing.T) {
	for name, want := range map[string]string{"shop adds()": "'shop adds()'", "shop größe ✓": "'shop größe ✓'", "shop it's": "", "--all": ""} {
		if want != "" {
			want = "testdelta bisect " + want
		}
		if got := repeat.Bisect(name, ""); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestGoRunsTheTestThatItsCommandNames(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module example.com/shop\n", "shop_test.go": `package shop
		import "testing"
		func TestTax(t *testing.T) {
			t.Run("it's 8% (net)", func(t *testing.T) { t.Fail() })
			for _, other := range []string{"other", "it's 8% net", "it's 8% (net) too", "it's 8.5% (net)"} {
				t.Run(other, func(t *testing.T) { t.Fail() })
			}
		}
		func TestTaxes(t *testing.T) { t.Fail() }`,
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const name = "TestTax/it's_8%_(net)"
	words, err := shell.Fields(repeat.Commands{}.Of(failure("example.com/shop", name, "shop_test.go", "")), nil)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Dir = dir
	if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), "--- FAIL: "+name) || strings.Count(string(out), "--- FAIL") != 2 {
		t.Errorf("%q printed:\n%s", words, out)
	}
}
