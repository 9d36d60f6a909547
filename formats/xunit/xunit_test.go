package xunit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/xunit"
	"github.com/testdelta/testdelta/internal/xmlreport/xmlreporttest"
)

func TestConformance(t *testing.T) { formatstest.Run(t, xunit.Format{}, samples...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, xunit.Format{}, samples...) }

const report = `<assemblies><assembly name="C:\src\Shop.dll" total="3" failed="1" errors="1">
<collection name="Test collection for Shop.Cart">
  <test name="Shop.Cart.Adds(price: 1.5)" type="Shop.Cart" result="PASS" time="0,5">
    <traits><trait name="Speed" value="fast"/></traits><output>secret</output>
  </test>
  <test name="Pays by card" type="Shop.Cart" method="Pays" result="Fail" source-file="Cart.cs" source-line="5">
    <failure exception-type="Xunit.Sdk.EqualException"><message>total is 41</message></failure>
  </test>
  <test name="Shop.Cart.Ships" type="Shop.Cart" result="Skip"><reason>later</reason></test>
</collection>
<errors><error type="test-collection-cleanup" name="Orders (id: e2a89a28)">
  <failure exception-type="System.IO.IOException"><message>disk full</message></failure>
</error></errors>
</assembly></assemblies>`

var samples = []formatstest.Sample{{Name: "cleanup", Report: report, Counts: testdelta.Counts{Total: 4, Passed: 1, Failed: 1, Broken: 1, Skipped: 1}}}

func TestResults(t *testing.T) {
	for report, want := range map[string][]string{
		report: {
			"Shop.Cart|Adds(price: 1.5)|passed||Speed=fast",
			"Shop.Cart|Pays by card|failed|total is 41|Cart.cs:5",
			"Shop.Cart|Ships|skipped|later",
			"Orders|(test-collection-cleanup)|broken|System.IO.IOException: disk full|ownerless",
		},
		`<assembly name="/src/Shop.dll" errors="1"/>`: {"Shop.dll|(suite error)|broken||ownerless"},
	} {
		xmlreporttest.Check(t, xunit.Format{}, report, want...)
	}
}

func TestMavenAssemblyIsNoReport(t *testing.T) {
	if (xunit.Format{}).Detect([]byte(`<assembly><id>bin</id></assembly>`)) {
		t.Error("Detect claims an assembly descriptor")
	}
}

func BenchmarkRead(b *testing.B) {
	var tests strings.Builder
	for i := range 5000 {
		result, failure := "Pass", ""
		if i%50 == 0 {
			result, failure = "Fail", "<failure><message>total is 41</message><stack-trace>at Shop.Cart.Adds() in /src/Cart.cs:line 9</stack-trace></failure>"
		}
		fmt.Fprintf(&tests, `<test id="%08[1]x-1d37-4aed-859c-8b71802bbfe2" name="Shop.Tests.Cart.Adds(n: %[1]d)" result="%[2]s" time="0.4027142" time-rtf="00:00:00.4027142" start-rtf="2026-11-29T17:55:11.7313132+00:00" finish-rtf="2026-11-29T17:55:12.1964676+00:00" type="Shop.Tests.Cart" method="Adds">%[3]s</test>`, i, result, failure)
	}
	formatstest.Benchmark(b, xunit.Format{}, fmt.Appendf(nil, "<assembly><collection>%s</collection></assembly>", &tests))
}
