package html_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "save a picture of each page in this folder")

func (b *browserTab) screenshot(name string) {
	if *screenshots != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		b.must(err)
		b.must(os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o666))
	}
}

func (b *browserTab) prefer(scheme string) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	b.must(err)
}

// openSome opens the first rows of each list, and their traces.
func (b *browserTab) openSome() {
	b.eval("document.querySelectorAll('.rows details.row:nth-of-type(-n+3):not([open]) > summary').forEach(e => e.click())")
	b.eval("document.querySelectorAll('.trace').forEach(e => e.open = true)")
}

func TestFirstScreenShowsWhatBroke(t *testing.T) {
	b, page := newBrowserTab(t), shopReport(t)
	for _, size := range [][2]int64{{1280, 800}, {390, 720}} {
		b.resize(size[0], size[1])
		b.open(page)
		for _, part := range []string{"h1", rowNames, ".rows .at", ".rows .message"} {
			b.wantOnScreen(part)
		}
	}
}

func TestPagesFitEveryScreen(t *testing.T) {
	const (
		cut   = "e => { const r = e.getBoundingClientRect(); return r.right > innerWidth || r.left < 0 || e.clientWidth && e.scrollWidth > e.clientWidth + 1 }"
		small = "e => e.getBoundingClientRect().height < 44"
		names = ".map(e => e.outerHTML.slice(0, 80))"
	)
	b := newBrowserTab(t)
	for name, page := range everyPage(t) {
		b.open(page)
		for _, size := range [][2]int64{{1280, 800}, {1280, 1000}, {390, 720}, {320, 720}} {
			b.resize(size[0], size[1])
			b.screenshot(fmt.Sprintf("%s-%dx%d", name, size[0], size[1]))
		}
		b.openSome()
		b.want(visible("body :not(svg *, .canvas)")+".filter("+cut+")"+names, "")
		b.want(visible("button, select, #q, summary, .count, .links a")+".filter("+small+")"+names, "")
		b.want(visible(".whole")+".filter(e => e.getClientRects().length > 1)"+names, "")
		b.resize(320, 2000)
		b.screenshot(name + "-320-open")
		b.resize(1280, 1400)
		b.prefer("dark")
		b.screenshot(name + "-dark-open")
		b.prefer("light")
	}
}

func TestPhoneBringsTheListOfACountIntoView(t *testing.T) {
	b := newBrowserTab(t)
	b.resize(320, 400)
	b.open(shopReport(t))
	b.click(".count", "Other tests")
	b.wantOnScreen("section h2")
	b.wantOnScreen(rowNames)
}

func TestPhoneShowsAResultsStatusWithItsMessage(t *testing.T) {
	b := newBrowserTab(t)
	b.resize(320, 720)
	b.open(shopTimelinesPage(t, "chargesCard"))
	b.wantOnScreen(".rows .status")
	b.wantOnScreen(".gist")

	b.open(shopTimelinesPage(t, "chargesCard", "locks"))
	b.click(rowNames, "locks")
	b.wantOnScreen(".results .status")
	b.wantOnScreen(".results code")
}

func TestPagesPassAxeInLightAndDark(t *testing.T) {
	axe, err := os.ReadFile(filepath.Join(os.Getenv("TESTDELTA_NODE_RUNNERS"), "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		missing(t, "TESTDELTA_NODE_RUNNERS has no axe-core") // see .ci/node-runners
	}
	b, pages := newBrowserTab(t), everyPage(t)
	defer b.prefer("light")
	delete(pages, "report") // the page with reruns has all that it has
	for name, page := range pages {
		b.open(page)
		b.openSome()
		b.eval("document.querySelectorAll('.list > :nth-child(n+9), .results > :nth-child(n+9)').forEach(e => e.remove())") // more of the same takes long
		_, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](string(axe)+"; true"))
		b.must(err)
		for scheme, rules := range map[string]string{"light": "{rules: {'target-size': {enabled: true}}}", "dark": "{runOnly: ['color-contrast', 'link-in-text-block']}"} {
			b.prefer(scheme)
			if got := b.eval("axe.run({...(" + rules + "), preload: false, resultTypes: ['violations']}).then(r => r.violations.flatMap(v => v.nodes.map(n => v.id + ': ' + n.html + n.failureSummary)).join('\\n'))"); got != "" {
				t.Errorf("%s in %s:\n%s", name, scheme, got)
			}
		}
	}
}

func TestThemeSurvivesAReload(t *testing.T) {
	const background = "getComputedStyle(document.body).backgroundColor"
	b := newBrowserTab(t)
	b.open(shopFlakyPage(t))
	defer b.eval("localStorage.clear()")
	light := b.eval(background)
	b.click("#theme", "")
	dark := b.eval(background)
	if dark == light {
		t.Errorf("the background is %s in both themes", light)
	}
	b.reload()
	b.want(background, dark)
}
