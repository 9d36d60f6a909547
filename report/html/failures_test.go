package html_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/formats"
	"github.com/testdelta/testdelta/gate"
	"github.com/testdelta/testdelta/report/html"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

func TestFailuresWithOtherValuesHaveTheirOwnMessageAndTrace(t *testing.T) {
	b := newBrowserTab(t)
	b.open(shopReport(t))
	b.wantVisible(".group")
	b.wantText(".message", "expected: <108.00> but was: <100.00>", "expected: <3> but was: <2>")
	b.openSome()
	b.wantText(".trace pre", "addsTax(CartTest.java:58)", "countsItems(CartTest.java:112)")
	b.want("document.querySelector('.rows .row').innerText.split('108.00').length - 1", "1")
}

func TestLargeCauseDoesNotHideAnother(t *testing.T) {
	messages := strings.Split(strings.Repeat("the database is down,", 20)+"wrong total", ",")
	b := newBrowserTab(t)
	b.open(reporttest.Render(t, html.Outcome, reporttest.Breaking(t, messages...)))
	b.wantVisible(".group b", "20 tests fail alike")
	b.wantVisible(rowNames, "a", "b", "c", "u")
	b.wantVisible(".message", "the database is down", "wrong total")
	b.click(".group button", "Show all 20")
	b.wantVisible("#found", "20 tests found")
}

func TestLongTraceKeepsTheCauseAndTheTestsLine(t *testing.T) {
	b := newBrowserTab(t)
	for _, frames := range []int{45, 400} {
		spring := strings.Repeat("\tat org.springframework.beans.factory.support.AbstractAutowireCapableBeanFactory.doCreateBean(AbstractAutowireCapableBeanFactory.java:600)\n", frames)
		path := filepath.Join(t.TempDir(), "report.xml")
		b.must(os.WriteFile(path, []byte(`<testsuite><testcase classname="shop.CartTest" name="loads"><error message="no context">java.lang.IllegalStateException: no context`+
			"\n"+spring+"\tat shop.CartTest.loads(CartTest.java:58)\nCaused by: java.net.ConnectException: refused\n"+spring+"</error></testcase></testsuite>"), 0o666))
		run, err := formats.Load(t.Context(), path)
		b.must(err)
		b.open(reporttest.Render(t, html.Outcome, reporttest.Judge(t, reporttest.Against(run))))
		b.wantVisible(".rows .at", "CartTest.java:58")
		b.wantText(".rows .detail", "IllegalStateException")
		b.wantText(".message", "no context\nCaused by: java.net.ConnectException: refused")
		b.click(".trace summary", "")
		b.wantText(".trace pre", "shop.CartTest.loads(CartTest.java:58)", "Caused by: java.net.ConnectException")
	}
}

func TestFlakeThatIsRedTwiceSaysSo(t *testing.T) {
	b := newBrowserTab(t)
	b.open(shopReport(t))
	b.wantText("[data-section=flaky] .remark", "is now red 2 times in a row")
	b.want("[...document.querySelectorAll('[data-section=flaky] .strip i')].slice(-3).map(i => i.className)", ",red,red")
}

func TestRemovedTestsAreNotCountedAsPassed(t *testing.T) {
	b, counts := newBrowserTab(t), shopRun(shopRuns+1).Counts()
	b.open(shopReport(t))
	b.wantVisible("#found", fmt.Sprint(counts.Total, " tests"))
	b.wantVisible("[data-section=removed] .more", "Show 1 more")
	b.choose("status", "passed")
	b.wantVisible("#found", fmt.Sprint(counts.Passed, " tests found"))
	b.choose("status", "removed")
	b.wantVisible("#found", "6 tests found")
}

func TestBlockingFailureSaysWhatToDoNext(t *testing.T) {
	b, commit := newBrowserTab(t), shopRun(shopRuns+1).Commit
	b.open(shopReport(t))
	b.search("addsTax")
	b.wantVisible(".command code", "mvn test '-Dtest=shop.CartTest#addsTax' '-Dsurefire.failIfNoSpecifiedTests=false'")
	b.wantVisible(".owners", "owned by @shop/checkout")
	b.want(visible(".source")+".map(a => a.href)", "https://forge.test/shop/blob/"+commit+"/src/test/java/shop/CartTest.java#L58")
	b.want(visible(".side a")+".map(a => a.href).slice(0, 2)", "https://forge.test/shop/actions/runs/441,https://forge.test/shop/commit/"+commit)
}

