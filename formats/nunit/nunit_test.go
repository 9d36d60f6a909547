package nunit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/nunit"
	"github.com/testdelta/testdelta/internal/xmlreport/xmlreporttest"
)

func TestConformance(t *testing.T) { formatstest.Run(t, nunit.Format{}, samples...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, nunit.Format{}, samples...) }

const (
	version3 = `<test-run result="Failed" failed="1">
<test-suite type="Assembly" name="Shop.dll" fullname="/src/Shop.dll" result="Failed" site="Child">
  <failure><message>One or more child tests had errors</message></failure>
  <test-suite type="TestFixture" fullname="Shop.Cart(1.5)" result="Failed" site="Child">
    <properties><property name="Category" value="fast"/><property name="_PID" value="7"/></properties>
    <failure><message>One or more child tests had errors
TearDown : disk full</message></failure>
    <test-case name="v1.2 adds" fullname="Shop.Cart(1.5).v1.2 adds" result="passed" duration="0,5"><output>secret</output></test-case>
    <test-case name="Pays" fullname="Shop.Cart(1.5).Pays" result="Failed" label="Error">
      <failure><message>declined</message><stack-trace>at Shop.Cart.Pays() in C:\src\Cart.cs:line 9</stack-trace></failure>
    </test-case>
  </test-suite>
</test-suite>
</test-run>`
	version2 = `<test-results name="C:\src\Shop.dll" failures="1" time="13:23:35">
<test-suite name="C:\src\Shop.dll" success="False"><results>
  <test-suite name="Shop" success="False"><results><test-suite name="Cart" success="False">
    <failure><message>SetUp : no database</message></failure>
    <results>
      <test-case name="Shop.Cart.Adds(&quot;a.b&quot;)" executed="True" success="False"><categories><category name="fast"/></categories></test-case>
      <test-case name="Shop.Cart.Pays" executed="False"><reason><message>later</message></reason></test-case>
    </results>
  </test-suite></results></test-suite>
</results></test-suite>
</test-results>`
)

var samples = []formatstest.Sample{
	{Name: "version 3", Report: version3, Counts: testdelta.Counts{Total: 3, Passed: 1, Broken: 2}},
	{Name: "version 2", Report: version2, Counts: testdelta.Counts{Total: 3, Failed: 1, Broken: 1, Skipped: 1}},
}

func TestResults(t *testing.T) {
	for report, want := range map[string][]string{
		version3: {
			"Shop.Cart(1.5)|v1.2 adds|passed||Category=fast",
			`Shop.Cart(1.5)|Pays|broken|declined|C:\src\Cart.cs:9|Category=fast`,
			"Shop.Cart(1.5)|(suite error)|broken|TearDown : disk full|ownerless",
		},
		version2: {
			`Shop.Cart|Adds("a.b")|failed||Category=fast`,
			"Shop.Cart|Pays|skipped|later",
			"Shop.Cart|(suite error)|broken|SetUp : no database|ownerless",
		},
		`<test-run result="Failed"><test-suite type="Assembly" fullname="/src/Shop.dll" result="Failed" label="Invalid">
			<reason><message>cannot load</message></reason></test-suite></test-run>`: {"Shop.dll|(suite error)|broken|cannot load|ownerless"},
		`<test-results errors="1"/>`: {"|(run error)|broken||ownerless"},
	} {
		xmlreporttest.Check(t, nunit.Format{}, report, want...)
	}
}

func BenchmarkRead(b *testing.B) {
	var cases strings.Builder
	for i := range 5000 {
		result, failure := "Passed", ""
		if i%50 == 0 {
			result, failure = "Failed", "<failure><message>total is 41</message><stack-trace>at Shop.Cart.Adds() in /src/Cart.cs:line 9</stack-trace></failure>"
		}
		fmt.Fprintf(&cases, `<test-case id="0-%[1]d" name="Adds(%[1]d)" fullname="Shop.Tests.Cart.Adds(%[1]d)" methodname="Adds" classname="Shop.Tests.Cart" runstate="Runnable" seed="2033520428" result="%[2]s" start-time="2026-06-28T20:23:41.4594179Z" end-time="2026-06-28T20:23:41.5420313Z" duration="0.022805" asserts="1">%[3]s</test-case>`, i, result, failure)
	}
	formatstest.Benchmark(b, nunit.Format{}, fmt.Appendf(nil, `<test-run><test-suite fullname="Shop.Tests.Cart">%s</test-suite></test-run>`, &cases))
}
