package html_test

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"
)

// texts returns the text of the visible elements that fit the selector.
func (b *browserTab) texts(selector string) []string {
	b.t.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](visible(selector)+".map(e => e.textContent.trim())"))
	b.must(err)
	return got
}

func (b *browserTab) wantVisible(selector string, want ...string) {
	b.t.Helper()
	if diff := cmp.Diff(append([]string{}, want...), b.texts(selector)); diff != "" {
		b.t.Errorf("%s (-want +got):\n%s", selector, diff)
	}
}

// wantText checks that the visible elements that fit the selector have each piece of text between them.
func (b *browserTab) wantText(selector string, pieces ...string) {
	b.t.Helper()
	got := strings.Join(b.texts(selector), "\n")
	for _, piece := range pieces {
		if !strings.Contains(got, piece) {
			b.t.Errorf("%s lacks %q:\n%s", selector, piece, got)
		}
	}
}

// wantOnScreen checks that the first visible element that fits a selector is in the window, and that nothing covers it.
func (b *browserTab) wantOnScreen(selector string) {
	b.t.Helper()
	b.want(fmt.Sprintf(`(e => { const r = e.getBoundingClientRect(), first = e.getClientRects()[0];
		const top = document.elementFromPoint(first.x + first.width / 2, first.top + 2);
		return r.top >= 0 && r.left >= 0 && r.bottom <= innerHeight && r.right <= innerWidth && e.contains(top) ? "on screen" : JSON.stringify(r) })(%s[0])`,
		visible(selector)), "on screen")
}
