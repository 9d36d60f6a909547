package html_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/google/go-cmp/cmp"

	"github.com/testdelta/testdelta"
	"github.com/testdelta/testdelta/flaky"
	"github.com/testdelta/testdelta/report/html"
	"github.com/testdelta/testdelta/report/internal/reporttest"
)

// browserTab is a tab of Chromium. Its test fails if a page makes a request.
type browserTab struct {
	t   *testing.T
	ctx context.Context

	mu       sync.Mutex
	requests []string
}

func newBrowserTab(t *testing.T) *browserTab {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if found < 0 && os.Getenv("TESTDELTA_REQUIRE_ALL") == "1" {
		t.Fatal("Chromium is not on PATH, and TESTDELTA_REQUIRE_ALL is set")
	} else if found < 0 {
		t.Skip("Chromium is not on PATH")
	}
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(names[found]), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	b := &browserTab{t: t, ctx: ctx}
	b.must(chromedp.Listen(ctx, func(event any) {
		if sent, ok := event.(*network.EventRequestWillBeSent); ok {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.requests = append(b.requests, sent.Request.URL)
		}
	}))
	t.Cleanup(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if len(b.requests) == 0 || slices.ContainsFunc(b.requests, func(url string) bool { return !strings.HasSuffix(url, "/report.html") }) {
			t.Errorf("requests = %q, want the page alone", b.requests)
		}
	})
	return b
}

func (b *browserTab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *browserTab) load(page string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, page) }))
	b.t.Cleanup(server.Close)
	b.must(chromedp.Do(b.ctx, chromedp.Navigate(server.URL+"/report.html")))
}

func (b *browserTab) open(page string) {
	b.load(page)
	b.await("body[data-ready]")
}

func (b *browserTab) await(selector string) {
	b.t.Helper()
	_, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](fmt.Sprintf(
		"new Promise(function look(done) { document.querySelector(%q) ? done(true) : setTimeout(look, 10, done) })", selector),
		chromedp.EvalAwaitPromise))
	b.must(err)
}

func (b *browserTab) press(keys string) { b.must(chromedp.Do(b.ctx, chromedp.KeyEvent(keys))) }

// search types a slash and then text. The slash is one event, as on a keyboard,
// so that the page can keep it out of the search box.
func (b *browserTab) search(text string) {
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "/", Text: "/"})
	b.must(err)
	b.press(text)
}

func (b *browserTab) eval(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	b.must(err)
	return value
}

// tabTo presses Tab until an element that fits the selector has the focus.
func (b *browserTab) tabTo(selector string) {
	b.t.Helper()
	for range 60 {
		if b.press(kb.Tab); b.eval(fmt.Sprintf("document.activeElement.matches(%q)", selector)) == "true" {
			return
		}
	}
	b.t.Fatalf("Tab does not reach %s", selector)
}

// wantVisible checks the text of the visible elements that fit the selector.
func (b *browserTab) wantVisible(selector string, want ...string) {
	b.t.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](fmt.Sprintf(
		"[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent)", selector)))
	b.must(err)
	if diff := cmp.Diff(append([]string{}, want...), got); diff != "" {
		b.t.Errorf("%s (-want +got):\n%s", selector, diff)
	}
}

const rowNames = ".what b"

func twoEnvironmentsPage(t *testing.T) string {
	linux := reporttest.Run("2", reporttest.Result("checkout", testdelta.Failed, 1, "total is 3"), reporttest.Result("export", testdelta.Broken, 1, "no font"), reporttest.Result("steady", testdelta.Passed, 1, ""))
	windows := reporttest.Run("2", reporttest.Result("paths", testdelta.Passed, 1, ""))
	linux.Env, windows.Env = "linux", "windows"
	return reporttest.Render(t, html.Outcome, reporttest.Judge(t,
		reporttest.Against(linux, reporttest.Run("1", reporttest.Result("checkout", testdelta.Passed, 1, ""), linux.Results[1], linux.Results[2])),
		reporttest.Against(windows, reporttest.Run("1", windows.Results...))))
}

func TestPageWorksByKeyboard(t *testing.T) {
	b := newBrowserTab(t)
	b.open(twoEnvironmentsPage(t))
	b.wantVisible(rowNames, "checkout", "export", "steady", "paths")

	b.search("STEAD")
	b.wantVisible(rowNames, "steady")
	b.press(kb.Escape + "font")
	b.wantVisible(rowNames, "export")
	b.wantVisible("#found", "1 test found")
	b.tabTo("summary")
	b.press(kb.Enter)
	b.await(".detail")
	b.wantVisible(".message", "no font")

	for _, c := range []struct{ control, keys, want string }{
		{"#section", kb.ArrowDown, "checkout"},
		{"#status", kb.ArrowDown, "export"},
		{"#env", kb.End, "paths"},
		{".card.warn", kb.Enter, "export"},
	} {
		b.press(kb.Escape)
		b.tabTo(c.control)
		b.press(c.keys)
		b.wantVisible(rowNames, c.want)
	}

	const background = "getComputedStyle(document.body).backgroundColor"
	before := b.eval(background)
	b.tabTo("#theme")
	if b.press(kb.Enter); b.eval(background) == before {
		t.Errorf("the background is %s in both themes", before)
	}
}

