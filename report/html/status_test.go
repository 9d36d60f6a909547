package html_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/health"
	"github.com/testdelta/testdelta/report/html"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

func statusPage(t *testing.T) string {
	r := reporttest.Health(reporttest.Plain)
	r.Forge = testdelta.Forge{Kind: testdelta.GitHub, URL: "https://example.com/shop", RunPrefix: "https://example.com/shop/runs/"}
	return reporttest.Render(t, html.Status, r)
}

func hostileHealth(text string, forge testdelta.Forge) *health.Report {
	r := reporttest.Health(func(plain string) string { return plain + text })
	r.Forge = forge
	return r
}

func TestStatusPageSaysWhoBrokeWhat(t *testing.T) {
	b := newBrowserTab(t)
	b.open(statusPage(t))
	b.wantVisible("h1", "The base branch main has 3 standing failures and 1 flaky test")
	b.wantOnScreen(rowNames)
	b.wantVisible("[data-section=standing] .group",
		"Since run 54 at 36c0ffee on 2026-02-28, in 2 commits by author · 2 tests fail alike", "Since run 45 at 2dc0ffee on 2026-02-26")
	b.wantText("[data-section=standing] .detail", "the bank refused", "36c0ffee by author: Round prices", "testdelta bisect 'shop pays' --env linux")
	b.want(visible("[data-section=standing] .detail a[href^=https]")+".slice(0, 7).map(a => a.pathname + a.hash).join(' ')",
		"/shop/runs/54 /shop/commit/36c0ffee /shop/runs/53 /shop/commit/35c0ffee /shop/commit/36c0ffee /shop/commit/aac0ffee /shop/blob/38c0ffee/shop/cart.go#L7")
	b.wantText(".remarks", "shop logs in: passes again")

	b.click(".count", "Flaky")
	b.wantVisible(rowNames, "searches")
	b.click(rowNames, "searches")
	b.wantText(".row", "flaked in 8 of 56 runs", "failed 8 builds and cost 38 minutes", "owned by @shop/payments", "testdelta quarantine add 'shop searches'")
}

func TestStatusPageChartsEachRun(t *testing.T) {
	b := newBrowserTab(t)
	b.open(statusPage(t))
	b.wantVisible(".chart h2", "Pass rate in linux", "Flake rate in linux", "Test time in linux")
	b.wantVisible(".reading", "20.0% (1 of 5) in run 56 at 38c0ffee on 2026-03-01", "0% (0 of 5) in run 56 at 38c0ffee on 2026-03-01", "5m0s in run 56 at 38c0ffee on 2026-03-01")
	b.tabTo(`[aria-label^="Flake rate"]`)
	b.press(strings.Repeat(kb.ArrowLeft, 3))
	b.wantText(".reading", "20% (1 of 5) in run 53")
	b.want("[...document.querySelectorAll('.chart polyline')].every(l => l.points.length === 56 && [...l.points].every(p => p.y >= 0 && p.y <= 100))", "true")
}

func TestStatusPageOfManyEnvironmentsOrNone(t *testing.T) {
	b, r := newBrowserTab(t), reporttest.Health(reporttest.Plain)
	r.Environments[0].Trend = slices.Repeat(r.Environments[0].Trend, 10)
	r.Environments = slices.Repeat(r.Environments, 60)
	b.open(reporttest.Render(t, html.Status, r))
	b.wantText(".side", "10 more environments", "Left out: 144 more charts", "runs up to run 56")

	b.open(reporttest.Render(t, html.Status, &health.Report{}))
	b.wantVisible(".verdict.warn h1", "The history has no run of the base branch")
}

func TestStatusPageListsEachBreakOnceAndTheLatestFirst(t *testing.T) {
	b, r := newBrowserTab(t), reporttest.Health(reporttest.Plain)
	r.Environments[0].Breaks[0].Tests[1].Message = "another cause"
	r.Environments = slices.Repeat(r.Environments, 2)
	b.open(reporttest.Render(t, html.Status, r))
	b.wantText("h1", "6 standing failures and 2 flaky tests, summed over 2 environments")
	const latest, older = "Since run 54 at 36c0ffee on 2026-02-28, in 2 commits by author", "Since run 45 at 2dc0ffee on 2026-02-26"
	b.wantVisible("[data-section=standing] .group", latest, latest, older, older)
}

func TestStatusPageStartsWithAFailureOnAPhone(t *testing.T) {
	b := newBrowserTab(t)
	for _, width := range []int64{390, 320} {
		b.resize(width, 720)
		b.open(statusPage(t))
		b.wantOnScreen(rowNames)
	}
}