func TestInheritedFailureHasTheDateAndCommitOfItsStart(t *testing.T) {
	b, commit := newBrowserTab(t), shopRun(34).Commit
	b.open(shopReport(t))
	b.wantText("[data-section=inherited] .remark", "since run 434 at "+commit[:8]+" on 2026-03-18")
	b.click(rowNames, "locksAfterFiveTries")
	b.want(visible("[data-section=inherited] .facts a")+".map(a => a.href).slice(-2)", "https://forge.test/shop/actions/runs/434,https://forge.test/shop/commit/"+commit)
}

func TestOldAndNewFailureStandSideBySide(t *testing.T) {
	b := newBrowserTab(t)
	b.open(shopReport(t))
	b.wantText(".before", "Before, in run 440", "InvoiceTest.java:40", "FontException: the font Garamond is not installed")
	b.wantText(".now", "InvoiceTest.java:31", "NullPointerException: Cannot invoke")
	b.want("(([a, b]) => a.top === b.top && a.right <= b.left)(['.before', '.now'].map(s => document.querySelector(s).getBoundingClientRect()))", "true")
}

func TestPageListsEachRerun(t *testing.T) {
	b, here := newBrowserTab(t), "failedhere, alone expected: <108.00> but was: <100.00>"
	b.open(shopReportWithReruns(t))
	b.wantVisible(".results li", here, "passed3 times at "+shopRun(shopRuns).Commit[:8]+", alone", here)
}

func TestPageOfARunThatCannotBeJudgedSaysOnlyThat(t *testing.T) {
	b := newBrowserTab(t)
	b.open(reporttest.Render(t, html.Outcome, &gate.Outcome{Violations: []gate.Violation{{Rule: "cannotJudge", Message: "cannot judge: no report"}}}))
	b.wantVisible(".remarks li", "cannot judge: no report")
	b.wantVisible(".panel, #filters")
}

func TestPageShowsBlockingFailuresWithoutJavaScript(t *testing.T) {
	b := newBrowserTab(t)
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.must(err)
	defer func() {
		_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{})
		b.must(err)
	}()
	b.load(shopReport(t))
	b.wantVisible("#q")
	b.wantVisible(".plain b", "addsTax", "countsItems", "exportsPdf")
	b.wantText(".plain", "CartTest.java:58", "expected: <3> but was: <2>", "Run: mvn test")
	b.wantText("h1", "FAILED")
}

func TestPagesKeepHostileTextAsText(t *testing.T) {
	const (
		shown   = `"'></script></title></pre><img src=x id=mark><script>document.body.id="mark"</script>`
		hostile = "\u202e\u009b" + shown
	)
	info := testdelta.Info{ID: hostile, Env: hostile, Branch: hostile}
	red := testdelta.Result{ID: testdelta.ID{Suite: "s" + hostile + "s", Name: hostile}, Status: testdelta.Failed, Message: hostile, Trace: "at " + hostile, File: hostile}
	forge := testdelta.Forge{Kind: testdelta.GitHub, URL: "javascript:alert(1)//", RunPrefix: "javascript:alert(1)//"}
	run := &testdelta.Run{Info: info, Results: []testdelta.Result{red}, Notes: []string{hostile}, Forge: forge}
	sample := testdelta.Sample{Run: &testdelta.PastRun{Info: info}}
	sample.Add(&red)
	line, summary := &testdelta.Timeline{ID: red.ID, Env: hostile, Samples: []testdelta.Sample{sample}}, testdelta.Summary{Info: info, Problem: hostile, Counts: run.Counts()}
	old := reporttest.Run(hostile, red)
	old.Results[0].Message = "another " + hostile
	outcome := reporttest.Judge(t, reporttest.Against(run, old, old))
	outcome.Tests[0].SetOwners(hostile)
	outcome.Tests[0].Rerun = hostile

	b, opt := newBrowserTab(t), html.Options{BaselineName: hostile, CurrentName: hostile, Forge: forge}
	b.resize(320, 720)
	for _, page := range []string{
		reporttest.Render(t, opt.Outcome, outcome),
		reporttest.Render(t, opt.Flaky, []flaky.Tally{{ID: red.ID, Env: hostile, Message: hostile, LastSeen: sample.Run}}),
		reporttest.Render(t, opt.History, []testdelta.Summary{summary, summary}),
		reporttest.Render(t, opt.Timelines, []*testdelta.Timeline{line}),
		reporttest.Render(t, opt.Timelines, []*testdelta.Timeline{line, line}),
		reporttest.Render(t, html.Status, hostileHealth(hostile, forge)),
	} {
		b.open(page)
		b.search("id=mark")
		b.openSome()
		b.wantText(rowNames, shown)
		b.want("document.querySelectorAll('#mark, img, [href^=javascript]').length", "0")
		b.want("/[\\u202e\\u009b]/.test(document.documentElement.outerHTML)", "false")
		b.want("document.documentElement.scrollWidth > innerWidth", "false")
	}
}
