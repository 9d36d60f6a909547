package trx_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/formats/formatstest"
	"github.com/testdelta/testdelta/formats/trx"
	"github.com/testdelta/testdelta/internal/xmlreport/xmlreporttest"
)

func TestConformance(t *testing.T) { formatstest.Run(t, trx.Format{}, samples...) }

func FuzzRead(f *testing.F) { formatstest.Fuzz(f, trx.Format{}, samples...) }

const report = `<TestRun id="1" xmlns="http://microsoft.com/schemas/VisualStudio/TeamTest/2010">
<Results>
  <UnitTestResult testId="A" testName="Shop.Cart.Adds(price: 1.5)" duration="00:00:00,5" outcome="PASSED"/>
  <UnitTestResult testId="b" testName="Pays" outcome="Failed"><InnerResults>
    <UnitTestResult testId="b" testName="Pays (visa)" outcome="Failed"><Output><StdOut>secret</StdOut>
      <ErrorInfo><Message>declined</Message><StackTrace>   at Shop.Till.Pays() in /src/Till.cs:line 9</StackTrace></ErrorInfo>
    </Output></UnitTestResult>
    <UnitTestResult testId="b" testName="Pays (cash)" outcome="NotExecuted"/>
  </InnerResults></UnitTestResult>
</Results>
<TestDefinitions>
  <UnitTest id="a"><TestCategory><TestCategoryItem TestCategory="fast"/></TestCategory><TestMethod className="Shop.Cart"/></UnitTest>
  <UnitTest id="b"><TestMethod className="Shop.Till, Shop, Version=1.0.0.0"/></UnitTest>
</TestDefinitions>
<ResultSummary outcome="Failed"><RunInfos>
  <RunInfo outcome="Error"><Text>[xUnit.net 00:00:00.39]  Pays (visa) [FAIL]</Text></RunInfo>
</RunInfos></ResultSummary>
</TestRun>`

var samples = []formatstest.Sample{{Name: "rows", Report: report, Counts: testdelta.Counts{Total: 3, Passed: 1, Failed: 1, Skipped: 1}}}

func TestResults(t *testing.T) {
	xmlreporttest.Check(t, trx.Format{}, report,
		"Shop.Cart|Adds(price: 1.5)|passed||Category=fast",
		"Shop.Till|Pays (visa)|failed|declined|/src/Till.cs:9",
		"Shop.Till|Pays (cash)|skipped|")
}

func TestSkippedIsASkip(t *testing.T) {
	xmlreporttest.Check(t, trx.Format{}, `<TestRun><Results><UnitTestResult testName="C.m" outcome="Skipped"/></Results></TestRun>`, "C|m|skipped|")
}

func TestOwnerless(t *testing.T) {
	const crash = `<RunInfos><RunInfo outcome="Error"><Text>host crashed</Text></RunInfo><RunInfo outcome="Warning"><Text>slow</Text></RunInfo>
		<RunInfo outcome="Error"><Text>[xUnit.net 00:00:01.20] stack overflow</Text></RunInfo></RunInfos>`
	for body, want := range map[string][]string{
		`<ResultSummary outcome="Aborted"/>`:                                        {"|(run error)|broken||ownerless"},
		`<ResultSummary outcome="Completed"><Counters failed="1"/></ResultSummary>`: {"|(run error)|broken||ownerless"},
		`<ResultSummary outcome="Completed">` + crash + `</ResultSummary>`:          nil,
		`<ResultSummary outcome="Failed">` + crash + `</ResultSummary><Results><UnitTestResult testName="C.m" outcome="Timeout"/></Results>`: {
			"C|m|broken|", "|(run error)|broken|host crashed\nstack overflow|ownerless"},
		`<Results><UnitTestResult testName="C.m" outcome="Failed"><InnerResults><UnitTestResult testName="C.m(1)" outcome="Passed"/></InnerResults></UnitTestResult></Results>`: {
			"C|m(1)|passed|", "C|m|broken||ownerless"},
	} {
		xmlreporttest.Check(t, trx.Format{}, "<TestRun>"+body+"</TestRun>", want...)
	}
}

func TestCppUnitIsNotTRX(t *testing.T) {
	if (trx.Format{}).Detect([]byte(`<TestRun><FailedTests/></TestRun>`)) {
		t.Error("Detect claims a CppUnit report")
	}
}

func BenchmarkRead(b *testing.B) {
	var results, definitions strings.Builder
	for i := range 5000 {
		id, outcome, output := fmt.Sprintf("%08x-2d17-4cf3-ae64-fae6fd9f9105", i), "Passed", ""
		if i%50 == 0 {
			outcome, output = "Failed", "<Output><ErrorInfo><Message>total is 41</Message><StackTrace>   at Shop.Cart.Adds() in /src/Cart.cs:line 9</StackTrace></ErrorInfo></Output>"
		}
		fmt.Fprintf(&results, `<UnitTestResult executionId="%[1]s" testId="%[1]s" testName="Shop.Tests.Cart.Adds(n: %[2]d)" computerName="build" duration="00:00:00.0170545" startTime="2026-04-20T08:31:32.8608994+02:00" endTime="2026-04-20T08:31:32.8608994+02:00" testType="%[1]s" outcome="%[3]s" testListId="%[1]s">%[4]s</UnitTestResult>`, id, i, outcome, output)
		fmt.Fprintf(&definitions, `<UnitTest name="Shop.Tests.Cart.Adds(n: %[2]d)" storage="/src/bin/shop.tests.dll" id="%[1]s"><Execution id="%[1]s"/><TestMethod codeBase="/src/bin/Shop.Tests.dll" className="Shop.Tests.Cart" name="Adds"/></UnitTest>`, id, i)
	}
	formatstest.Benchmark(b, trx.Format{}, fmt.Appendf(nil, "<TestRun><Results>%s</Results><TestDefinitions>%s</TestDefinitions></TestRun>", &results, &definitions))
}