func TestPageShowsBlockingFailuresWithoutJavaScript(t *testing.T) {
	b := newBrowserTab(t)
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.must(err)
	b.load(twoEnvironmentsPage(t))
	b.wantVisible("#search")
	b.wantVisible(rowNames, "checkout")
	b.wantVisible(".message", "total is 3")
	if got := b.eval("document.querySelector('h1').innerText"); !strings.HasPrefix(got, "FAILED") {
		t.Errorf("the verdict is %q", got)
	}
}

func TestPagesKeepHostileTextAsText(t *testing.T) {
	const hostile = `"'></script></title></pre><img src=x id=mark><script>document.body.id="mark"</script>`
	info := testdelta.Info{ID: hostile, Env: hostile, Branch: hostile}
	red := testdelta.Result{ID: testdelta.ID{Suite: hostile, Name: hostile}, Status: testdelta.Failed, Message: hostile, Trace: "at " + hostile, File: hostile}
	run := &testdelta.Run{Info: info, Results: []testdelta.Result{red}, Notes: []string{hostile}}
	sample := testdelta.Sample{Run: &testdelta.PastRun{Info: info}}
	sample.Add(&red)

	b, opt := newBrowserTab(t), html.Options{BaselineName: hostile, CurrentName: hostile}
	b.must(chromedp.Do(b.ctx, chromedp.EmulateViewport(390, 800)))
	for _, c := range []struct{ page, name string }{
		{reporttest.Render(t, opt.Outcome, reporttest.Judge(t, reporttest.Against(run, reporttest.Run(hostile)))), hostile},
		{reporttest.Render(t, html.Flaky, []flaky.Tally{{ID: red.ID, Env: hostile, Message: hostile, LastSeen: sample.Run}}), hostile},
		{reporttest.Render(t, html.History, []testdelta.Summary{{Info: info, Problem: hostile}}), "Run " + hostile},
		{reporttest.Render(t, html.Timelines, []*testdelta.Timeline{{ID: red.ID, Env: hostile, Samples: []testdelta.Sample{sample}}}), hostile},
	} {
		b.open(c.page)
		b.wantVisible(rowNames, c.name)
		b.search("id=mark")
		b.wantVisible(rowNames, c.name)
		if b.eval("[...document.querySelectorAll('.rows details')].map(d => d.open = true).length") != "0" {
			b.await(".detail")
		}
		if n := b.eval("document.querySelectorAll('#mark, img').length"); n != "0" {
			t.Errorf("text became %s elements", n)
		}
		if b.eval("document.documentElement.scrollWidth > innerWidth") == "true" {
			t.Errorf("%s is wider than a phone", b.eval("document.title"))
		}
	}
}

func TestFullPageKeepsBlockingFailuresAndDrawsOnDemand(t *testing.T) {
	b := newBrowserTab(t)
	b.open(reporttest.Render(t, html.Outcome, noisyOutcome(t, 100_000)))
	if got := b.eval("document.getElementById('left-out').innerText"); !strings.Contains(got, "inherited") || strings.Contains(got, "introduced") {
		t.Errorf("the notice is %q", got)
	}
	b.tabTo(".more")
	b.press(kb.Enter)
	if n := b.eval("document.querySelectorAll('.rows .line').length"); n != "105" {
		t.Errorf("%s rows are drawn, want 105", n)
	}
	b.search("mine")
	b.wantVisible(rowNames, "zz")
}

func TestPageDrawsHistory(t *testing.T) {
	run := func(status testdelta.Status, ms float64) *testdelta.Run {
		return reporttest.Run("", reporttest.Result("checkout", status, ms, ""), reporttest.Result("steady", testdelta.Passed, 1, ""))
	}
	b := newBrowserTab(t)
	b.open(reporttest.Render(t, html.Outcome, reporttest.Judge(t, reporttest.Against(run(testdelta.Failed, 30), run(testdelta.Passed, 20), run(testdelta.Passed, 10)))))
	for expression, want := range map[string]string{
		"[...document.querySelectorAll('.cause .strip i')].map(i => i.className)": ",,red",
		"document.querySelector('.cause .spark').textContent":                     "Took 10ms to 30ms",
		"document.querySelector('.plot polyline').getAttribute('points')":         "0.00,0.0 50.00,0.0 100.00,100.0 ",
	} {
		if got := b.eval(expression); got != want {
			t.Errorf("%s = %q, want %q", expression, got, want)
		}
	}
}
