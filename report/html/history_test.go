package html_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/report/html"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

func TestPageOfAFlakyTestCallsItFlaky(t *testing.T) {
	b := newBrowserTab(t)
	b.open(shopTimelinesPage(t, "ranksByPrice"))
	b.wantText(".verdict", "Flaky: it flaked in 8 of 40 runs (20.0%), and passed on a retry in 8.")
	b.want("document.querySelectorAll('.verdict .retried').length", "6")
	b.choose("status", "retried")
	b.wantVisible("#found", "8 results found")

	b.open(shopTimelinesPage(t, "chargesCard"))
	b.wantText(".verdict", "Flaky: it flaked in 3 of 40 runs (7.5%). It is red now, since run 440.")
}

func TestPagesOfTestsSearchTheirMessages(t *testing.T) {
	b := newBrowserTab(t)
	b.open(shopTimelinesPage(t, "chargesCard"))
	b.search("ConnectException refused")
	b.wantVisible(rowNames, "Run 440", "Run 428", "Run 419", "Run 407")

	b.open(shopTimelinesPage(t, "chargesCard", "ranksByPrice"))
	b.search("index ready")
	b.wantVisible(rowNames, "ranksByPrice")
}

func TestEachLatestSaysOfWhichBranch(t *testing.T) {
	b := newBrowserTab(t)
	b.open(shopHistoryPage(t))
	b.wantText(".verdict", "The latest on main is run 440: 98.6%", "The latest on coupons is run 441: 98.3%")
	b.wantText(".chart", "latest on main 98.6%")
	b.want(visible(".rows a")+".map(a => a.href).slice(0, 2)", "https://forge.test/shop/actions/runs/441,https://forge.test/shop/commit/"+shopRun(41).Commit)
}

func TestFlakyRankingExplainsItsOrder(t *testing.T) {
	b := newBrowserTab(t)
	b.open(shopFlakyPage(t))
	b.wantText(".verdict", "Ranked by the least that each flake rate can be")
	b.wantVisible(".figure", "≥ 10.5%", "≥ 6.1%", "≥ 2.6%")
	b.wantVisible(".remark", "flaked in 8 of 40 runs (20.0%)", "flaked in 1 of 3 runs (33.3%)", "flaked in 3 of 40 runs (7.5%)")
	b.want(visible(".rows .strip")+".map(s => s.childElementCount)", "30,3,30")
}

func TestChartNamesTheRunOfADip(t *testing.T) {
	b := newBrowserTab(t)
	for _, page := range []string{shopHistoryPage(t), shopReport(t)} {
		b.open(page)
		b.wantVisible(".ends span", "2026-03-01", "2026-03-21")
		var x, y float64
		_, err := fmt.Sscan(b.eval(`(line => { const dip = [...line.points].sort((a, b) => b.y - a.y)[0].matrixTransform(line.getScreenCTM());
			return dip.x + " " + (dip.y - 2) })(document.querySelector(".plot polyline"))`), &x, &y)
		b.must(err)
		b.do(chromedp.MouseEvent("mouseMoved", x, y))
		b.await("document.querySelector('.reading').textContent.includes('422')")
		b.wantVisible(".reading", "90.2% in run 422 of main at "+shopRun(22).Commit[:8]+" on 2026-03-12: 30 red")
		b.eval("document.querySelector('.chart input').focus()")
		b.press(kb.ArrowLeft)
		b.wantText(".reading", "100.0% in run 421")
	}
}

func TestPageDrawsATestsHistory(t *testing.T) {
	run := func(id string, status testdelta.Status, ms float64) *testdelta.Run {
		return reporttest.Run(id, reporttest.Result("checkout", status, ms, ""), reporttest.Result("steady", testdelta.Passed, 1, ""))
	}
	b := newBrowserTab(t)
	b.open(reporttest.Render(t, html.Outcome, reporttest.Judge(t, reporttest.Against(run("3", testdelta.Failed, 30), run("2", testdelta.Passed, 20), run("1", testdelta.Passed, 10)))))
	b.want("[...document.querySelectorAll('.bad .strip i')].map(i => i.className)", ",,red")
	b.want("document.querySelector('.bad .spark').textContent", "Took 10ms to 30ms")
	b.want("document.querySelector('.plot polyline').getAttribute('points')", "0.00,0.0 50.00,0.0 100.00,100.0")
	b.wantVisible(".ends span", "run 1", "run 3") // only the last has a date
}
