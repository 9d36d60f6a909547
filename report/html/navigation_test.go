package html_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/report/html"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

const openNames = ".rows [open] > summary .name"

func TestAddressHoldsTheView(t *testing.T) {
	b := newBrowserTab(t)
	b.open(shopReport(t))
	b.tabTo("#q")
	b.press("locks")
	b.choose("status", "failed")
	b.click(".count", "Inherited")
	b.click(rowNames, "locks")
	b.want("location.hash", "#q=locks&section=inherited&status=failed&open=shop.LoginTest+locksAfterFiveTries")

	b.reload()
	b.wantVisible(openNames, "locksAfterFiveTries")
	b.want("[q.value, document.getElementById('status').value, document.querySelector('[aria-current=true]').dataset.section]", "locks,failed,inherited")

	b.back()
	b.wantVisible(openNames)
	b.back()
	b.wantVisible("[aria-current=true]")
	b.back()
	b.want("location.hash", "#q=locks")
	b.back() // all the letters were one step
	b.want("location.hash + q.value", "")
	b.wantText(rowNames, "addsTax")
}

func TestEachFailureHasALink(t *testing.T) {
	before, after := reporttest.Many(400, testdelta.Failed), reporttest.Many(400, testdelta.Failed)
	for _, run := range []*testdelta.Run{before, after} {
		run.Results = append(run.Results, reporttest.Result("twin", testdelta.Failed, 1, "first"), reporttest.Result("twin", testdelta.Failed, 1, "second"))
	}
	b := newBrowserTab(t)
	b.open(reporttest.Render(t, html.Outcome, reporttest.Judge(t, reporttest.Against(after, before))))
	b.search("second")
	b.click(rowNames, "twin")
	address := b.eval(visible(".permalink") + "[0].href")

	b.open(shopFlakyPage(t))
	// The test is far down its list, and has a namesake.
	b.do(chromedp.Navigate(address))
	b.await(ready)
	b.wantVisible(".message", "second")
	b.wantOnScreen(".message")
	b.want("q.value", "")
}

func TestSearchFindsATestAsPeopleWriteIt(t *testing.T) {
	b := newBrowserTab(t)
	b.open(shopReport(t))
	for query, want := range map[string]string{
		"CartTest.countsItems": "countsItems", "CartTest#countsItems": "countsItems", "shop.carttest::countsitems": "countsItems",
		"NullPointerException": "exportsPdf", "Garamond": "exportsPdf", "@shop/billing": "exportsPdf", "<3> CartTest.java:112": "countsItems",
	} {
		b.search(query)
		b.wantVisible(rowNames, want)
	}
	b.search("no such [test")
	b.click("#nothing button", "")
	b.wantText(rowNames, "addsTax")

	test := reporttest.Result("test_adds", testdelta.Passed, 1, "")
	test.Suite = "tests.test_cart.TestCart"
	b.open(reporttest.Render(t, html.Outcome, reporttest.Judge(t, reporttest.Against(reporttest.Run("", test)))))
	b.search("tests/test_cart.py::TestCart::test_adds")
	b.wantVisible(rowNames, "test_adds")
}

func TestEscapeClosesOrClearsOneThing(t *testing.T) {
	const focus = "document.activeElement.id || document.activeElement.className"
	b := newBrowserTab(t)
	b.open(shopReport(t))
	b.click("[data-section=other-tests] .more", "")
	rows, scrolled := len(b.texts(rowNames)), b.eval("scrollY")
	b.press(kb.Escape) // there is nothing to close
	if b.want("scrollY", scrolled); len(b.texts(rowNames)) != rows {
		t.Error("Escape undid the paging")
	}
	b.wantOnScreen(":focus")

	b.choose("status", "failed")
	b.search("locks")
	b.tabTo(".rows summary")
	b.press(kb.Enter)
	b.tabTo(".trace summary")
	b.press(kb.Enter)
	for _, want := range []struct{ open, hash, focus string }{
		{"1", "#q=locks&status=failed&open=shop.LoginTest+locksAfterFiveTries", ""},
		{"0", "#q=locks&status=failed", "line"},
		{"0", "#status=failed", "q"},
		{"0", "", "status"},
	} {
		b.press(kb.Escape)
		b.want("document.querySelectorAll('[data-section=inherited] [open]').length", want.open)
		b.want("location.hash", want.hash)
		b.want(focus, want.focus)
		b.wantOnScreen(":focus-visible")
	}
}

func TestFocusedRowIsNeverUnderTheSearchBar(t *testing.T) {
	run := reporttest.Many(30, testdelta.Failed)
	for i := range run.Results {
		run.Results[i].Message = "wrong total"
	}
	b := newBrowserTab(t)
	b.resize(1280, 400)
	b.open(reporttest.Render(t, html.Outcome, reporttest.Judge(t, reporttest.Against(run, run))))
	b.click(".count", "Inherited")
	b.eval(visible(".rows summary") + ".at(-1).focus()")
	for range 20 {
		b.do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift)))
		b.wantOnScreen("summary:focus")
	}
}

func TestFiltersWorkByKeyboard(t *testing.T) {
	linux := reporttest.Run("2", reporttest.Result("checkout", testdelta.Failed, 1, "total is 3"), reporttest.Result("export", testdelta.Broken, 1, "no font"))
	windows := reporttest.Run("2", reporttest.Result("paths", testdelta.Passed, 1, ""))
	linux.Env, windows.Env = "linux", "windows"
	b := newBrowserTab(t)
	b.open(reporttest.Render(t, html.Outcome, reporttest.Judge(t,
		reporttest.Against(linux, reporttest.Run("1", reporttest.Result("checkout", testdelta.Passed, 1, ""), linux.Results[1])),
		reporttest.Against(windows, reporttest.Run("1", windows.Results...)))))
	for _, c := range []struct{ control, keys, want string }{
		{".count.bad", kb.Enter, "checkout"}, {"#status", kb.ArrowDown, "export"}, {"#env", kb.End, "paths"},
	} {
		b.tabTo(c.control)
		b.press(c.keys)
		b.wantVisible(rowNames, c.want)
		b.press(kb.Escape)
		b.wantVisible(rowNames, "checkout", "export", "paths")
	}
	b.choose("env", "linux")
	b.reload()
	b.wantVisible(rowNames, "checkout", "export")
}

func TestFullPageKeepsBlockingFailuresAndDrawsOnDemand(t *testing.T) {
	b := newBrowserTab(t)
	b.open(reporttest.Render(t, html.Outcome, noisy()))
	if got := b.eval("document.getElementById('left-out').innerText"); !strings.Contains(got, "inherited") || strings.Contains(got, "introduced") {
		t.Errorf("the notice is %q", got)
	}
	b.click(".more", "Show 100 more of")
	b.want("document.querySelectorAll('.rows .line').length", "106")
	b.search("mine")
	b.wantVisible(rowNames, "zz")
}
