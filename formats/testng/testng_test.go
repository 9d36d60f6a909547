package testng_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/testng"
	"github.com/testdelta/testdelta/internal/xmlreport/xmlreporttest"
)

func TestConformance(t *testing.T) { formatstest.Run(t, testng.Format{}, samples...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, testng.Format{}, samples...) }

const report = `<testng-results failed="0"><suite name="All">
<groups><group name="fast"><method name="pays" class="shop.Cart"/></group></groups>
<test name="firefox"><class name="shop.Cart">
  <test-method name="open" is-config="true" status="PASS"/>
  <test-method name="pays" status="SKIP" retried="true">
    <params><param index="0"><value> <![CDATA[Card@6d06d69c]]> </value></param></params>
    <exception class="Timeout"><message>slow</message></exception>
  </test-method>
  <test-method name="pays" status="pass" duration-ms="12">
    <params><param index="0"><value>Card@7852e922</value></param></params><reporter-output><line>secret</line></reporter-output>
  </test-method>
  <test-method name="close" is-config="true" status="FAIL"><exception class="Stuck"><full-stacktrace>Stuck
	at shop.Cart.close(Cart.java:9)
Caused by: disk full</full-stacktrace></exception></test-method>
</class></test></suite></testng-results>`

var samples = []formatstest.Sample{{Name: "retry", Report: report, Counts: testdelta.Counts{Total: 2, Passed: 1, Broken: 1}}}

func TestResults(t *testing.T) {
	xmlreporttest.Check(t, testng.Format{}, report,
		"shop.Cart|pays(Card@…) [firefox]|passed||group=fast|after Timeout: slow",
		"shop.Cart|close [firefox]|broken|Stuck\nCaused by: disk full|ownerless|Cart.java:9")
	xmlreporttest.Check(t, testng.Format{}, `<testng-results failed="1"/>`, "|(run error)|broken||ownerless")
}

func TestRetries(t *testing.T) {
	const (
		first  = `<test-method name="m" status="SKIP" retried="true"><exception class="A"/></test-method>`
		second = `<test-method name="m" status="SKIP" retried="true"><exception class="B"/></test-method>`
		passed = `<test-method name="m" status="PASS"/>`
	)
	for methods, want := range map[string][]string{
		first + second + passed: {"C|m|passed||after A|after B"},
		passed + first:          {"C|m|passed||after A"},
		first + second:          {"C|m|failed|B|after A"},
		first + `<test-method name="m" status="SKIP"/>`: {"C|m|failed|A", "C|m|skipped|"},
	} {
		xmlreporttest.Check(t, testng.Format{},
			`<testng-results><suite><test name="Surefire test"><class name="C">`+methods+`</class></test></suite></testng-results>`, want...)
	}
}

func BenchmarkRead(b *testing.B) {
	var classes strings.Builder
	for class := range 250 {
		fmt.Fprintf(&classes, `<class name="shop.Cart%dTest">`, class)
		for i := range 20 {
			status, failure := "PASS", ""
			if i == 0 {
				status, failure = "FAIL", `<exception class="java.lang.AssertionError"><message>total is 41</message><full-stacktrace>at shop.Cart.adds(Cart.java:9)</full-stacktrace></exception>`
			}
			fmt.Fprintf(&classes, `<test-method signature="adds%[1]d()[pri:0, instance:shop.CartTest@18d87d80]" started-at="2026-10-21T14:36:38 UTC" name="adds%[1]d" finished-at="2026-10-21T14:36:39 UTC" duration-ms="41" status="%[2]s">%[3]s<reporter-output></reporter-output></test-method>`, i, status, failure)
		}
		classes.WriteString("</class>")
	}
	formatstest.Benchmark(b, testng.Format{}, fmt.Appendf(nil, `<testng-results><suite><test name="firefox">%s</test></suite></testng-results>`, &classes))
}
