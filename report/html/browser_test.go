package html_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// stopBrowser ends the Chromium that all tests share.
var stopBrowser = func() {}

func TestMain(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

var startBrowser = sync.OnceValues(func() (context.Context, error) {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if found < 0 {
		return nil, nil
	}
	ctx, stopProcess := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(names[found]), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	ctx, stopTab := chromedp.NewContext(ctx)
	stopBrowser = func() { stopTab(); stopProcess() }
	return ctx, chromedp.Do(ctx)
})

// missing skips a test that lacks a program, unless all are required.
func missing(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("TESTDELTA_REQUIRE_ALL") == "1" {
		t.Fatal(why + ", and TESTDELTA_REQUIRE_ALL is set")
	}
	t.Skip(why)
}

// browserTab is the one tab that tests take in turn, at 1280 by 800 pixels. A test fails if a page makes a request or throws.
type browserTab struct {
	t   testing.TB
	ctx context.Context

	mu       sync.Mutex
	problems []string
}

func newBrowserTab(t testing.TB) *browserTab {
	ctx, err := startBrowser()
	if err != nil {
		t.Fatal(err)
	} else if ctx == nil {
		missing(t, "Chromium is not on PATH")
	}
	ctx, stop := context.WithTimeout(ctx, 3*time.Minute)
	t.Cleanup(stop)
	b := &browserTab{t: t, ctx: ctx}
	b.must(chromedp.Listen(ctx, func(event any) {
		b.mu.Lock()
		defer b.mu.Unlock()
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			if !strings.HasSuffix(event.Request.URL, "/report.html") {
				b.problems = append(b.problems, "a request for "+event.Request.URL)
			}
		case *runtime.EventExceptionThrown:
			b.problems = append(b.problems, event.ExceptionDetails.Exception.Description)
		}
	}))
	t.Cleanup(func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if len(b.problems) > 0 {
			t.Errorf("the page had %q", b.problems)
		}
	})
	b.resize(1280, 800)
	return b
}

func (b *browserTab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *browserTab) do(action chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.must(chromedp.Do(b.ctx, action))
}

func (b *browserTab) resize(width, height int64) { b.do(chromedp.EmulateViewport(width, height)) }

// load saves a page and opens the file, as one does with a downloaded artifact.
func (b *browserTab) load(page string) {
	path := filepath.Join(b.t.TempDir(), "report.html")
	b.must(os.WriteFile(path, []byte(page), 0o666))
	b.do(chromedp.Navigate((&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()))
}

const ready = "document.body.dataset.ready === '' || document.querySelector('#lists > .notice:not([id])')"

func (b *browserTab) open(page string) {
	b.t.Helper()
	b.load(page)
	b.await(ready)
	b.wantVisible("#lists > .notice:not([id])")
}

func (b *browserTab) reload() {
	b.do(chromedp.Reload())
	b.await(ready)
}

// back presses Back, and waits until the page has followed.
func (b *browserTab) back() {
	b.eval("new Promise(done => { addEventListener('popstate', () => setTimeout(done)); history.back() })")
}

func (b *browserTab) await(condition string) {
	b.t.Helper()
	b.eval(fmt.Sprintf("new Promise(function look(done) { (%s) ? done() : setTimeout(look, 5, done) })", condition))
}

// eval returns the value of an expression, or of the promise that it gives, as text.
func (b *browserTab) eval(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("Promise.resolve("+expression+").then(String)", chromedp.EvalAwaitPromise))
	b.must(err)
	return value
}

func (b *browserTab) want(expression, want string) {
	b.t.Helper()
	if got := b.eval(expression); got != want {
		b.t.Errorf("%s = %q, want %q", expression, got, want)
	}
}

func (b *browserTab) press(keys string) { b.do(chromedp.KeyEvent(keys)) }

// search types a slash and then text, in place of the last search. The slash is one event, as on
// a keyboard, so that the page can keep it out of the search box.
func (b *browserTab) search(text string) {
	b.eval("document.activeElement.blur()")
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "/", Text: "/"})
	b.must(err)
	b.eval("document.activeElement.select()")
	_, err = chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	b.must(err)
}

// choose picks an option of a select element.
func (b *browserTab) choose(id, value string) {
	b.eval(fmt.Sprintf("Object.assign(document.getElementById(%q), {value: %q}).dispatchEvent(new Event('input'))", id, value))
}

// visible is the script for the visible elements that fit a selector.
func visible(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())", selector)
}

// click clicks the first visible element that fits a selector and has some text.
func (b *browserTab) click(selector, text string) {
	b.t.Helper()
	var x, y float64
	_, err := fmt.Sscan(b.eval(fmt.Sprintf(`(e => { e.scrollIntoView({block: "nearest"}); const r = e.getClientRects()[0]; return (r.x + r.width / 2) + " " + (r.y + r.height / 2) })
		(%s.find(e => e.textContent.includes(%q)))`, visible(selector), text)), &x, &y)
	b.must(err)
	b.do(chromedp.MouseClickXY(x, y))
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
