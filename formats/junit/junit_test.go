package junit_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/junit"
	"github.com/testdelta/testdelta/internal/failtext"
)

func read(t *testing.T, xml string) []testdelta.Result {
	t.Helper()
	run, err := junit.Format{}.Read(strings.NewReader(xml))
	if err != nil {
		t.Fatal(err)
	}
	return run.Results
}

func TestOutcomes(t *testing.T) {
	type result = testdelta.Result
	for _, tt := range []struct {
		name, attrs, children string
		want                  result
	}{
		{"pass", `time="0,5" file="a.py" line="3"`, `<system-out>token</system-out>`,
			result{Status: testdelta.Passed, Duration: 500 * time.Millisecond, File: "a.py", Line: 3}},
		{"disabled", `status="notrun"`, ``, result{Status: testdelta.Skipped}},
		{"failed by attribute", `status="FAILED"`, ``, result{Status: testdelta.Failed}},
		{"body only", ``, `<failure>boom</failure>`, result{Status: testdelta.Failed, Message: "boom", Trace: "boom"}},
		{"placeholder", ``, "<failure message='Failed'>=== RUN   T\n    a_test.go:6: got 1</failure>", result{
			Status: testdelta.Failed, Message: "a_test.go:6: got 1", Trace: "=== RUN   T\n    a_test.go:6: got 1", File: "a_test.go", Line: 6,
		}},
		{"worst wins", ``, `<error message="b"/><failure message="a"/><skipped message="c"/>`, result{Status: testdelta.Broken, Message: "b\na"}},
		{"failing todo", ``, `<skipped type="todo" message="later"/><failure message="a"/>`, result{Status: testdelta.Skipped, Message: "later"}},
		{"no executable", `status="notrun"`, `<skipped message="Unable to find executable"/>`,
			result{Status: testdelta.Broken, Message: "Unable to find executable"}},
		{"colour", ``, `<Failure message="&#x1B;[31mred&#x1B;[0m"/>`, result{Status: testdelta.Failed, Message: "red"}},
		{"flaky", ``, `<flakyError><stackTrace>late</stackTrace><system-out>token</system-out></flakyError>`,
			result{Status: testdelta.Passed, Retries: []testdelta.Attempt{{Status: testdelta.Broken, Message: "late"}}}},
		{"rerun", ``, `<failure message="a"/><rerunError message="b"/>`,
			result{Status: testdelta.Failed, Message: "a", Retries: []testdelta.Attempt{{Status: testdelta.Broken, Message: "b"}}}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			tt.want.ID = testdelta.ID{Suite: "c", Name: "n"}
			got := read(t, `<testsuite><testcase classname="c" name="n" `+tt.attrs+`>`+tt.children+`</testcase></testsuite>`)
			if diff := cmp.Diff([]result{tt.want}, got, cmpopts.IgnoreTypes(new(testdelta.Fingerprint))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestIdentity(t *testing.T) {
	for _, tt := range []struct {
		suites      []string
		class, want string
	}{
		{[]string{"shard 3"}, "shop.Cart", "shop.Cart n"},
		{[]string{"cart", "tax"}, "", "cart > tax n"},
		{nil, "test", "test n"},
		{[]string{"cart"}, "test", "test cart > n"},
		{[]string{"cart", "tax"}, "spec", "spec cart > tax > n"},
		{[]string{"/checkout/phpunit.xml", `App\Cart`, `App\Cart::tax`}, "App.Cart", "App.Cart n"},
		{[]string{"Shop", "Cart", "when empty"}, "Shop.Cart", "Shop.Cart when empty > n"},
	} {
		xml := `<testsuites name="run 7">`
		for _, suite := range tt.suites {
			xml += `<testsuite name="` + suite + `">`
		}
		xml += `<testcase classname="` + tt.class + `" name="n"/>` + strings.Repeat("</testsuite>", len(tt.suites)) + "</testsuites>"
		if got := read(t, xml)[0].String(); got != tt.want {
			t.Errorf("class %q in %q: got %q, want %q", tt.class, tt.suites, got, tt.want)
		}
	}
}

func TestOwnerless(t *testing.T) {
	for xml, message := range map[string]string{
		`<testsuite name="s" failures="1"/>`: "",
		"<testsuite name='s' errors='1'><error message='no class'>Error: no class\n\tat a.B(B.java:1)\nCaused by: x</error></testsuite>": "Error: no class\nCaused by: x",
		"<testsuite><testcase name='TestMain'><failure message='Failed'>FAIL\tshop [build failed]</failure></testcase></testsuite>":      "",
		"<testsuite><testcase name='m'><error message='collection failure'>E one\n\nE two</error></testcase></testsuite>":                "E one\nE two",
		"<testsuite name='a.ts'><testcase classname='a.ts' name='a.ts'><failure message='no module'/></testcase></testsuite>":            "no module",
	} {
		got := read(t, xml)
		if len(got) != 1 || !got[0].Ownerless || got[0].Status != testdelta.Broken || got[0].Message != message {
			t.Errorf("%s: got %+v, want one ownerless result with message %q", xml, got, message)
		}
	}
}

func TestTextIsBounded(t *testing.T) {
	log := strings.Repeat("a line of a log ", 100_000)
	got := read(t, `<testsuite><testcase name="a"><failure message="`+log+`">`+log+`</failure></testcase><testcase name="b"/></testsuite>`)
	if len(got) != 2 || len(got[0].Message) != failtext.MaxMessage || len(got[0].Trace) > failtext.MaxTrace {
		t.Errorf("got %d results, a message of %d bytes and a trace of %d", len(got), len(got[0].Message), len(got[0].Trace))
	}
}

const sample = `<?xml version="1.0"?><!-- c --><testsuites><testsuite name="s"><testcase name="a" time="1"/>
<testcase name="b"><failure message="x &amp; y"><![CDATA[a.go:1: <z>]]></failure></testcase></testsuite></testsuites>`

func TestEveryCutIsAnError(t *testing.T) {
	for n := range len(sample) {
		if _, err := (junit.Format{}).Read(strings.NewReader(sample[:n])); err == nil {
			t.Errorf("no error for %q", sample[:n])
		}
	}
}

func TestNodeFileHasOneNameInAnyCheckout(t *testing.T) {
	for attrs, want := range map[string]string{
		`classname="test" name="/ci/1/b.test.js"`:   "b.test.js",
		`classname="test" name="D:\ci\2\b.test.js"`: "b.test.js",
		`classname="routes" name="/static/app.js"`:  "/static/app.js",
	} {
		got := read(t, `<testsuites><testcase `+attrs+`><failure message="test failed"/></testcase></testsuites>`)
		if got[0].Name != want {
			t.Errorf("%s: got %q, want %q", attrs, got[0].Name, want)
		}
	}
}
