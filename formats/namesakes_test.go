package formats_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/testdelta/testdelta/formats"
)

func TestNamesakes(t *testing.T) {
	pays, adds := testCase("pays", "", ""), testCase("adds", "", "")
	inFile := testCase("pays", `file="a.js"`, "")
	with := func(attrs, body string) string { return `<testsuite name="s" ` + attrs + `>` + body + `</testsuite>` }
	device := func(name string) string {
		return `<properties><property name="device" value="` + name + `"/><property name="flavor" value=""/></properties>`
	}
	ctrf := func(tests ...string) string {
		return `{"reportFormat": "CTRF", "results": {"tests": [{"name": "a", ` + strings.Join(tests, `}, {"name": "a", `) + `}]}}`
	}
	trx := func(dll string) string {
		return `<TestRun><Results><UnitTestResult testId="1" testName="a" outcome="Passed"/></Results><TestDefinitions>
			<UnitTest id="1" storage="C:\ci\` + dll + `"><TestMethod className="Cart"/></UnitTest></TestDefinitions></TestRun>`
	}
	xunit := func(dll string) string {
		return `<assembly name="/ci/` + dll + `" total="1"><test name="a" type="Cart" result="Pass"/></assembly>`
	}
	nunit := func(dll string) string {
		return `<test-run><test-suite type="Assembly" name="` + dll + `"><test-case fullname="Cart.a" result="Passed"/></test-suite></test-run>`
	}
	testng := func(name string) string {
		return `<testng-results><suite name="` + name + `"><test><class name="Cart"><test-method name="a" status="PASS"/></class></test></suite></testng-results>`
	}
	for name, c := range map[string]struct{ a, b, want string }{
		"in one report":      {named("chrome", pays, adds) + named("firefox", pays), "", "suite:chrome, , suite:firefox"},
		"in two reports":     {named("chrome", pays), named("fire/fox", pays), "suite:chrome, suite:fire%2Ffox"},
		"with a file":        {named("chrome", inFile), named("firefox", inFile), "suite:chrome/a.js, suite:firefox/a.js"},
		"in one suite":       {named("chrome", pays), named("chrome", pays), ", "},
		"no namesakes":       {named("one", pays), named("two", adds), ", "},
		"in shards":          {named("shard 1", pays), named("shard 2", pays), ", "},
		"at two times":       {named("T-20270101120000", pays), named("T-20270101120500", pays), ", "},
		"in a rerun":         {named("unit", pays), named("unit rerun", pays), ", "},
		"in TestNG's rerun":  {testng("unit"), testng("Failed suite [unit]"), ", "},
		"in shards of two":   {named("chrome (shard 1/2)", pays), named("firefox (shard 2/2)", pays), "suite:chrome, suite:firefox"},
		"named like a run":   {named("retry policy", pays), named("node 20", pays), "suite:retry policy, suite:node 20"},
		"named by paths":     {named("/ci/1/a.js", pays), named(`C:\ci\b.js`, pays), "suite:a.js, suite:b.js"},
		"around the class":   {named("chrome", named("shop.Cart", pays)), named("firefox", named("shop.Cart", pays)), "suite:chrome, suite:firefox"},
		"in two packages":    {with(`package="a"`, pays), with(`package="b"`, pays), "suite:a.s, suite:b.s"},
		"on Android devices": {with("", device("phone")+pays), with("", device("tablet")+pays), "suite:phone > s, suite:tablet > s"},
		"with ids":           {named("s", testCase("pays", `id="x"`, ""), testCase("pays", `id="y"`, "")), "", "suite:x, suite:y"},
		"with positions":     {named("s", testCase("pays", `id="1"`, ""), testCase("pays", `id="2"`, "")), "", ", "},
		"with addresses":     {named("chrome", testCase("Cart@6d06d69c", "", "")), named("firefox", testCase("Cart@7852e922", "", "")), "suite:chrome, suite:firefox"},
		"from elsewhere":     {with(`file="/ci/cart/a.js"`, pays), with(`file="/ci/till/a.js"`, pays), "cart/a.js, till/a.js"},
		"two frameworks":     {trx(`net6.0\a.dll`), xunit("net8.0/x64/a.dll"), "suite:net6.0%2Fa.dll, suite:net8.0%2Fa.dll"},
		"Allure, with no key": {`{"uuid": "1", "name": "a", "status": "passed", "historyId": "x"}`,
			`{"uuid": "2", "name": "a", "status": "passed", "labels": [{"name": "suite", "value": "web"}]}`, "suite:web, id:x"},
		"on Flank's device":    {named("phone-34-en-portrait#Cart", pays), "", "suite:phone-34-en-portrait"},
		"CTRF ids":             {ctrf(`"testId": "x"`, `"executionId": "y"`), "", "id:x, "},
		"CTRF files":           {ctrf(`"testId": "x", "filePath": "a.js"`, `"testId": "y", "filePath": "b.js"`), "", "a.js, b.js"},
		"CTRF ids in one file": {ctrf(`"testId": "x", "filePath": "a.js"`, `"id": "y", "filePath": "a.js"`), "", "id:x/a.js, id:y/a.js"},
		"TRX assemblies":       {trx("A.dll"), trx("b.dll"), "suite:a.dll, suite:b.dll"},
		"xUnit.net assemblies": {xunit("A.dll"), xunit("B.dll"), "suite:A.dll, suite:B.dll"},
		"NUnit assemblies":     {nunit("A.dll"), nunit("B.dll"), "suite:A.dll, suite:B.dll"},
		"TestNG suites":        {testng("chrome"), testng("firefox"), "suite:chrome, suite:firefox"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := describe(t, formats.Loader{}, map[string]string{"a": c.a, "b": c.b}, scopeOf); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestScopesStartAtTheTop(t *testing.T) {
	report := func(file string) string { return named("s", testCase("pays", `file="`+file+`"`, "")) }
	got := describe(t, formats.Loader{}, map[string]string{
		".git/HEAD": "", "cart/test/a.js": "", "till/test/a.js": "",
		"cart/out/r.xml": report("test/a.js"), "till/r.xml": report("./test/a.js"),
		"x/1.xml": report("/app/cart/test/a.js"), "x/2.xml": report("/app/till/test/a.js"), "x/3.xml": report("test/a.js"),
	}, scopeOf)
	if want := "cart/test/a.js, till/test/a.js, cart/test/a.js, till/test/a.js, test/a.js"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	temp, _ := filepath.Abs("cart/out")
	t.Setenv("TMPDIR", temp)
	if run, _ := load(t, formats.Loader{}, "cart/out"); os.TempDir() == temp && run.Results[0].Scope != "test/a.js" {
		t.Errorf("a report in the temporary folder: got %q", run.Results[0].Scope)
	}
}

func TestNamesakesInProjects(t *testing.T) {
	const surefire, gradle, bazel = "/target/surefire-reports/r.xml", "/build/test-results/", "testlogs/shop/"
	for name, c := range map[string]struct {
		reports, others string
		want, asRetries string
	}{
		"packages":         {"a/out/r.xml b/r.xml", "a/package.json b/package.json", "suite:a, suite:b", "suite:a, suite:b"},
		"of one name":      {"a/api/r.xml b/api/r.xml", "a/api/go.mod b/api/go.mod", "suite:a%2Fapi, suite:b%2Fapi", "suite:a%2Fapi, suite:b%2Fapi"},
		"the top, and one": {"a/r.xml r.xml", "pom.xml a/pom.xml", "suite:a, suite:.", "suite:a, suite:."},
		"one project":      {"a/r.xml b/r.xml", "package.json", ", ", ""},
		"Maven's folders":  {"a" + surefire + " b" + surefire, "pom.xml", "suite:a, suite:b", ""},
		"of two shards":    {"shard-1/a" + surefire + " shard-2/a" + surefire, "", ", ", ""},
		"Gradle's tasks":   {"a" + gradle + "java17/r.xml a" + gradle + "test/r.xml", "", "suite:java17, suite:test", "suite:java17, suite:test"},
		"a task's rerun":   {"a" + gradle + "test/r.xml a" + gradle + "testRerunAll/r.xml", "", ", ", ""},
		"Bazel's targets":  {bazel + "a/test.xml " + bazel + "b/shard_1_of_2/test.xml", "", "suite:a, suite:b", "suite:a, suite:b"},
		"a target's runs":  {bazel + "a/run_1_of_2/test.xml " + bazel + "a/run_2_of_2/test.xml", "", ", ", ""},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{}
			for _, file := range strings.Fields(c.reports) {
				files[file] = named("s", testCase("pays", "", ""))
			}
			for _, file := range strings.Fields(c.others) {
				files[file] = map[string]string{".json": "{}", ".xml": "<project/>"}[filepath.Ext(file)]
			}
			for retries, want := range map[bool]string{false: c.want, true: c.asRetries} {
				if got := describe(t, formats.Loader{RepeatsAreRetries: retries}, files, scopeOf); got != want {
					t.Errorf("with repeats as retries %t: got %q, want %q", retries, got, want)
				}
			}
		})
	}
}

// Each test of each suite has an id of its own, which the order of suites and tests does not change.
func TestNamesakesInAnyOrder(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		words := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"shop", "Cart", "shop.Cart", "pays", "web"}), 1, -1, rapid.ID)
		tests := map[string][]string{}
		suites := words.Draw(rt, "suites")
		for _, suite := range suites {
			tests[suite] = words.Draw(rt, "tests")
		}
		ids := func() map[string]string { // by where each is listed
			var report, places []string
			for _, suite := range rapid.Permutation(suites).Draw(rt, "order") {
				var cases []string
				for _, name := range rapid.Permutation(tests[suite]).Draw(rt, "order") {
					cases, places = append(cases, testCase(name, "", "")), append(places, suite+" "+name)
				}
				report = append(report, named(suite, cases...))
			}
			run, _ := load(t, formats.Loader{Stdin: strings.NewReader(strings.Join(report, ""))}, "-")
			byPlace, taken := map[string]string{}, map[string]bool{}
			for i, r := range run.Results {
				id := fmt.Sprint(r.Name, " in ", r.Scope)
				if taken[id] {
					rt.Fatalf("two tests are %s", id)
				}
				byPlace[places[i]], taken[id] = id, true
			}
			return byPlace
		}
		if d := cmp.Diff(ids(), ids()); d != "" {
			rt.Error(d)
		}
	})
}
